package io.rowsmith.converters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.storage.Converter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our converter beside Kafka's, on random data, on Debezium's, and on damaged messages. */
class SameAsKafkaTest {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
          .build();
  private static final int CONFIGURATIONS = Integer.getInteger("converter.rounds", 40);
  private static final byte[] SYNTAX = "{}[]\":,.-0159 enx\\".getBytes(UTF_8);

  private final Random random = new Random(5);
  private final RandomData data = new RandomData(random);
  private final Converter ours = new JsonConverter();
  private final Converter kafka = new org.apache.kafka.connect.json.JsonConverter();

  @Test
  void randomDataGivesTheSameBytesAndValues() {
    forRandomData(
        sample -> {
          byte[] message = assertSameBytes(sample);
          assertSameValue(message);
        });
  }

  @Test
  void indentedMessagesWithSortedNamesGiveTheSameValues() {
    forRandomData(
        sample -> {
          byte[] message = write(kafka, sample);
          if (message != null) {
            assertSameValue(indentAndSort(message));
          }
        });
  }

  @Test
  void aDamagedMessageIsRefusedWithoutItsValuesOrReadAsKafkaReadsIt() {
    int[] refusedAndRead = {0, 0};
    forRandomData(
        sample -> {
          byte[] whole = write(kafka, sample);
          // The schema is known from here on, so damage meets both ways of finding the payload.
          ours.toConnectData("t", whole);
          for (int i = 0; whole != null && i < 4; i++) {
            byte[] message = damage(whole);
            try {
              ours.toConnectData("t", message);
            } catch (DataException refusal) {
              assertThat(refusal).hasNoCause().hasMessageNotContaining(RandomData.SECRET);
              assertThat(refusal.getSuppressed()).isEmpty();
              refusedAndRead[0]++;
              continue;
            }
            refusedAndRead[1]++;
            assertSameValueUnlessKafkaIsStricter(message);
          }
        });
    assertThat(Arrays.stream(refusedAndRead)).allMatch(count -> count > 500);
  }

  @ParameterizedTest
  @ValueSource(strings = {"all-types", "attachments", "customers", "structured-times", "control"})
  void debeziumsRecordsComeBackByteForByte(String name) throws IOException {
    configure(Map.of("replace.null.with.default", false));
    int compared = 0;
    for (String line :
        Files.readAllLines(Path.of("src/test/resources/io/rowsmith/transforms", name + ".jsonl"))) {
      for (JsonNode part : JSON.readTree(line)) {
        if (part.has("payload") && !line.contains("\"NaN\"")) {
          byte[] message = part.toString().getBytes(UTF_8);
          assertSameValue(message);
          assertSameValue(assertSameBytes(kafka.toConnectData("t", message)));
          compared++;
        }
      }
    }
    assertThat(compared).isPositive();
  }

  private void configure(Map<String, ?> options) {
    ours.configure(options, false);
    kafka.configure(options, false);
  }

  /** A few schemas take turns under each set of options, so that caches hit, miss and evict. */
  private void forRandomData(Consumer<SchemaAndValue> check) {
    for (int round = 0; round < CONFIGURATIONS; round++) {
      configure(data.options());
      List<Schema> schemas = new ArrayList<>();
      for (int i = 0; i < 60; i++) {
        if (i % 4 == 0) {
          schemas.add(data.schema(3));
          check.accept(new SchemaAndValue(null, data.schemaless(3)));
        }
        Schema schema = schemas.get(random.nextInt(schemas.size()));
        check.accept(new SchemaAndValue(schema, data.value(schema)));
      }
    }
  }

  private static byte[] write(Converter converter, SchemaAndValue sample) {
    return converter.fromConnectData("t", sample.schema(), sample.value());
  }

  private byte[] assertSameBytes(SchemaAndValue sample) {
    byte[] expected = write(kafka, sample);
    assertThat(text(write(ours, sample))).isEqualTo(text(expected));
    return expected;
  }

  private void assertSameValue(byte[] message) {
    SchemaAndValue actual = ours.toConnectData("t", message);
    SchemaAndValue expected = kafka.toConnectData("t", message);
    if (actual.schema() == null && actual.value() != null) {
      // We keep numbers that Kafka's converter changes, so they must at least lead to its result.
      assertThat(expected.schema()).isNull();
      assertSameButForDigits(actual.value(), expected.value());
    } else {
      assertThat(comparable(actual)).as(() -> text(message)).isEqualTo(comparable(expected));
    }
  }

  private static void assertSameButForDigits(Object actual, Object expected) {
    if (actual instanceof Map<?, ?> map && expected instanceof Map<?, ?> other) {
      assertThat(map.keySet()).isEqualTo(other.keySet());
      map.forEach((key, item) -> assertSameButForDigits(item, other.get(key)));
    } else if (actual instanceof List<?> items && expected instanceof List<?> other) {
      assertThat(items).hasSameSizeAs(other);
      for (int i = 0; i < items.size(); i++) {
        assertSameButForDigits(items.get(i), other.get(i));
      }
    } else if (actual instanceof BigDecimal number) {
      Object cut = expected instanceof Long ? (Object) number.longValue() : number.doubleValue();
      assertThat(comparable(cut)).isEqualTo(comparable(expected));
    } else {
      assertThat(comparable(actual)).isEqualTo(comparable(expected));
    }
  }

  /** Kafka's converter also refuses a default for a required NULL, and a date written as 1e2. */
  private void assertSameValueUnlessKafkaIsStricter(byte[] message) {
    try {
      assertSameValue(message);
    } catch (DataException refusal) {
      assertThat(refusal.getMessage())
          .as(() -> refusal.getCause() + " in " + text(message))
          .containsPattern("null value for required|should be integ.* NUMBER");
    }
  }

  private byte[] damage(byte[] whole) {
    // Most of a message is its schema, so half of the damage is aimed at its end.
    int reach = random.nextBoolean() ? whole.length : Math.min(whole.length, 60);
    int at = whole.length - 1 - random.nextInt(reach);
    byte other =
        random.nextInt(5) == 0 ? (byte) random.nextInt() : SYNTAX[random.nextInt(SYNTAX.length)];
    ByteBuffer damaged = ByteBuffer.allocate(whole.length + 1).put(whole, 0, at);
    switch (random.nextInt(7)) {
      case 0, 1 -> damaged.put(other).put(whole, at, whole.length - at);
      case 2, 3 -> damaged.put(other).put(whole, at + 1, whole.length - at - 1);
      case 4, 5 -> damaged.put(whole, at + 1, whole.length - at - 1);
      default -> {}
    }
    return Arrays.copyOf(damaged.array(), damaged.position());
  }

  private static byte[] indentAndSort(byte[] message) {
    try {
      return JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(JSON.readTree(message));
    } catch (IOException malformed) {
      throw new AssertionError(malformed);
    }
  }

  private static String text(byte[] message) {
    return message == null ? null : new String(message, UTF_8);
  }

  /** Plain lists and maps, since Connect compares bytes in an array or a map by identity. */
  private static Object comparable(Object value) {
    if (value instanceof SchemaAndValue data) {
      return comparable(Arrays.asList(data.schema(), data.value()));
    } else if (value instanceof Schema schema) {
      List<Object> parts =
          new ArrayList<>(Arrays.asList(schema.type(), schema.isOptional(), schema.name()));
      parts.addAll(
          Arrays.asList(
              schema.version(), schema.doc(), schema.parameters(), schema.defaultValue()));
      switch (schema.type()) {
        case ARRAY -> parts.add(schema.valueSchema());
        case MAP -> parts.add(List.of(schema.keySchema(), schema.valueSchema()));
        case STRUCT -> schema.fields().forEach(f -> parts.add(List.of(f.name(), f.schema())));
        default -> {}
      }
      return comparable(parts);
    } else if (value instanceof Struct struct) {
      return struct.schema().fields().stream()
          .map(field -> comparable(struct.getWithoutDefault(field.name())))
          .toList();
    } else if (value instanceof List<?> items) {
      return items.stream().map(item -> comparable(item)).toList();
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new HashMap<>();
      map.forEach((key, item) -> copy.put(key, comparable(item)));
      return copy;
    } else if (value instanceof Double number) {
      // Adding zero drops the sign of -0.0, as Kafka's converter does.
      return number + 0.0;
    } else if (value instanceof Float number) {
      return number + 0.0f;
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }
}
