package io.rowsmith.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.StepType;
import io.rowsmith.step.Conditions;
import io.rowsmith.step.Lookups;
import io.rowsmith.step.MapValuesStep;
import io.rowsmith.step.MappingEntry;
import io.rowsmith.step.RenameColumnsStep;
import io.rowsmith.step.StepTypes;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the JSON Schema of pipeline files from the parser's own keys and option declarations. */
final class PipelineSchema {
  private static final List<String> FLAG = List.of("true", "false");
  private static final String[] SCALAR = {"string", "number", "boolean"};

  /** What a mapping's source and target decide, so that its {@code args} need not. */
  private static final Set<String> AIMED = Set.of("columns", "target", "tables", "renames");

  private final ObjectNode definitions = node();

  private PipelineSchema() {}

  static JsonNode build() {
    PipelineSchema schema = new PipelineSchema();
    ObjectNode root =
        node()
            .put("$schema", "http://json-schema.org/draft-07/schema#")
            .put("title", "Rowsmith pipeline");
    root.setAll(object(PipelineFile.TOP_KEYS, schema::topKey));
    return root.set("definitions", schema.definitions);
  }

  private ObjectNode topKey(String key) {
    return switch (key) {
      case "$schema" -> node().put("description", "Where an editor finds this schema.");
      case "unlisted.tables" ->
          describe(
              choice(UnlistedTable.CHOICES, false),
              "What happens to the records of a table that no entry matches.");
      case "keyed.hashes" ->
          describe(flag(false), "Whether the file is refused unless the transform has a `secret`.");
      case "lookups" ->
          describe(
              mapOf(options(Lookups.OPTIONS, Set.of())),
              "Named sets of MapValues options, which a step names in `lookup`.");
      case "tables" ->
          describe(
              mapOf(orNull(object(ClauseReader.TABLE_KEYS, this::tableKey))),
              "The rules of each table, by a name or globs. Every entry that matches applies.");
      default -> stageKey(key);
    };
  }

  private ObjectNode tableKey(String key) {
    if (key.equals(ClauseReader.REVIEWED)) {
      return describe(
          orNull(list()),
          "Source columns that look personal and may go out readable. Only `rowsmith scan` reads this.");
    }
    if (!key.equals(ClauseReader.COLUMNS)) {
      return stageKey(key);
    }
    ObjectNode column =
        required(object(ColumnItem.KEYS, this::stageKey), List.of(Stage.SOURCE.key));
    for (Stage stage : Stage.at(Stage.KeyLevel.COLUMN)) {
      stage
          .siblings()
          .forEach(name -> column.withObjectProperty("dependencies").putArray(name).add(stage.key));
    }
    return describe(
        type("array", "null").set("items", column),
        "Rules for single columns. They run as drop, hash and encrypt, cast, rename and, after `computed`, flatten.");
  }

  private ObjectNode stageKey(String key) {
    for (Stage stage : Stage.values()) {
      if (stage.key.equals(key)) {
        return describe(notation(stage), stage.description);
      }
      if (stage.siblings().contains(key)) {
        return option(
            stage.type().options().stream()
                .filter(own -> own.name().equals(key))
                .findFirst()
                .orElseThrow());
      }
    }
    throw new IllegalArgumentException(key);
  }

  private ObjectNode notation(Stage stage) {
    return switch (stage.notation) {
      case FLAG -> flag(false);
      case OPTIONS -> anyOf(flag(false), options(stage.type().allOptions(), Set.of(stage.option)));
      case VALUE -> stage == Stage.UNLISTED ? choice(UnlistedTable.CHOICES, false) : type(SCALAR);
      case LIST -> list();
      case SETTING ->
          anyOf(
              stage == Stage.NAMING
                  ? choice(
                      Stream.concat(
                              RenameColumnsStep.CASE.choices().stream(), Stream.of(stage.off()))
                          .toList(),
                      false)
                  : stage == Stage.KEY ? list() : type(SCALAR),
              options(stage.type().allOptions(), Set.of()));
      case SWITCH ->
          anyOf(
              stage == Stage.UNWRAP ? flag(false) : choice(List.of(stage.on(), stage.off()), false),
              options(stage.type().allOptions(), Set.of()));
      case CONDITIONS -> type("array", "string", "boolean", "null").set("items", condition());
      case EXPRESSIONS -> mapOf(type(SCALAR));
      case STEPS -> type("array", "null").set("items", step());
    };
  }

  private ObjectNode condition() {
    ObjectNode condition =
        object(
            Conditions.KEYS,
            key ->
                switch (key) {
                  case "column" -> describe(type(SCALAR), "The column to test.");
                  case "op" -> choice(Conditions.OPERATORS, false);
                  case "value" ->
                      describe(
                          orNull(list()),
                          "What to compare it with: a list for `in`, and nothing for `is null`.");
                  case "or" ->
                      describe(
                          flag(false),
                          "Whether this is an alternative to the condition before it.");
                  default -> throw new IllegalArgumentException(key);
                });
    return define("condition", required(condition, List.of("column", "op")));
  }

  private ObjectNode step() {
    ObjectNode step = required(type("object"), List.of("type"));
    ArrayNode names =
        step.putObject("properties")
            .putObject("type")
            .put("description", "The transform.")
            .putArray("enum");
    for (StepType type : StepTypes.STEPS) {
      ObjectNode test = node();
      Stream.of(type.name(), "io.rowsmith.transforms." + type.name())
          .forEach(
              name -> {
                names.add(name);
                test.withArrayProperty("enum").add(name);
              });
      ObjectNode options = options(type.allOptions(), Set.of());
      options.withObjectProperty("properties").putObject("type").put("description", type.summary());
      when(step, test, define(type.name(), withLookup(type, options)));
    }
    return define("step", step);
  }

  private ObjectNode mappingEntry() {
    ObjectNode entry =
        object(
            MappingEntry.KEYS,
            key ->
                switch (key) {
                  case "source" ->
                      describe(
                          orNull(type(SCALAR)),
                          "The column to read. An `expression` or `python` entry needs none.");
                  case "target" ->
                      describe(type(SCALAR), "The column to write; by default the source's name.");
                  case "type" -> choice(MappingEntry.TRANSFORMS.keySet(), false);
                  case "args" ->
                      describe(type("object", "null"), "The options of the matching transform.");
                  default -> throw new IllegalArgumentException(key);
                });
    MappingEntry.TRANSFORMS.forEach(
        (name, transform) -> {
          StepType type = StepTypes.step(transform);
          ObjectNode args = orNull(withLookup(type, options(type.allOptions(), AIMED)));
          if (name.equals("cast") || name.equals("expression")) {
            args.remove("required");
            args.withObjectProperty("properties")
                .set(name.equals("cast") ? "type" : name, type(SCALAR));
          }
          when(
              entry,
              node().put("pattern", pattern(List.of(name))),
              node().set("properties", node().set("args", args)));
        });
    return define("mappingEntry", entry);
  }

  private static ObjectNode withLookup(StepType type, ObjectNode options) {
    if (type.equals(MapValuesStep.TYPE)) {
      options
          .withObjectProperty("properties")
          .set(Lookups.KEY, describe(type(SCALAR), "The name of an entry of `lookups`."));
    }
    return options;
  }

  /** Has an object follow a further schema if its {@code type} passes a test. */
  private static void when(ObjectNode object, JsonNode test, JsonNode then) {
    ObjectNode rule = object.withArrayProperty("allOf").addObject();
    rule.set("if", required(node().set("properties", node().set("type", test)), List.of("type")));
    rule.set("then", then);
  }

  /** A secret never stands in a file. */
  private ObjectNode options(List<Option<?>> declared, Set<String> leftOut) {
    List<Option<?>> options =
        declared.stream()
            .filter(
                option -> option.form() != Option.Form.PASSWORD && !leftOut.contains(option.name()))
            .toList();
    Map<String, Option<?>> byName =
        options.stream().collect(Collectors.toMap(Option::name, option -> option));
    return required(
        object(options.stream().map(Option::name).toList(), name -> option(byName.get(name))),
        options.stream().filter(Option::required).map(Option::name).toList());
  }

  private ObjectNode option(Option<?> option) {
    ObjectNode form = option.choices().isEmpty() ? form(option) : choice(option.choices(), true);
    ObjectNode schema =
        describe(
            option.required() || !form.has("type") ? form : orNull(form), option.description());
    if (option.defaultValue() != null) {
      schema.put("default", option.defaultValue());
    }
    return Common.ALL.contains(option) ? define(option.name(), schema) : schema;
  }

  private ObjectNode form(Option<?> option) {
    return switch (option.form()) {
      case TEXT, FILE, PASSWORD -> type(SCALAR);
      case VALUE -> node();
      case BOOLEAN -> flag(true);
      case INTEGER -> type("integer", "string").put("pattern", "^\\s*\\d*\\s*$");
      case LIST -> list();
      case PAIRS, ASSIGNMENTS -> {
        ObjectNode pairs = type("string", "array", "object").set("items", type("string"));
        yield pairs.set("additionalProperties", type(SCALAR));
      }
      case JSON ->
          switch (option.name()) {
            case "conditions" -> type("string", "array").set("items", condition());
            case "mappings" -> type("string", "array").set("items", mappingEntry());
            case "truthy", "falsy" -> type("string", "array").set("items", type(SCALAR));
            default -> type("string", "array", "object");
          };
    };
  }

  private ObjectNode define(String name, ObjectNode schema) {
    definitions.set(name, schema);
    return node().put("$ref", "#/definitions/" + name);
  }

  private static ObjectNode flag(boolean mayBeUnset) {
    return anyOf(mayBeUnset ? type("boolean", "null") : type("boolean"), anyCase(FLAG, mayBeUnset));
  }

  /**
   * The list is for editors to offer, and the pattern takes any letter case, as the parser does.
   */
  private static ObjectNode choice(Collection<String> choices, boolean mayBeUnset) {
    ObjectNode listed = node();
    choices.forEach(listed.putArray("enum")::add);
    ObjectNode other = anyCase(choices, mayBeUnset);
    return anyOf(listed, mayBeUnset ? orNull(other) : other);
  }

  private static ObjectNode anyCase(Collection<String> words, boolean mayBeEmpty) {
    return type("string").put("pattern", pattern(words) + (mayBeEmpty ? "|^\\s*$" : ""));
  }

  private static String pattern(Collection<String> words) {
    return words.stream()
        .map(
            word -> word.chars().mapToObj(PipelineSchema::eitherCase).collect(Collectors.joining()))
        .collect(Collectors.joining("|", "^\\s*(", ")\\s*$"));
  }

  private static String eitherCase(int character) {
    return Character.isLetter(character)
        ? "["
            + (char) Character.toLowerCase(character)
            + (char) Character.toUpperCase(character)
            + "]"
        : character == ' ' ? "\\s+" : Character.toString(character);
  }

  private static ObjectNode object(Collection<String> keys, Function<String, ObjectNode> schemaOf) {
    ObjectNode object = type("object").put("additionalProperties", false);
    ObjectNode properties = object.putObject("properties");
    keys.forEach(key -> properties.set(key, schemaOf.apply(key)));
    return object;
  }

  private static ObjectNode required(ObjectNode object, List<String> keys) {
    keys.forEach(key -> object.withArrayProperty("required").add(key));
    return object;
  }

  private static ObjectNode mapOf(ObjectNode value) {
    return type("object", "null").set("additionalProperties", value);
  }

  /** One value, or a list of them. */
  private static ObjectNode list() {
    return type("string", "number", "boolean", "array").set("items", orNull(type(SCALAR)));
  }

  private static ObjectNode anyOf(ObjectNode first, ObjectNode second) {
    ObjectNode either = node();
    either.putArray("anyOf").add(first).add(second);
    return either;
  }

  private static ObjectNode orNull(ObjectNode typed) {
    typed.withArrayProperty("type").add("null");
    return typed;
  }

  private static ObjectNode type(String... types) {
    ObjectNode typed = node();
    Stream.of(types).forEach(typed.putArray("type")::add);
    return typed;
  }

  private static ObjectNode describe(ObjectNode schema, String description) {
    return node().put("description", description).setAll(schema);
  }

  private static ObjectNode node() {
    return JsonNodeFactory.instance.objectNode();
  }
}
