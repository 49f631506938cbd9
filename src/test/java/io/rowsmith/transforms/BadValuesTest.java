package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.CapturedLog;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code on.error} and {@code error.values} do, and what a {@code before} image is spared. */
class BadValuesTest {
  private static final Table TABLE = Table.of("*id int32, n string, m string?");
  private static final String BAD = "{id: 1, n: 'private', m: 'private'}";
  private static final String GOOD = "{id: 1, n: '5', m: '6'}";

  private static Chain cast(String... more) {
    return Chain.of(
        "CastColumns",
        Stream.concat(Stream.of("casts=n:int32,m:int32", "narrowing=exact"), Stream.of(more))
            .toArray(String[]::new));
  }

  private static Chain rejecting() {
    return cast("on.error=reject", "reject.topic=rejects");
  }

  @Test
  void aValueIsShownOnlyOnRequest() {
    try (CapturedLog log = new CapturedLog();
        RowTransform<SourceRecord> logging = Chain.create("CastColumns")) {
      logging.configure(Chain.options("casts=n:int32", "narrowing=exact", "on.error=null"));
      logging.apply(TABLE.create(BAD));
      assertThat(log.lines()).isNotEmpty().noneMatch(line -> line.contains("private"));
    }
    cast()
        .fails(TABLE.create(BAD), "CastColumns", TABLE.topic(), "column 'n'")
        .hasMessageNotContaining("private");
    cast("error.values=true").fails(TABLE.create(BAD), "private");
  }

  @Test
  void nullMakesTheColumnOptionalFromTheStart() {
    cast("on.error=null").apply(TABLE.create(GOOD)).hasType("n", "int32?").has("{n: 5}");
    cast("on.error=null").apply(TABLE.create(BAD)).hasRow("{id: 1, n: null, m: null}");
  }

  @Test
  void aBeforeImageGetsNullOrZeroInPlaceOfABadValue() {
    cast()
        .apply(TABLE.update(BAD, GOOD))
        .isChange("u", "{id: 1, n: 0, m: null}", "{id: 1, n: 5, m: 6}");
    cast().apply(TABLE.schemas(false).delete(BAD)).hasBefore("{id: 1, n: null, m: null}");
    rejecting().apply(TABLE.delete(BAD)).neverShows("private", "rejects");
  }

  @Test
  void aSinkFailsInsteadOfRejecting() {
    SourceRecord bad = TABLE.create(BAD);
    try (ValidateRows<SinkRecord> transform = new ValidateRows<>()) {
      transform.configure(
          Chain.options("check=n = 'x'", "on.error=reject", "reject.topic=rejects"));
      assertThatThrownBy(
              () ->
                  transform.apply(
                      new SinkRecord("t", 0, null, null, bad.valueSchema(), bad.value(), 9)))
          .isInstanceOf(DataException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"fail", "null", "reject"})
  void aRuleThatDoesNotFitTheSchemaFailsWhateverOnErrorSays(String mode) {
    Chain.of("CastColumns", "casts=n:int32", "on.error=" + mode, "reject.topic=rejects")
        .fails(TABLE.create(GOOD), "'n'", "narrowing=exact");
    Chain.of(
            "HashColumns",
            "columns=gone",
            "algorithm=SHA-256",
            "on.error=" + mode,
            "reject.topic=rejects")
        .fails(TABLE.create(GOOD), "'gone'");
  }
}
