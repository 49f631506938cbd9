package io.rowsmith.transforms;

import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;

/** Keys that hold a hidden value under another path than the row does. */
class KeyCopiesTest {
  private static final Table ANY = Table.of("id int32").schemas(false);
  private static final Table KEYED = Table.of("*id int32").schemas(false);

  private static Chain hash(String columns, String option) {
    return Chain.of("HashColumns", "columns=" + columns, "algorithm=SHA-256", option);
  }

  private static Chain hash(String columns) {
    return hash(columns, "on.error=fail");
  }

  private static SourceRecord row(Object key, String values) {
    return Table.rekeyed(ANY.plain(values), null, key);
  }

  private static SourceRecord tombstone(Object key) {
    return Table.rekeyed(KEYED.tombstone("{id: 1}"), null, key);
  }

  @Test
  void aHiddenNameDeeperInTheKeyIsAnError() {
    Object key = Map.of("wrapper", Map.of("rows", List.of(Map.of("Email", "private"))));
    hash("email").fails(row(key, "{email: 'private'}"), "'wrapper.rows[*].Email'");
    hash("email").fails(tombstone(key), "'wrapper.rows[*].Email'");
    hash("email,wrapper.rows[*].Email").apply(tombstone(key)).neverShows("private");
    hash("email", "apply.to=value").apply(row(key, "{email: 'private'}"));
  }

  @Test
  void aRejectedRecordLosesSuchAKey() {
    Chain.of("CastColumns", "casts=n:int32", "on.error=reject", "reject.topic=bad")
        .then("DropColumns", "columns=email")
        .apply(row(Map.of("wrapper", Map.of("email", "private")), "{n: 'x', email: 'private'}"))
        .neverShows("private");
    Chain.of("CastColumns", "casts=n:int32", "on.error=reject", "reject.topic=bad")
        .then("DropColumns", "columns=data.email")
        .apply(row(Map.of("email", "private"), "{n: 'x', data: {email: 'private'}}"))
        .neverShows("private");
  }

  @Test
  void aKeyWithTheLastNameAndValueOfAHiddenPathIsAnError() {
    String event = "{data: {email: 'private'}}";
    hash("data.email").fails(row(Map.of("email", "private"), event), "'email'", "apply.to");
    hash("data[*].id").fails(row(Map.of("pk.id", 7L), "{data: [{id: '7'}]}"), "'pk.id'");
    hash("data.email,email", "missing.column=ignore")
        .apply(row(Map.of("email", "private"), event))
        .neverShows("private");
  }

  @Test
  void anotherValueOrAColumnOfTheRowIsNoCopy() {
    hash("data.owner.id")
        .apply(row(Map.of("id", 1L), "{data: {owner: {id: 2}}}"))
        .hasKey("{id: 1}");
    hash("owner.id").apply(row(Map.of("id", 1L), "{id: 1, owner: {id: 1}}")).hasKey("{id: 1}");
  }

  @Test
  void aTombstoneWhoseKeyIsJsonTextWithAHiddenColumnIsAnError() {
    hash("email").fails(tombstone("{\"email\": \"private\"}"), "JSON text");
  }
}
