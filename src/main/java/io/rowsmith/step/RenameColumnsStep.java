package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.NameConvention;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.Options;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.text.NameCase;
import io.rowsmith.text.regex.Regex;
import io.rowsmith.text.regex.Replacement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Renames columns, all at once.
 *
 * @param convention for the columns that no pair names
 */
public record RenameColumnsStep(
    List<Rename> renames, @Nullable NameConvention convention, String conventionText)
    implements Step {
  static final Option<List<Rename>> RENAMES =
      Option.of(
              "renames",
              Option.Form.PAIRS,
              "Pairs of `old:new`. They apply all at once, so `a:b,b:a` is a swap. A nested column stays inside its parent.")
          .readBy(RenameColumnsStep::read);
  private static final Option<Regex> PATTERN =
      Option.of(
              "pattern",
              Option.Form.TEXT,
              "A regular expression to replace in the name of every column that `renames` does not name, such as `^col_`.")
          .parsedBy(Regex::compile);
  private static final Option<String> REPLACEMENT =
      Option.of(
          "replacement",
          Option.Form.VALUE,
          "What replaces each match of `pattern`, where `$1` is its first group. By default the match is removed.");
  public static final Option<NameCase> CASE =
      Option.of("case", Option.Form.TEXT, "How those names are spelt, after `pattern`.")
          .among(NameCase.class);
  private static final Option<Boolean> SANITIZE =
      Option.flag(
          "sanitize", "Whether those names are then made into ones that Avro and BigQuery take.");
  private static final Option<Boolean> NESTED =
      Option.flag(
          "nested",
          "Whether `pattern`, `case` and `sanitize` also rename the fields inside columns.");
  public static final StepType TYPE =
      new StepType(
          "RenameColumns",
          "Renames columns, one by one or by a convention, in the key as well.",
          List.of(RENAMES, PATTERN, REPLACEMENT, CASE, SANITIZE, NESTED),
          RenameColumnsStep::create);

  private static Step create(Options options) {
    boolean hasConvention = options.has(PATTERN) || options.has(CASE) || options.get(SANITIZE);
    if (options.has(REPLACEMENT) && !options.has(PATTERN)) {
      throw options.fault(REPLACEMENT, "it needs 'pattern'");
    }
    if (!hasConvention && !options.has(RENAMES)) {
      throw options.fault(
          RENAMES, "RenameColumns needs it, or one of 'pattern', 'case' and 'sanitize'");
    }
    if (!hasConvention && options.get(NESTED)) {
      throw options.fault(
          NESTED, "it needs 'pattern', 'case' or 'sanitize'. In 'renames', write a field's path");
    }
    NameConvention convention =
        new NameConvention(
            substitution(options),
            options.find(CASE),
            options.get(SANITIZE),
            options.get(NESTED),
            Set.of());
    return new RenameColumnsStep(
        options.getOr(RENAMES, List.of()),
        hasConvention ? convention : null,
        options.settings(PATTERN, REPLACEMENT, CASE, SANITIZE, NESTED).written());
  }

  private static @Nullable Replacement substitution(Options options) {
    Regex regex = options.find(PATTERN);
    return regex == null
        ? null
        : options.get(REPLACEMENT.withDefault("").parsedBy(text -> new Replacement(regex, text)));
  }

  /** This step, with a convention that leaves these paths as they are. */
  public RenameColumnsStep sparing(Set<String> paths) {
    return new RenameColumnsStep(
        renames, convention == null ? null : convention.sparing(paths), conventionText);
  }

  public record Rename(ColumnPath from, ColumnPath to) {}

  private static List<Rename> read(OptionValue value) {
    Map<ColumnPath, ColumnPath> renames = new LinkedHashMap<>();
    Map<List<String>, ColumnPath> sources = new HashMap<>();
    value.pairs(
        "old:new",
        (oldName, newName) -> {
          ColumnPath from = ColumnList.name(oldName);
          ColumnPath to = ColumnList.name(newName);
          ColumnPath earlier = renames.put(from, to);
          if (earlier != null && !earlier.equals(to)) {
            throw new ConfigFault(
                "'"
                    + from
                    + "' is renamed to both '"
                    + earlier
                    + "' and '"
                    + to
                    + "'. Copy a column with ComputeColumns");
          }
          ColumnPath rival = sources.put(List.of(from.parent().toString(), to.toString()), from);
          if (rival != null && !rival.equals(from)) {
            throw new ConfigFault(
                "'"
                    + rival
                    + "' and '"
                    + from
                    + "' would both be named '"
                    + to
                    + "'. If they are in different tables, give each its own rule with 'tables'");
          }
        });
    return renames.entrySet().stream()
        .map(pair -> new Rename(pair.getKey(), pair.getValue()))
        .toList();
  }

  @Override
  public String kind() {
    return "Rename";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(RuleTrait.ONLY_RENAMES, RuleTrait.TAKES_ANY_VALUE);
  }

  @Override
  public ColumnList reads() {
    return ColumnList.of(renames.stream().map(Rename::from).toList());
  }

  @Override
  public ColumnList writes() {
    return ColumnList.of(renames.stream().map(Rename::to).toList());
  }

  @Override
  public List<ColumnPath> givenNames() {
    // A name with dots may be a nested column's, which keeps its parent.
    return renames.stream()
        .flatMap(
            rename ->
                Stream.of(
                    rename.to(),
                    rename
                        .from()
                        .parent()
                        .child(ColumnPath.PathSegment.name(rename.to().toString()))))
        .distinct()
        .toList();
  }

  @Override
  public String subject() {
    return convention == null ? reads().text() : "*";
  }

  @Override
  public List<Phrase> rowFacts() {
    return convention == null
        ? List.of()
        : List.of(new Phrase("Columns are renamed by ", conventionText, ""));
  }

  @Override
  public @Nullable Phrase onNull() {
    return null;
  }

  @Override
  public void bind(TableEditor editor) {
    Map<ColumnPath, ColumnPath> byOldName = new LinkedHashMap<>();
    renames.forEach(rename -> byOldName.put(rename.from(), rename.to()));
    editor.rename(byOldName, convention);
  }
}
