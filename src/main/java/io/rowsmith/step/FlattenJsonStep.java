package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Expansion;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.Option.Form;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.Options;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.StepSettings;
import io.rowsmith.step.flatten.InferredKeys;
import io.rowsmith.step.flatten.JsonColumns;
import io.rowsmith.step.flatten.KeyMemory;
import io.rowsmith.step.flatten.LeafReader;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Json;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Type;
import io.rowsmith.type.TypeNames;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Spreads a JSON text, Struct or Map column over columns of its own. */
public record FlattenJsonStep(
    ColumnList columns,
    @Nullable Map<ColumnPath, Type> keys,
    boolean needsBefore,
    String delimiter,
    int depth,
    boolean keepSource,
    StepSettings settings,
    KeyMemory remembered)
    implements Step {
  private static final Option<Map<ColumnPath, Type>> KEYS =
      Option.of(
              "keys",
              Form.PAIRS,
              "The keys to take and their types, such as `plan:string,addons.roadside:boolean`. It fixes the output's schema, so use it in production. Without it the columns are inferred from the rows seen so far, and an update with no `before` is an error. `infer` lets such an update pass.")
          .holding("keys")
          .readWith(FlattenJsonStep::readKeys);
  private static final Option<String> DELIMITER =
      Option.of(
              "delimiter",
              Form.TEXT,
              "The text between the column's name and a key in the new columns' names. With `_`, every other character that Avro does not allow in a name becomes `_` too.")
          .withDefault(".");
  private static final Option<Integer> DEPTH =
      Option.integer(
              "depth",
              1,
              Limits.DEPTH,
              "How many levels of objects to expand, without `keys`. Deeper objects and all arrays stay whole.")
          .withDefault("1");
  private static final Option<Boolean> KEEP_SOURCE =
      Option.flag("keep.source", "Whether the source column is kept.");

  public static final StepType TYPE =
      new StepType(
          "FlattenJson",
          "Expands a JSON text, Struct or Map column into one column for each key.",
          List.of(Common.COLUMNS, KEYS, DELIMITER, DEPTH, KEEP_SOURCE),
          FlattenJsonStep::create);

  private static Step create(Options options) {
    return new FlattenJsonStep(
        options.get(Common.COLUMNS),
        options.find(KEYS),
        !options.has(KEYS),
        options.get(DELIMITER),
        options.get(DEPTH),
        options.get(KEEP_SOURCE),
        options.settings(KEYS, DELIMITER, DEPTH, KEEP_SOURCE),
        new KeyMemory());
  }

  @Override
  public String kind() {
    return "Flatten";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(
        RuleTrait.SPREADS,
        RuleTrait.RECODES,
        keys == null ? RuleTrait.INFERS_COLUMNS : RuleTrait.MAKES_TYPED_VALUES);
  }

  @Override
  public ColumnList reads() {
    return columns;
  }

  /** Null if they are to be inferred. */
  private static @Nullable Map<ColumnPath, Type> readKeys(OptionValue value, Options others) {
    if (value.text().equalsIgnoreCase("infer")) {
      return null;
    }
    JsonColumns naming = new JsonColumns("column", others.get(DELIMITER), Limits.DEPTH);
    Map<ColumnPath, Type> keys = new LinkedHashMap<>();
    Map<String, String> names = new HashMap<>();
    value.pairs(
        "key:type",
        (key, type) -> {
          ColumnPath path = ColumnList.name(key);
          String rival = names.put(naming.name(path.parts()), key);
          if (rival != null) {
            throw new ConfigFault(
                "'" + rival + "' and '" + key + "' would give columns of the same name. Keep one");
          }
          keys.put(path, TypeNames.parse(type));
        });
    if (keys.size() > JsonColumns.MAX_COLUMNS) {
      throw new ConfigFault(
          "there are more than " + JsonColumns.MAX_COLUMNS + " keys, which is the limit");
    }
    return keys;
  }

  /**
   * What is left to bind for a column that has been parsed.
   *
   * @param watch has the plan bound again if the column has new keys
   * @param spread adds the columns
   */
  private record Rest(Expansion expansion, Runnable watch, Runnable spread) {}

  @Override
  public void bind(TableEditor editor) {
    if (editor.isKey() && keepSource) {
      return;
    }
    // Columns side by side are all parsed first, so that one binding takes in all their new keys.
    List<Rest> parsed = new ArrayList<>();
    List<InferredKeys> memories = new ArrayList<>();
    SelectedColumn last = null;
    for (SelectedColumn selected : editor.select(columns)) {
      if (last != null && !selected.isBeside(last)) {
        finish(parsed);
        memories = new ArrayList<>();
      }
      parsed.add(parse(editor, selected, memories));
      last = selected;
    }
    finish(parsed);
  }

  private void finish(List<Rest> parsed) {
    parsed.forEach(rest -> rest.watch().run());
    for (Rest rest : parsed) {
      rest.spread().run();
      if (!keepSource) {
        rest.expansion().removeSource();
      }
    }
    parsed.clear();
  }

  private Rest parse(TableEditor editor, SelectedColumn selected, List<InferredKeys> neighbours) {
    Expansion expansion = editor.expand(selected);
    Type type = expansion.sourceType();
    Kind kind = type.kind();
    if (!type.isText() && kind != Kind.STRUCT && kind != Kind.MAP && kind != Kind.ANY) {
      throw new BindFault(
          "'"
              + selected.path()
              + "' is "
              + type
              + ", but only JSON text, a Struct or a Map can be flattened");
    }
    expansion.checkKeyChange();
    JsonColumns json = new JsonColumns(selected.name(), delimiter, depth);
    Map<ColumnPath, Type> declared = keys;
    if (declared != null) {
      return new Rest(expansion, () -> {}, () -> bindDeclared(expansion, json, declared));
    }
    if (kind == Kind.STRUCT && editor.hasSchema()) {
      return new Rest(expansion, () -> {}, () -> expansion.liftFields(depth, json::name));
    }
    if (editor.isKey()) {
      expansion.refuse(
          "'"
              + selected.path()
              + "' is a key column, so its columns cannot be inferred. Set 'keys'");
      return new Rest(expansion, () -> {}, () -> {});
    }
    List<String> column = List.of(expansion.topic(), selected.path());
    return editor.hasSchema()
        ? parseInferred(expansion, json, remembered.withSchema(column), neighbours)
        : parseSchemaless(expansion, json, remembered.withoutSchema(column));
  }

  private static void bindDeclared(
      Expansion expansion, JsonColumns json, Map<ColumnPath, Type> keys) {
    Expansion.Parts parts = expansion.parse(value -> JsonColumns.pick(value, keys.keySet()));
    keys.forEach(
        (path, type) ->
            parts.add(
                json.name(path.parts()),
                path.toString(),
                type,
                true,
                value -> type.kind() == Kind.JSON ? Json.write(value) : Casts.exact(value, type)));
  }

  private Rest parseInferred(
      Expansion expansion, JsonColumns json, InferredKeys memory, List<InferredKeys> neighbours) {
    neighbours.add(memory);
    Predicate<String> taken =
        expansion
            .takenNames()
            .or(
                name ->
                    neighbours.stream()
                        .anyMatch(
                            other ->
                                !other.equals(memory)
                                    && other.snapshot().keys().containsKey(name)));
    InferredKeys.Snapshot known = memory.snapshot();
    LeafReader reader = new LeafReader(json, expansion.sourceType(), known);
    Expansion.Parts parts =
        expansion.parse(
            value ->
                reader.read(value, news -> memory.learn(news, taken, expansion::reportInferred)));
    boolean fromText = expansion.sourceType().isText();
    BiConsumer<String, InferredKeys.Key> add =
        (name, key) ->
            parts.add(
                name,
                name,
                key.type(),
                true,
                fromText ? value -> InferredKeys.conform(value, key.type()) : value -> value);
    return new Rest(
        expansion,
        () ->
            expansion.rebindWhen(
                () -> memory.snapshot().version() != known.version(),
                () -> memory.snapshot().keys().keySet()),
        () -> {
          if (needsBefore) {
            parts.requireBefore(() -> lacksBefore(known));
          }
          known.keys().forEach(add);
        });
  }

  private static String lacksBefore(InferredKeys.Snapshot known) {
    return "this update has no 'before' that shows which keys went away, so the sink could keep an old value. Name the keys, "
        + (known.keys().isEmpty()
            ? "as in keys=plan:string"
            : "which so far are keys=" + known.option())
        + ". Or set REPLICA IDENTITY FULL on the table, or keys=infer to accept the risk";
  }

  private static Rest parseSchemaless(Expansion expansion, JsonColumns json, InferredKeys memory) {
    LeafReader reader = new LeafReader(json, Type.ANY, memory.snapshot());
    Expansion.Parts parts =
        expansion.parse(
            value -> reader.read(value, news -> memory.observe(news, expansion::reportInferred)));
    parts.refuseUnavailable();
    UnaryOperator<Object> conform =
        value -> value instanceof BigDecimal ? InferredKeys.conform(value, Type.FLOAT64) : value;
    List<String> names = new ArrayList<>();
    return new Rest(
        expansion,
        () -> names.addAll(parts.sighted()),
        () -> names.forEach(name -> parts.add(name, name, Type.ANY, false, conform)));
  }
}
