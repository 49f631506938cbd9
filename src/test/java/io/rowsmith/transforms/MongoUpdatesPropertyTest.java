package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.kafka.connect.errors.DataException;
import org.junit.jupiter.api.Test;

/**
 * A consumer that applies each update's description to its copy ends up with the ruled document.
 */
class MongoUpdatesPropertyTest {
  private static final String OLD =
      "{_id: 1, first: 'a', last: 'b', ssn: 'SECRET', home: {street: 'SECRET', city: 'c'},"
          + " pets: [{chip: 'SECRET', kind: 'd'}, {chip: 'SECRET', kind: 'e'}], tags: ['f', 'g']}";
  private static final List<String> UPDATES =
      List.of(
          "{first: ' h'}",
          "{last: 'i'}",
          "{ssn: 'SECRET2'}",
          "{'home.street': 'SECRET2'}",
          "{'home.city': 'j'}",
          "{home: {street: 'SECRET3', city: 'k'}}",
          "{'pets.0.chip': 'SECRET2'}",
          "{'pets.1': {chip: 'SECRET3', kind: 'l'}}",
          "{'pets.2': {chip: 'SECRET4', kind: 'm'}}",
          "{'tags.1': 'n'}",
          "{'tags.2': 'o'}");
  private static final List<String> HIDING =
      List.of(
          "HashColumns & columns=ssn,home.street,pets[*].chip & algorithm=SHA-256",
          "DropColumns & columns=ssn,home.street,pets[*].chip",
          "DropColumns & keep=_id,first,last,home.city,pets[*].kind,tags");
  private static final List<String> OTHERS =
      List.of(
          "ComputeColumns & expressions=full = concat(first, last); big = upper(full)",
          "ComputeColumns & expressions=last = upper(first)",
          "ComputeColumns & expressions=where_ = struct('c', home.city)",
          "ComputeColumns & expressions=home.label = first",
          "ComputeColumns & expressions=tags = array_length(tags)",
          "RenameColumns & renames=first:last,last:first",
          "RenameColumns & renames=pets[*].kind:species,pets:animals",
          "RenameColumns & case=upper & nested=true",
          "CleanseText",
          "CastColumns & casts=home:string",
          "DropColumns & columns=tags[0]",
          "HashColumns & columns=tags[*] & algorithm=SHA-256",
          "FlattenJson & columns=home & keys=city:string & delimiter=_",
          "MapColumns & mappings=[{\"source\":\"_id\",\"target\":\"_id\"},{\"source\":\"first\",\"target\":\"given\"},{\"source\":\"home.city\",\"target\":\"last\"}]");

  private final MongoCollection members = new MongoCollection(false, "1");

  @Test
  void descriptionsLeadFromTheRuledOldDocumentToTheRuledNewOne() {
    Random random = new Random(Long.getLong("seed", 14));
    int compared = 0;
    for (int round = 0; round < 150; round++) {
      List<List<String>> steps = new ArrayList<>();
      steps.add(List.of(HIDING.get(random.nextInt(HIDING.size())).split(" & ")));
      random
          .ints(random.nextInt(3), 0, OTHERS.size())
          .forEach(i -> steps.add(List.of(OTHERS.get(i).split(" & "))));
      Chain chain = random.nextBoolean() ? Chain.of(steps) : Chain.pipeline(steps);
      for (int mode = 0; mode < 4; mode++) {
        compared += compare(chain, steps, changes(random), mode) ? 1 : 0;
      }
    }
    assertThat(compared).isGreaterThan(400);
  }

  private static ObjectNode changes(Random random) {
    List<String> updates = new ArrayList<>(UPDATES);
    Collections.shuffle(updates, random);
    ObjectNode changes = Wire.object();
    updates
        .subList(0, 1 + random.nextInt(3))
        .forEach(update -> changes.setAll((ObjectNode) Wire.json(update)));
    return changes.has("home") ? changes.remove(List.of("home.street", "home.city")) : changes;
  }

  /** False if the rules do not fit the documents, or the update shows too little for them. */
  private boolean compare(Chain chain, List<List<String>> steps, ObjectNode changes, int mode) {
    JsonNode old = Wire.json(OLD);
    JsonNode updated = apply(old.deepCopy(), changes);
    JsonNode copy;
    JsonNode expected;
    try {
      // Other transforms see these, so that a plan must also get its very first update right.
      Chain other = Chain.of(steps);
      copy = Wire.json(other.apply(members.create(old.toString())).row().asText());
      expected = Wire.json(other.apply(members.create(updated.toString())).row().asText());
    } catch (DataException misfit) {
      return false;
    }
    Output output;
    try {
      output =
          chain.apply(
              members.update(
                  mode % 2 == 0 ? null : old.toString(),
                  mode < 2 ? null : updated.toString(),
                  changes.toString()));
    } catch (DataException undecided) {
      assertThat(mode).as("%s on %s: %s", steps, changes, undecided).isZero();
      assertThat(undecided).hasMessageContaining("capture.mode");
      return false;
    }
    JsonNode description = output.neverShows("SECRET").value().get("updateDescription");
    apply(copy, Wire.json(description.get("updatedFields").asText()));
    description.path("removedFields").forEach(name -> ((ObjectNode) copy).remove(name.asText()));
    assertThat((Object) copy)
        .as("%s on %s in mode %s: %s", steps, changes, mode, description)
        .isEqualTo(expected);
    return true;
  }

  private static JsonNode apply(JsonNode document, JsonNode changes) {
    changes.properties().forEach(change -> set(document, change.getKey(), change.getValue()));
    return document;
  }

  private static void set(JsonNode holder, String path, JsonNode value) {
    String[] parts = holder.has(path) ? new String[] {path} : path.split("\\.", 2);
    if (parts.length == 2) {
      set(
          holder.isArray() ? holder.get(Integer.parseInt(parts[0])) : holder.get(parts[0]),
          parts[1],
          value);
    } else if (holder instanceof ArrayNode array) {
      int index = Integer.parseInt(path);
      (index < array.size() ? array : array.addNull()).set(index, value);
    } else {
      ((ObjectNode) holder).set(path, value);
    }
  }

  @Test
  void aChangeInAnArraySurvivesAHashAndThenANamingConvention() {
    List<List<String>> steps =
        List.of(
            List.of(HIDING.get(0).split(" & ")),
            List.of("RenameColumns", "case=upper", "nested=true"));
    for (int mode = 0; mode < 4; mode++) {
      ObjectNode changes =
          (ObjectNode) Wire.json("{'pets.0.chip': 'SECRET2', 'home.street': 'SECRET5'}");
      assertThat(compare(Chain.pipeline(steps), steps, changes, mode)).isTrue();
    }
  }

  @Test
  void aFieldThatIsComputedInASubdocumentSharesItsFate() {
    List<String> compute = List.of("ComputeColumns", "expressions=home.label = first");
    List<String> hash = List.of(HIDING.get(0).split(" & "));
    for (List<List<String>> steps :
        List.of(
            List.of(hash, compute, List.of("RenameColumns", "case=upper")),
            List.of(hash, compute, List.of("RenameColumns", "renames=home:house")),
            List.of(
                hash,
                List.of("RenameColumns", "renames=home:house"),
                List.of("ComputeColumns", "expressions=house.label = first"),
                List.of("RenameColumns", "renames=house:flat")),
            List.of(hash, compute, List.of("DropColumns", "columns=home")))) {
      ObjectNode changes = (ObjectNode) Wire.json("{first: 'z'}");
      assertThat(compare(Chain.pipeline(steps), steps, changes, 0)).isTrue();
    }
  }
}
