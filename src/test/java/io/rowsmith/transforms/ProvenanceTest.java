package io.rowsmith.transforms;

import static io.rowsmith.transforms.Digest.hashed;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.SilentListener;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Separate transforms catch the slips that the steps of one pipeline catch. */
class ProvenanceTest {
  private static final String PLAIN_HASH = "algorithm=SHA-256";

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTableThatMissesARenameAndTheDropOfTheNewNameFails(boolean schemas) {
    Table people = Table.of("*id int32, ssn string?").schemas(schemas);
    String row = "{id: 1, ssn: 'private'}";
    SourceRecord partition = people.on("db.public.people_2026").create(row);
    Chain renames =
        Chain.of("RenameColumns", "renames=ssn:tax", "tables=people")
            .then("ComputeColumns", "expressions=one = 1")
            .then("RenameColumns", "renames=tax:tax_id", "tables=people");

    renames.then("DropColumns", "columns=tax_id", "tables=people").fails(partition, "'people_*'");
    renames
        .then("HashColumns", "columns=tax_id", PLAIN_HASH, "tables=people")
        .fails(partition, "'people_*'");
    renames
        .then("DropColumns", "columns=tax_id", "tables=people,!people_*")
        .apply(partition)
        .has(row);
    renames
        .then("DropColumns", "columns=tax_id", "tables=people")
        .apply(Table.of("*id int32").schemas(schemas).on("db.public.people_tags").create("{id: 1}"))
        .hasRow("{id: 1, one: 1}");
  }

  @Test
  void aMissedRuleThatDoesNotFitTheTableHidesNoLaterRename() {
    SourceRecord partition =
        Table.of("*id int32, ssn string?, note string?, remark string?")
            .on("db.public.people_2026")
            .create("{id: 1, ssn: 'private', note: 'a', remark: 'b'}");

    Chain.of("RenameColumns", "renames=note:remark", "tables=people")
        .then("RenameColumns", "renames=ssn:tax", "tables=people")
        .then("DropColumns", "columns=tax", "tables=people")
        .fails(partition, "'people_*'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStandInIsKnownThroughEarlierTransforms(boolean schemas) {
    Table table = Table.of("*id int32, tier string?, note string?").schemas(schemas);
    Chain computes =
        Chain.of("RenameColumns", "renames=tier:plan")
            .then("ComputeColumns", "expressions=label = coalesce(plan, 'free') || id")
            .then("DropColumns", "columns=plan,note")
            .then("RenameColumns", "renames=label:tag");
    Chain chain = computes.then("FilterRows", "where=tag like 'gold%'");
    String free = "{id: 0, tier: 'free', note: null}";
    SourceRecord partial = table.update("{id: 0, tier: null, note: null}", free);

    chain.apply(partial).isChange("d", "{id: 0, tag: null}", "null");
    chain.apply(table.update("{id: 0, tier: 'trial', note: null}", free)).isDropped();
    computes
        .then("FilterRows", "where=tag like 'gold%'", "before.images=full")
        .apply(partial)
        .isDropped();
  }

  @Test
  void aRequiredColumnsDefaultIsAStandInAfterItWasHashed() {
    Chain.of("HashColumns", "columns=tier", PLAIN_HASH)
        .then("FilterRows", "where=tier = sha256('gold')")
        .apply(
            Table.of("*id int32, tier string = 'basic'")
                .update("{id: 1, tier: 'basic'}", "{id: 1, tier: 'free'}"))
        .isChange("d", "{id: 1, tier: ''}", "null");
  }

  @ParameterizedTest
  @CsvSource({
    "false, email, email:mail, mail",
    "false, em*, id:n, email",
    "false, home.zip, id:n, home.zip",
    "false, home.zip, home:house, house.zip",
    "false, tags[*], id:n, tags[*]",
    "false, doc.phone, id:n, doc.phone",
    "true, doc.phone, id:n, doc.phone",
    "true, doc.phone, doc:text, text.phone"
  })
  void aValueThatNoSchemaDescribesIsNotHashedTwice(
      boolean schemas, String first, String renames, String second) {
    SourceRecord record =
        Table.of("*id int32, email string, home struct(zip string), tags array(string), doc Json")
            .schemas(schemas)
            .create("{id: 1, email: 'a', home: {zip: 'b'}, tags: ['c'], doc: '{\"phone\": 1}'}");

    for (boolean onePass : List.of(true, false)) {
      Chain.either(
              onePass,
              List.of("HashColumns", "columns=" + first, PLAIN_HASH),
              List.of("RenameColumns", "renames=" + renames),
              List.of("HashColumns", "columns=" + second, PLAIN_HASH))
          .fails(record, "hashed twice");
    }
  }

  @Test
  void aColumnThatTookAHashedOnesNameMayBeHashed() {
    Chain.of("HashColumns", "columns=email", PLAIN_HASH)
        .then("RenameColumns", "renames=email:old,other:email")
        .then("HashColumns", "columns=email", PLAIN_HASH)
        .apply(
            Table.of("*id int32, email string, other string")
                .schemas(false)
                .create("{id: 1, email: 'a', other: 'b'}"))
        .has(hashed("{old: #a#, email: #b#}"));
  }

  @Test
  void soMayOneThatWasOverwritten() {
    SourceRecord record =
        Table.of("*id int32, email string, other string")
            .schemas(false)
            .create("{id: 1, email: 'a', other: 'b'}");
    for (List<String> overwrite :
        List.of(
            List.of("ComputeColumns", "expressions=email = other"),
            List.of(
                "MapColumns",
                Chain.json(
                    "mappings",
                    "[{source: 'id', target: 'id'}, {source: 'other', target: 'email'}]")))) {
      List<String> hash = List.of("HashColumns", "columns=email", PLAIN_HASH);
      Chain.of(List.of(hash, overwrite, hash)).apply(record).has(hashed("{email: #b#}"));
    }
  }

  @Test
  void aSecondHashCanBeAskedFor() {
    Chain.of("HashColumns", "columns=email", PLAIN_HASH)
        .then("ComputeColumns", "expressions=email = sha256(concat(email))")
        .apply(Table.of("*id int32, email string").schemas(false).create("{id: 1, email: 'a'}"))
        .has("{email: '%s'}".formatted(Digest.sha256(Digest.sha256("a"))));
  }

  @Test
  void keysWithoutEndDoNotHaveALaterTransformBoundWithoutEnd() {
    AtomicInteger plans = new AtomicInteger();
    RowTransform<SourceRecord> later = Chain.create("RenameColumns");
    later.configure(
        Chain.options("renames=n:m"),
        topic -> {
          plans.incrementAndGet();
          return new SilentListener();
        });
    Chain hash = Chain.of("HashColumns", "columns=tags.*", PLAIN_HASH);
    Table table = Table.of("n int32, tags map(string)").schemas(false);

    for (int i = 0; i < 300; i++) {
      later.apply(hash.apply(table.plain("{n: 1, tags: {k%d: 'a'}}".formatted(i))).record());
    }

    assertThat(plans).hasValueBetween(1, 100);
  }

  @Test
  @Timeout(60)
  void aLongChainOfFormulasIsFollowedBackOnceForEachColumn() {
    List<String> mix = List.of("ComputeColumns", "expressions=a = least(a, b); b = greatest(a, b)");

    Chain.of(Collections.nCopies(40, mix))
        .then("FilterRows", "where=a > 5")
        .apply(
            Table.of("*id int32, a int32, b int32")
                .update("{id: 1, a: 1, b: 2}", "{id: 1, a: 2, b: 3}"))
        .isDropped();
  }
}
