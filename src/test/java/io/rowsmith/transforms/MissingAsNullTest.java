package io.rowsmith.transforms;

import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingAsNullTest {
  private static final String NULL = "missing.column=null";

  private static SourceRecord create(boolean schemas) {
    return Table.of("*id int32, phone string, home struct(zip string)")
        .schemas(schemas)
        .create("{id: 1, phone: '555', home: {zip: '0150'}}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void skipsNoCondition(boolean schemas) {
    Chain.of("FilterRows", "where=agreed = true", NULL).apply(create(schemas)).isDropped();
    Chain.of("FilterRows", "where=agreed is null", NULL).apply(create(schemas)).isUntouched();
    Chain.of("ValidateRows", "required=agreed", NULL).fails(create(schemas), "agreed", "required");
    Chain.of(
            "Pipeline",
            "pipeline=tables: {people: {steps: [{type: FilterRows, where: agreed = true, missing.column: null}]}}")
        .apply(create(schemas))
        .isDropped();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void writesEveryTargetAndAddsNoOtherColumn(boolean schemas) {
    Chain.of("ComputeColumns", "expressions=tier = coalesce(level, 'basic')", NULL)
        .then("HashColumns", "columns=email", "algorithm=SHA-256", NULL)
        .then("HashColumns", "columns=email", "target=phone", "algorithm=SHA-256", NULL)
        .apply(create(schemas))
        .hasRow("{id: 1, phone: null, home: {zip: '0150'}, tier: 'basic'}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void stillRefusesAHidingRuleThatMisses(boolean schemas) {
    Chain.of("DropColumns", "columns=phoen", NULL).fails(create(schemas), "'phone'");
    Chain.of("DropColumns", "columns=zip", NULL).fails(create(schemas), "'home.zip'");
  }
}
