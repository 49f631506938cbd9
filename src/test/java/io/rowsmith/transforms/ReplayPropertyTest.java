package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.sha256;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.connect.source.SourceRecord;

/** A table fed from the output equals the same rules applied, here by hand, to the source table. */
class ReplayPropertyTest {
  private static final String PRIVATE = "private";
  private static final Table PEOPLE =
      Table.of(
          "*email string, *shard int32, ssn string?, status string? = 'A', region string = 'east', score int32, smoker string?, born Date, extra Json?");

  private record Person(
      String email,
      int shard,
      String ssn,
      String status,
      String region,
      int score,
      String smoker,
      int born,
      String plan) {
    static Person random(Random random, String email, int shard) {
      return new Person(
          email,
          shard,
          pick(random, null, PRIVATE + random.nextInt(100)),
          pick(random, null, "A", "C", "X"),
          pick(random, "east", "west", ""),
          random.nextInt(5) - 1,
          pick(random, null, "Y", "n", "yes"),
          random.nextInt(40_000) - 20_000,
          pick(random, null, "basic", "growth"));
    }

    List<Object> key() {
      return List.of(email, shard);
    }

    /** What PostgreSQL sends of a deleted row unless its replica identity is full. */
    Person standIns() {
      return new Person(email, shard, null, null, "east", 0, null, 0, null);
    }

    /** The same under an index that holds the key and the score. */
    Person indexed() {
      return new Person(email, shard, null, null, "east", score, null, 0, null);
    }

    String source() {
      return Wire.object()
          .put("email", email)
          .put("shard", shard)
          .put("ssn", ssn)
          .put("status", status)
          .put("region", region)
          .put("score", score)
          .put("smoker", smoker)
          .put("born", born)
          .put("extra", plan == null ? null : "{\"plan\": \"" + plan + "\"}")
          .toString();
    }

    JsonNode expectedKey() {
      return Wire.object().put("person", sha256(email)).put("shard", "" + shard);
    }

    JsonNode expectedRow() {
      return ((ObjectNode) expectedKey())
          .put(
              "status",
              status == null
                  ? "Pending"
                  : Map.of("A", "Active", "C", "Closed", "X", "Void").get(status))
          .put("region", region)
          .put("score", score)
          .put("smoker", smoker == null ? null : !smoker.equals("n"))
          .put("born", LocalDate.ofEpochDay(born).toString())
          .put("extra.plan", plan)
          .put("twice", score * 2);
    }
  }

  private enum Filter {
    ALL("score > -5", person -> true),
    NULLS_FAIL("status != 'X'", person -> person.status != null && !person.status.equals("X")),
    STAND_INS_MATCH(
        "region = 'east' and score <= 0",
        person -> person.region.equals("east") && person.score <= 0),
    DEFAULT_FAILS("region = 'west'", person -> person.region.equals("west")),
    NULLS_MATCH("ssn is null", person -> person.ssn == null),
    KEY_ONLY("shard = 1", person -> person.shard == 1),
    KEY_AND_ROW("shard = 1 and score > 1", person -> person.shard == 1 && person.score > 1),
    KEY_OR_ROW("shard = 0 or ssn is not null", person -> person.shard == 0 || person.ssn != null);

    final String where;
    final Predicate<Person> model;

    Filter(String where, Predicate<Person> model) {
      this.where = where;
      this.model = model;
    }
  }

  /** What an update's and a delete's {@code before} hold, and whether the filter is told. */
  private enum Images {
    KEY_ONLY,
    INDEX,
    FULL,
    DECLARED_FULL;

    /** With an index, an update has a {@code before} only if it changes an indexed column. */
    String ofUpdate(Person old, Person next) {
      return switch (this) {
        case KEY_ONLY -> null;
        case INDEX -> old.score == next.score ? null : old.indexed().source();
        default -> old.source();
      };
    }

    String ofDelete(Person old) {
      return (this == KEY_ONLY ? old.standIns() : this == INDEX ? old.indexed() : old).source();
    }
  }

  @Property(tries = 200)
  void replayingTheOutputGivesTheTransformedTable(
      @ForAll long seed,
      @ForAll boolean schemas,
      @ForAll boolean onePass,
      @ForAll Images images,
      @ForAll Filter first,
      @ForAll Filter second) {
    // Only a schema tells which value is a column's default.
    Assume.that(
        schemas
            || images != Images.INDEX
            || (first != Filter.DEFAULT_FAILS && second != Filter.DEFAULT_FAILS));
    String beforeImages = images == Images.DECLARED_FULL ? "full" : "partial";
    List<List<String>> steps =
        List.of(
            List.of("FilterRows", "where=" + first.where, "before.images=" + beforeImages),
            List.of("HashColumns", "columns=email", "algorithm=SHA-256"),
            List.of("RenameColumns", "renames=email:person"),
            List.of("ToBoolean", "columns=smoker", "truthy=[\"y\", \"yes\"]", "falsy=[\"n\"]"),
            List.of("ConvertDate", "columns=born", "column.types=born:date"),
            List.of("ComputeColumns", "expressions=twice = score * 2"),
            List.of("FlattenJson", "columns=extra", "keys=plan:string"),
            List.of("FilterRows", "where=" + second.where, "before.images=" + beforeImages),
            List.of("DropColumns", "columns=ssn"),
            List.of("CastColumns", "casts=shard:string"),
            List.of(
                "MapValues",
                "columns=status",
                "null.value=Pending",
                Chain.json("mapping", "{A: 'Active', C: 'Closed', X: 'Void'}")));
    Chain chain = onePass ? Chain.pipeline(steps) : Chain.of(steps);
    Random random = new Random(seed);
    Map<List<Object>, Person> source = new HashMap<>();
    Map<JsonNode, JsonNode> copy = new HashMap<>();

    for (int i = 0; i < 25; i++) {
      for (SourceRecord event : change(random, source, PEOPLE.schemas(schemas), images)) {
        replay(chain.apply(event), copy);
      }
      Map<JsonNode, JsonNode> expected = new HashMap<>();
      source.values().stream()
          .filter(first.model.and(second.model))
          .forEach(person -> expected.put(person.expectedKey(), person.expectedRow()));
      assertThat(copy).isEqualTo(expected);
    }
  }

  /** Where the sink finds a row. The region is outside the key, so a row can try to move. */
  private enum Address {
    TABLE,
    KEY,
    TEXT_KEY,
    REGION
  }

  /** The sink upserts the columns that a record has, and keeps the rows that are flagged. */
  @Property(tries = 300)
  void replayingRoutedAndFlaggedRowsGivesTheTableWithItsDeletedRows(
      @ForAll long seed,
      @ForAll boolean schemas,
      @ForAll boolean onePass,
      @ForAll boolean soft,
      @ForAll boolean unwraps,
      @ForAll Images images,
      @ForAll Address address) {
    String beforeImages = "before.images=" + (images == Images.DECLARED_FULL ? "full" : "partial");
    Assume.that(address != Address.REGION || images == Images.DECLARED_FULL);
    List<List<String>> steps =
        new ArrayList<>(
            List.of(
                List.of("HashColumns", "columns=email", "algorithm=SHA-256"),
                List.of(
                    "SetTopic",
                    "topic={table()}"
                        + (address == Address.KEY
                            ? "_{shard}"
                            : address == Address.REGION ? "_{region}" : ""),
                    beforeImages),
                List.of("DropColumns", "keep=email,shard,status,score"),
                List.of("RenameColumns", "case=pascal")));
    if (soft) {
      steps.add(List.of("SoftDelete", beforeImages));
    }
    if (address == Address.TEXT_KEY) {
      steps.add(List.of("SetKey", "columns=Shard,Email", "format=text"));
    }
    if (unwraps) {
      steps.add(List.of("UnwrapRows"));
    }
    Chain chain = onePass ? Chain.pipeline(steps) : Chain.of(steps);
    Table table = PEOPLE.schemas(schemas);
    Random random = new Random(seed);
    Map<List<Object>, Person> source = new HashMap<>();
    Map<List<Object>, ObjectNode> copy = new HashMap<>();
    Map<List<Object>, ObjectNode> expected = new HashMap<>();
    for (int i = 0; i < 25; i++) {
      Map<List<Object>, Person> next = new HashMap<>(source);
      List<SourceRecord> events = change(random, next, table, images);
      if (events.get(0).key() == null) {
        continue;
      }
      if (address == Address.REGION
          && events.size() == 1
          && source.values().stream()
              .anyMatch(old -> !next.getOrDefault(old.key(), old).region.equals(old.region))) {
        chain.fails(events.get(0), "move");
        continue;
      }
      events.forEach(event -> upsert(chain.reshaping(event), copy, unwraps));
      source = next;
      expected.values().removeIf(row -> !soft);
      expected.values().forEach(row -> row.put("_deleted", true));
      for (Person person : source.values()) {
        ObjectNode row =
            Wire.object()
                .put("Email", sha256(person.email))
                .put("Shard", person.shard)
                .put("Status", person.status)
                .put("Score", person.score);
        expected.put(place(person, address), soft ? row.put("_deleted", false) : row);
      }
      assertThat(copy).isEqualTo(expected);
    }
  }

  private static List<Object> place(Person person, Address address) {
    return List.of(
        "people"
            + (address == Address.KEY
                ? "_" + person.shard
                : address == Address.REGION ? "_" + person.region : ""),
        address == Address.TEXT_KEY
            ? Wire.json("'" + person.shard + "-" + sha256(person.email) + "'")
            : Wire.object().put("Email", sha256(person.email)).put("Shard", person.shard));
  }

  private static void upsert(Output output, Map<List<Object>, ObjectNode> copy, boolean unwrapped) {
    if (output.record() != null) {
      output.neverShows(PRIVATE);
      List<Object> place = List.of(output.record().topic(), output.key());
      JsonNode row = unwrapped ? output.value() : output.row();
      if (row.isNull()) {
        copy.remove(place);
      } else {
        copy.computeIfAbsent(place, first -> Wire.object()).setAll((ObjectNode) row);
      }
    }
  }

  private static void replay(Output output, Map<JsonNode, JsonNode> copy) {
    if (output.record() == null) {
      return;
    }
    output.neverShows(PRIVATE);
    if (output.key().isNull()) {
      copy.clear();
    } else if (output.row().isNull()) {
      copy.remove(output.key());
    } else {
      JsonNode replaced = copy.put(output.key(), output.row());
      assertThat(replaced == null || !output.value().get("op").asText().equals("c"))
          .as("a create adds a new row")
          .isTrue();
    }
  }

  /** Changes the source table at random, and gives the events that Debezium would send. */
  private static List<SourceRecord> change(
      Random random, Map<List<Object>, Person> source, Table table, Images images) {
    if (random.nextInt(40) == 0) {
      source.clear();
      return List.of(table.truncate());
    }
    Person next = anyone(random);
    Person old = source.put(next.key(), next);
    if (old == null) {
      return List.of(table.change(pick(random, "c", "r"), null, next.source()));
    }
    if (random.nextInt(3) > 0) {
      return List.of(table.update(images.ofUpdate(old, next), next.source()));
    }
    source.remove(old.key());
    List<SourceRecord> events = new ArrayList<>(List.of(table.delete(images.ofDelete(old))));
    if (random.nextBoolean()) {
      events.add(table.tombstone(old.source()));
    }
    Person moved = anyone(random);
    if (random.nextBoolean() && source.putIfAbsent(moved.key(), moved) == null) {
      events.forEach(event -> table.withKeyHeader(event, Table.NEW_KEY, moved.source()));
      events.add(table.withKeyHeader(table.create(moved.source()), Table.OLD_KEY, old.source()));
    }
    return events;
  }

  private static Person anyone(Random random) {
    return Person.random(random, PRIVATE + random.nextInt(3) + "@example.com", random.nextInt(2));
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
