package io.rowsmith.transforms;

import static io.rowsmith.transforms.PlantedTable.pick;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rowsmith.transforms.PlantedTable.Key;
import io.rowsmith.transforms.PlantedTable.Route;
import io.rowsmith.workbench.config.Credential;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.RegexRouter;
import org.apache.kafka.connect.transforms.Transformation;

/** Random rules that are meant to hide a table's planted column, some with one mistake. */
final class HidingRules {
  static final String REJECTS = "rejects.customers";

  private static final String ROUTER = "RegexRouter";

  private final PlantedTable table;
  private final Random random;

  /** Each is a transform's name under {@code type}, and its options. */
  private final List<ObjectNode> transforms = new ArrayList<>();

  private final ObjectNode common = Wire.object();
  private boolean flawed;

  HidingRules(PlantedTable table, Random random) {
    this.table = table;
    this.random = random;
    if (table.key() == Key.PLANTED_TEXT) {
      flawed = sometimes();
      if (!flawed) {
        common.put("key.column", table.column());
      }
    }
    String tables = table.showsItsName() && random.nextBoolean() ? tables() : "*";
    switch (random.nextInt(3)) {
      case 0 -> chain(tables);
      case 1 -> pipeline(tables, Wire.object().set("steps", stepsOfAPipeline()));
      default -> pipeline(tables, stages());
    }
    if (sometimes()) {
      transforms.add(step(ROUTER).put("regex", ".*").put("replacement", table.route().topic));
    }
  }

  /** Whether the rules have a mistake, for which a record may fail. */
  boolean flawed() {
    return flawed;
  }

  /** New instances, configured as by a worker. The caller closes them. */
  List<Transformation<SourceRecord>> start() {
    List<Transformation<SourceRecord>> started = new ArrayList<>();
    for (ObjectNode options : transforms) {
      String type = options.get("type").asText();
      Transformation<SourceRecord> transform =
          type.equals(ROUTER) ? new RegexRouter<>() : Chain.create(type);
      Map<String, String> settings = new HashMap<>();
      options.properties().forEach(each -> settings.put(each.getKey(), each.getValue().asText()));
      if (type.matches("EncryptColumns|Pipeline")) {
        settings.put("keyset", Credential.KEYSET.standIn());
      }
      transform.configure(settings);
      started.add(transform);
    }
    return started;
  }

  @Override
  public String toString() {
    return transforms.toString();
  }

  private void chain(String tables) {
    // A transform that misses its table cannot know of a rename that another one missed too.
    for (ObjectNode step : steps(tables.equals("*") || !flawed)) {
      transforms.add(tables.equals("*") ? step : step.put("tables", tables));
      step.setAll(common);
      if (step.has("renames") && common.has("key.column")) {
        common.put("key.column", renamed());
      }
    }
    // If a delete is rejected, a later SetTopic may have no event to tell it the tombstone's table.
    flawed |=
        !tables.equals("*")
            && table.route() == Route.UNDERSCORES
            && transforms.stream()
                .dropWhile(step -> !step.has("reject.topic"))
                .anyMatch(step -> step.has("topic"));
  }

  private void pipeline(String tables, ObjectNode entry) {
    ObjectNode file = Wire.object();
    file.putObject("tables").set(tables, entry);
    transforms.add(step("Pipeline").put("pipeline", file.toString()).setAll(common));
  }

  private ArrayNode stepsOfAPipeline() {
    return Wire.object().arrayNode().addAll(steps(true));
  }

  private List<ObjectNode> steps(boolean mayRename) {
    List<ObjectNode> steps = new ArrayList<>();
    String name = table.column();
    if (mayRename && sometimes()) {
      name = renamed();
      steps.add(step("RenameColumns").put("renames", table.column() + ":" + name));
    }
    if (table.inJson()) {
      steps.add(step("FlattenJson").put("columns", "meta").setAll(flattening()));
    }
    steps.add(hide(name));
    if (table.inJson()) {
      steps.add(dropOrHash(random.nextBoolean(), "meta_" + table.column()));
    }
    if (random.nextBoolean()) {
      ObjectNode rejecting =
          random.nextBoolean()
              ? step("CastColumns").put("casts", "amount:int32").put("narrowing", "exact")
              : step("ValidateRows").put("check", "amount != 'many'");
      rejecting.put("on.error", "reject").put("reject.topic", REJECTS);
      steps.add(random.nextInt(steps.size() + 1), rejecting);
    }
    if (sometimes()) {
      steps.add(random.nextInt(steps.size() + 1), step("SetTopic").put("topic", "dw_{table()}"));
    }
    if (sometimes()) {
      steps.add(step("ComputeColumns").put("expressions", "key_copy = key()"));
    }
    if (sometimes() && table.key() == Key.PLANTED) {
      // A key that is built ahead of the hiding rule must stop the record.
      boolean isEarly = sometimes();
      flawed |= isEarly;
      steps.add(
          isEarly ? 0 : steps.size(),
          step("SetKey").put("columns", isEarly ? table.column() : name).put("format", "text"));
    }
    // A tombstone that comes first cannot show that a misspelt name was meant for its text key.
    if (sometimes()
        && table.form() == PlantedTable.Form.ENVELOPE
        && !(flawed && table.key() == Key.PLANTED_TEXT)) {
      steps.add(random.nextInt(steps.size() + 1), step("UnwrapRows"));
    }
    return steps;
  }

  private ObjectNode hide(String name) {
    boolean inKey = table.key() != Key.OTHER;
    return switch (random.nextInt(inKey ? 4 : 7)) {
      case 0 -> dropOrHash(!inKey && random.nextBoolean(), slipped(name));
      case 1 -> dropOrHash(!inKey && random.nextBoolean(), recased(name) + "*");
      case 2 ->
          step("ComputeColumns")
              .put("expressions", name + " = sha256(" + slipped(name) + ")")
              .put("key.changes", "allow");
      case 3 ->
          mapping(
              "keep",
              Wire.object()
                  .put("source", slipped(name))
                  .put("target", name)
                  .put("type", "hash")
                  .set("args", Wire.object().put("algorithm", "SHA-256")));
      case 4 -> step("ComputeColumns").put("expressions", recased(name) + " = 'withheld'");
      case 5 ->
          mapping(
              "drop",
              Stream.of("id", "note", "amount", table.inJson() ? "meta_" + table.column() : "meta")
                  .map(kept -> Wire.object().put("source", kept).put("target", kept))
                  .toArray(ObjectNode[]::new));
      default -> step("DropColumns").put("keep", "id,note,amount,meta*");
    };
  }

  private static ObjectNode mapping(String unmapped, ObjectNode... entries) {
    return step("MapColumns")
        .put("unmapped", unmapped)
        .put("mappings", List.of(entries).toString());
  }

  private ObjectNode dropOrHash(boolean drop, String columns) {
    ObjectNode step =
        drop
            ? step("DropColumns")
            : sometimes()
                ? step("EncryptColumns")
                : step("HashColumns").put("algorithm", "SHA-256");
    return step.put("columns", columns);
  }

  /** An entry whose one glob also has to cover the column that {@code flatten} makes. */
  private ObjectNode stages() {
    ObjectNode entry = Wire.object();
    ArrayNode columns = entry.putArray("columns");
    boolean glob = table.inJson() || random.nextBoolean();
    ObjectNode hidden =
        columns
            .addObject()
            .put("source", glob ? "*" + recased(table.column()) : slipped(table.column()));
    if (table.key() == Key.OTHER && random.nextBoolean()) {
      hidden.put("drop", true);
    } else {
      hidden.put(sometimes() ? "encrypt" : "hash", true);
      common.put("secret", "pepper");
    }
    if (table.inJson()) {
      columns.addObject().put("source", "meta").set("flatten", flattening());
    }
    if (random.nextBoolean()) {
      columns.addObject().put("source", "amount").put("cast", "int32").put("narrowing", "exact");
      common.put("on.error", "reject").put("reject.topic", REJECTS);
    }
    if (sometimes()) {
      entry.putArray("keep").add("id").add("note").add("amount").add("meta");
      if (table.key() == Key.OTHER && !table.inJson() && random.nextBoolean()) {
        columns.remove(0);
      }
    }
    if (sometimes()) {
      entry.put("naming", "upper_snake").put("topic", "dw_{table()}");
    }
    if (sometimes()) {
      entry
          .put("unwrap", true)
          .putObject("deletes")
          .put("before.images", "full")
          .put("tombstones", "row");
    }
    return entry;
  }

  private ObjectNode flattening() {
    return Wire.object()
        .put("keys", "plan:string," + table.column() + ":string")
        .put("delimiter", "_");
  }

  private String tables() {
    flawed |= table.route() == Route.PARTITION;
    String schema = pick(random, "", "public.");
    return schema + slipped("customers");
  }

  private String renamed() {
    return "private_" + table.column();
  }

  /** Now and then with a letter lost, doubled, changed or swapped, or else {@link #recased}. */
  private String slipped(String name) {
    if (flawed || random.nextInt(8) > 0) {
      return recased(name);
    }
    flawed = true;
    String rest = name.substring(3);
    return name.charAt(0)
        + pick(
            random,
            "" + name.charAt(1),
            "" + name.charAt(1) + name.charAt(1) + name.charAt(2),
            "z" + name.charAt(2),
            "" + name.charAt(2) + name.charAt(1))
        + rest;
  }

  /** Now and then in other letter case, or with other underscores. */
  private String recased(String name) {
    if (flawed || random.nextInt(10) > 0) {
      return name;
    }
    if (random.nextBoolean()) {
      common.put("missing.column", "ignore");
    }
    flawed = true;
    return pick(
        random,
        name.toUpperCase(Locale.ROOT),
        name.contains("_") ? name.replace("_", "") : name.charAt(0) + "_" + name.substring(1));
  }

  private boolean sometimes() {
    return random.nextInt(4) == 0;
  }

  private static ObjectNode step(String type) {
    return Wire.object().put("type", type);
  }
}
