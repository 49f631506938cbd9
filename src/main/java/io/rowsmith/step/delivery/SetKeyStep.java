package io.rowsmith.step.delivery;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.delivery.KeyLayout;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Option;
import io.rowsmith.option.Options;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Builds a record's key from columns. */
public record SetKeyStep(KeyLayout layout, boolean fullBeforeImages) implements Step {
  private static final Option<List<ColumnPath>> COLUMNS =
      Option.of(
              "columns", Option.Form.LIST, "The names or paths of the new key's columns, in order.")
          .mandatory()
          .holding("columns")
          .readBy(value -> value.list(ColumnList::name));
  private static final Option<KeyLayout.KeyFormat> FORMAT =
      Option.choice(
          "format",
          KeyLayout.KeyFormat.class,
          "Whether the key is a struct of the columns, the plain value of one column, or their values joined as text.");
  private static final Option<String> SEPARATOR =
      Option.of("separator", Option.Form.VALUE, "What stands between the values of a `text` key.")
          .withDefault("-");
  public static final StepType TYPE =
      new StepType(
          "SetKey",
          "Builds the record's key from columns, as a struct, a plain value or text.",
          List.of(COLUMNS, FORMAT, SEPARATOR, SetTopicStep.BEFORE_IMAGES),
          SetKeyStep::create);

  private static Step create(Options options) {
    List<ColumnPath> columns = options.get(COLUMNS);
    KeyLayout.KeyFormat format = options.get(FORMAT);
    String separator = options.get(SEPARATOR);
    if (columns.isEmpty()) {
      throw options.fault(COLUMNS, "name at least one column");
    }
    Set<String> fields = new HashSet<>();
    for (ColumnPath column : columns) {
      String name =
          format == KeyLayout.KeyFormat.STRUCT ? KeyLayout.field(column) : column.toString();
      if (!fields.add(name)) {
        throw options.fault(
            COLUMNS,
            "the key would hold '"
                + name
                + "' twice. List each column once, and rename one of two that share a name");
      }
    }
    if (format == KeyLayout.KeyFormat.VALUE && columns.size() > 1) {
      throw options.fault(FORMAT, "a plain value is one column. For several, use struct or text");
    }
    if (separator.isEmpty() || separator.contains("\\")) {
      throw options.fault(
          SEPARATOR,
          "two keys could become one. Choose a separator that is not empty or white space, and has no backslash");
    }
    if (format != KeyLayout.KeyFormat.TEXT && !separator.equals(SEPARATOR.defaultValue())) {
      throw options.fault(SEPARATOR, "it needs format=text");
    }
    return new SetKeyStep(
        new KeyLayout(columns, format, separator), options.get(SetTopicStep.BEFORE_IMAGES));
  }

  @Override
  public String kind() {
    return "Key";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(RuleTrait.REKEYS);
  }

  @Override
  public ColumnList reads() {
    return ColumnList.of(layout.columns());
  }

  @Override
  public ColumnList key() {
    return reads();
  }

  @Override
  public List<Phrase> rowFacts() {
    return List.of(
        new Phrase(
            "The key is ",
            key().text(),
            switch (layout.format()) {
              case STRUCT -> "";
              case VALUE -> ", as a plain value";
              case TEXT ->
                  layout.columns().size() == 1
                      ? ", as text"
                      : ", as text joined by '" + layout.separator() + "'";
            }));
  }

  @Override
  public Phrase onNull() {
    return Phrase.of("Is a data error");
  }

  @Override
  public void bind(TableEditor editor) {
    editor.rekey(layout, fullBeforeImages);
  }
}
