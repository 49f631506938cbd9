package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashedColumnsTest {
  private static final Table TABLE = Table.of("*code string, email string");
  private static final String ROW = "{code: 'c', email: 'a@x.example'}";
  private static final List<String> HASH =
      List.of("HashColumns", "columns=code,email", "algorithm=SHA-256");

  private static void failsAfter(List<String> first, List<String> second, String... words) {
    Chain.of(List.of(first, second)).fails(TABLE.create(ROW), words);
    Chain.of(List.of(first, second)).fails(TABLE.schemas(false).create(ROW), words);
    Chain.pipeline(List.of(first, second)).fails(TABLE.create(ROW), words);
    Chain.pipeline(List.of(first, second)).fails(TABLE.schemas(false).create(ROW), words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "email like '%@x.example'",
        "email not ilike 'a_'",
        "email = 'a@x.example'",
        "'abc' != email",
        "code = 'c'",
        "lower(email) in ('a@x.example', 'b')",
        "split_part(email, '@', 2) = 'x.example'",
        "ends_with(email, '.example')",
        "left(email, 2) = 'a@'",
        "regex_match(email, '^\\w+@(x|y)')",
        "regex_count(email, '[g-z]{2}|\\.') > 0",
        "email > 'a@'"
      })
  void whatNoHashCanMatchIsAnErrorUntilItGoesFirst(String condition) {
    List<String> filter = List.of("FilterRows", "where=" + condition);
    failsAfter(HASH, filter, "is a hash", "first");
    failsAfter(HASH, List.of("ComputeColumns", "expressions=b = " + condition), "is a hash");
    Chain.pipeline(List.of(List.of("ComputeColumns", "expressions=b = " + condition), HASH))
        .apply(TABLE.create(ROW))
        .has(hashed("{email: #a@x.example#}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "email is not null",
        "length(left(email, 8)) = 8",
        "email = sha256('a@x.example')",
        "email like '%'",
        "left(email, 1) < 'f' or email >= 'f'",
        "bucket(email, 4) < 4",
        "regex_match(email, '^(?:[0-9a-f]{64}|@)x?$')",
        "email != '00000000000000000000000000000000'",
        "email != code",
        "replace(email, 'a', '@') is not null"
      })
  void aHashCanStillBeUsed(String condition) {
    Chain.of(List.of(HASH, List.of("FilterRows", "where=" + condition)))
        .apply(TABLE.create(ROW))
        .has(hashed("{code: #c#}"));
  }

  @Test
  void aLookupNeedsHashesToFind() {
    failsAfter(
        HASH,
        List.of(
            "MapValues",
            "columns=email",
            "default=other",
            Chain.json("mapping", "{'a@x.example': 'staff'}")),
        "'email' is a hash");
    Chain.of(
            List.of(
                HASH,
                List.of(
                    "MapValues",
                    "columns=email",
                    Chain.json("mapping", hashed("{#a@x.example#: 'staff'}")))))
        .apply(TABLE.create(ROW))
        .has("{email: 'staff'}");
  }

  @Test
  void aHashIsNotHashedAgain() {
    List<String> computed = List.of("ComputeColumns", "expressions=email = sha256(email)");
    failsAfter(HASH, HASH, "hashed twice");
    failsAfter(HASH, computed, "'email'", "hashed twice");
    failsAfter(computed, HASH, "'email'", "hashed twice");
    failsAfter(
        List.of("HashColumns", "columns=code", "target=email", "algorithm=MD5"),
        computed,
        "hashed twice");
  }

  @Test
  void theMarkFollowsARenameAndStaysOutOfTheKey() {
    Output output =
        Chain.of(
                List.of(
                    HASH,
                    List.of("RenameColumns", "renames=code:id"),
                    List.of("ComputeColumns", "expressions=email = left(email, 4)")))
            .apply(TABLE.create(ROW));
    assertThat(output.schemaOf("id").parameters()).containsEntry("io.rowsmith.hashed", "true");
    assertThat(output.schemaOf("email").parameters()).isNullOrEmpty();
    assertThat(output.record().keySchema().field("id").schema()).isEqualTo(Schema.STRING_SCHEMA);
  }

  @Test
  void aConditionThatOnlyTestsTheFormOfAHashIsAllowed() {
    SourceRecord record = Table.of("*id int32, mail string").create("{id: 1, mail: 'a@b'}");
    Chain hash = Chain.of("HashColumns", "columns=mail", "algorithm=SHA-256");
    hash.then("FilterRows", "where=mail <> '' and mail not like '%@%'")
        .apply(record)
        .has("{id: 1}");
    hash.then("ValidateRows", "check=mail not like '%.com'").apply(record).has("{id: 1}");
    hash.then("FilterRows", "where=mail not like '%.com'").fails(record, "Put this rule first");
    hash.then("FilterRows", "where=not (mail <> '')").fails(record, "Put this rule first");
    hash.then("CleanseText", "columns=mail")
        .then("HashColumns", "columns=mail", "algorithm=SHA-256")
        .fails(record, "a hash already");
  }

  @Test
  void aFilterThatCannotReadAHashedKeyLetsItsTombstonePass() {
    SourceRecord tombstone = Table.of("*mail string").tombstone("{mail: 'a@b'}");
    Chain hash = Chain.of("HashColumns", "columns=mail", "algorithm=SHA-256");
    hash.then("FilterRows", "where=mail like '%@b'")
        .apply(tombstone)
        .hasKey(hash.apply(tombstone).key().toString());
    hash.then("FilterRows", "where=mail = '" + "0".repeat(64) + "'").apply(tombstone).isDropped();
  }
}
