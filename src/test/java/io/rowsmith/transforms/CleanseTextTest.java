package io.rowsmith.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CleanseTextTest {
  private static final Schema KEY =
      SchemaBuilder.struct().field("id", Schema.STRING_SCHEMA).build();
  private static final Schema ROW =
      SchemaBuilder.struct()
          .field("id", Schema.STRING_SCHEMA)
          .field("name", Schema.STRING_SCHEMA)
          .field("note", SchemaBuilder.string().optional().defaultValue("none").build())
          .field("data", SchemaBuilder.string().name("io.debezium.data.Json").build())
          .field("age", Schema.INT32_SCHEMA)
          .build();

  private static SourceRecord apply(Map<String, String> options, SourceRecord record) {
    try (CleanseText<SourceRecord> transform = new CleanseText<>()) {
      transform.configure(options);
      return transform.apply(record);
    }
  }

  private static SourceRecord person(String name) {
    Struct row =
        new Struct(ROW).put("id", " k ").put("name", name).put("data", " {} ").put("age", 30);
    return new SourceRecord(null, null, "people", KEY, new Struct(KEY).put("id", " k "), ROW, row);
  }

  private static SourceRecord schemaless(Map<String, Object> row) {
    return new SourceRecord(null, null, "people", null, Map.of("id", " k "), null, row);
  }

  private static Struct cleansed(Map<String, String> options, String name) {
    return (Struct) apply(options, person(name)).value();
  }

  @Test
  void trimsPlainTextOutsideTheKeyByDefault() {
    SourceRecord input = person("\u00a0a  b\n");
    SourceRecord output = apply(Map.of("column.defaults", "keep"), input);
    Struct row = (Struct) output.value();
    assertThat(ROW.fields().stream().map(field -> row.getWithoutDefault(field.name())))
        .containsExactly(" k ", "a  b", null, " {} ", 30);
    assertThat(row.schema()).isEqualTo(ROW);
    assertThat(output.key()).isEqualTo(input.key());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      nullValues = "NULL",
      textBlock =
          """
          normalize_space, title_case | ' NEW \t business ' | New Business
          lower, UPPER | éa | ÉA
          upper, lower | Éa | éa
          trim, empty_to_null | ' ' | NULL
          empty_to_null, trim | ' ' | ''
          strip_control | 'a\7b\u009f\tc' | 'ab\tc'
          ["nfc"] | e\u0301 | é
          """)
  void appliesRulesInTheOrderWritten(String rules, String name, String result) {
    assertThat(cleansed(Map.of("rules", rules), name).get("name")).isEqualTo(result);
  }

  @Test
  void emptyToNullMakesTheColumnOptional() {
    assertThat(
            cleansed(Map.of("rules", "empty_to_null"), "a")
                .schema()
                .field("name")
                .schema()
                .isOptional())
        .isTrue();
  }

  @Test
  void truncatesByCodePointAfterTheRules() {
    assertThat(cleansed(Map.of("max.length", "2"), " 😀😁😂").get("name")).isEqualTo("😀😁");
  }

  @Test
  void writesToATarget() {
    Struct row = cleansed(Map.of("columns", "name", "target", "tidy"), " a ");
    assertThat(List.of(row.get("name"), row.get("tidy"))).containsExactly(" a ", "a");
  }

  @Test
  void leavesTheUnavailableMarkerWhole() {
    String marker = "__debezium_unavailable_value";
    assertThat(
            cleansed(
                    Map.of("rules", "upper", "max.length", "3", "unavailable.values", "keep"),
                    marker)
                .get("name"))
        .isEqualTo(marker);
  }

  @Test
  void changesAKeyColumnOnlyWhenAllowed() {
    assertThatThrownBy(() -> cleansed(Map.of("columns", "id"), "a"))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("key.changes=allow");
    SourceRecord output = apply(Map.of("columns", "id", "key.changes", "allow"), person("a"));
    assertThat(((Struct) output.key()).get("id")).isEqualTo("k");
    assertThat(((Struct) output.value()).get("id")).isEqualTo("k");
  }

  @Test
  void cleansesOnlyTheTextOfASchemalessRow() {
    Map<String, Object> row = new HashMap<>(Map.of("id", " k ", "__table", " t ", "name", " a "));
    row.putAll(
        Map.of(
            "age",
            30,
            "price",
            new BigDecimal("1.50"),
            "photo",
            new byte[] {1},
            "tags",
            List.of(" b ", 1)));
    Object cleansed = apply(Map.of(), schemaless(row)).value();
    row.put("name", "a");
    assertThat(cleansed).isEqualTo(row);
  }

  @Test
  void refusesANamedColumnThatIsNotText() {
    for (SourceRecord record : List.of(person("a"), schemaless(Map.of("age", 30)))) {
      assertThatThrownBy(() -> apply(Map.of("columns", "age"), record))
          .isInstanceOf(DataException.class)
          .hasMessageContainingAll("age", "only text");
    }
  }

  @ParameterizedTest
  @CsvSource({"rules, trimm, trim", "max.length, 0, from 1", "target, tidy, exactly one column"})
  void refusesBadOptions(String option, String value, String advice) {
    assertThatThrownBy(() -> apply(Map.of(option, value), person("a")))
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll(option, advice);
  }
}
