package io.rowsmith.connect.copies;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.connect.schema.SchemalessStorage;
import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.Casts;
import io.rowsmith.type.DeclaredType;
import io.rowsmith.type.Json;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Text;
import io.rowsmith.type.TimeOfDay;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Values;
import org.apache.kafka.connect.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * A key as a sink's header converter leaves it: a Map or JSON text, without its types. It goes out
 * in the form that it came in.
 */
record WrittenKey(Header header, Map<?, ?> parts) {
  private static final long MILLIS_PER_DAY = 86_400_000L;
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\\"])");
  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]{2,}={0,2}");

  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT);

  /** The schema that the default header converter gives a map whose values differ in type. */
  private static final Schema MIXED_MAP =
      new ConnectSchema(
          Schema.Type.MAP, false, null, null, null, null, null, null, Schema.STRING_SCHEMA, null);

  /** A map that an earlier Rowsmith transform left, whose values need no repair. */
  private static final class Restored extends LinkedHashMap<String, @Nullable Object> {
    private static final long serialVersionUID = 1L;
  }

  /** Null if the header holds no object. */
  static @Nullable WrittenKey of(Header header) {
    Object value =
        header.value() instanceof byte[] bytes ? new String(bytes, UTF_8) : header.value();
    if (!((value instanceof String text && Json.isValid(text) ? Json.parse(text) : value)
        instanceof Map<?, ?> map)) {
      return null;
    }
    boolean wrapped = map.size() == 2 && map.containsKey("schema");
    return new WrittenKey(
        header, wrapped && map.get("payload") instanceof Map<?, ?> payload ? payload : map);
  }

  List<String> names() {
    return Containers.names(parts);
  }

  /** Only the default converter gives a Map with a schema, which it guesses from the text. */
  private boolean isGuessed() {
    return header.value() instanceof Map && header.schema() != null;
  }

  /** The stored key, as a Struct or else a Map. Throws a {@link DataFault} unless it is exact. */
  Object restore(@Nullable Schema struct) {
    if (struct != null) {
      return restoreFields(struct, parts);
    }
    // Beside a date, the default converter turns numbers into dates too, and nothing tells which.
    if (isGuessed()
        && !(parts instanceof Restored)
        && parts.values().stream().filter(Date.class::isInstance).count() > 1) {
      throw mismatch();
    }
    Map<String, @Nullable Object> key = new LinkedHashMap<>();
    parts.forEach(
        (name, part) -> key.put(String.valueOf(name), part == null ? null : json(repaired(part))));
    return key;
  }

  private Struct restoreFields(Schema schema, Map<?, ?> written) {
    Struct struct = new Struct(schema);
    for (Field field : schema.fields()) {
      Object part = written.get(field.name());
      if (part == null && !field.schema().isOptional()) {
        throw mismatch();
      }
      struct.put(field, part == null ? null : restorePart(field.schema(), part));
    }
    return struct;
  }

  private Object restorePart(Schema schema, Object written) {
    if (schema.type() == Schema.Type.STRUCT && written instanceof Map<?, ?> map) {
      return restoreFields(schema, map);
    }
    Storage storage = new SchemaStorage(schema);
    Type type = storage.type();
    if (!type.members().isEmpty() || losesDigits(written, type)) {
      throw mismatch();
    }
    if (schema.type() == Schema.Type.STRING) {
      return Text.of(json(repaired(written)));
    }
    Object value =
        SchemalessStorage.FORMAT.decode(type.kind() == Kind.DATE ? repaired(written) : written);
    if (type.kind() == Kind.TIME && value instanceof OffsetDateTime time) {
      value = new TimeOfDay(time.toLocalTime().toNanoOfDay(), null);
    } else if (type.kind() == Kind.DECIMAL && !type.hasVariableScale()) {
      value = decimal(value, type.scale());
    }
    return storage.encode(
        type.isTemporal() ? DeclaredType.of(type).reader().apply(value) : Casts.exact(value, type));
  }

  /** The default converter reads fractions as floats, and writes dates up to 1970 as times. */
  private boolean losesDigits(Object written, Type type) {
    if (written instanceof Float single) {
      return type.kind() == Kind.FLOAT64
          || (type.kind() == Kind.DECIMAL && Math.ulp(single) >= Math.pow(10, -type.scale()));
    }
    return written instanceof Date date
        && type.hasDate()
        && date.getTime() < MILLIS_PER_DAY
        && !(parts instanceof Restored);
  }

  private static Object decimal(Object written, int scale) {
    if (written instanceof Float single) {
      return new BigDecimal(single.doubleValue()).setScale(scale, RoundingMode.HALF_EVEN);
    }
    return written instanceof String text
            && text.length() % 4 == 0
            && BASE64.matcher(text).matches()
        ? new BigDecimal(new BigInteger((byte[]) Casts.exact(text, Type.BYTES)), scale)
        : written;
  }

  /**
   * Text as it was before the default converter read it. On every supported worker, that converter
   * leaves escapes in text, and reads what looks like a date in the worker's own time zone.
   */
  private Object repaired(Object written) {
    if (!isGuessed() || parts instanceof Restored) {
      return written;
    }
    if (written instanceof Date date) {
      LocalDateTime clock = LocalDateTime.ofInstant(date.toInstant(), ZoneId.systemDefault());
      String text = TIMESTAMP.format(clock);
      return clock.toLocalTime().equals(LocalTime.MIDNIGHT)
          ? text.substring(0, text.indexOf('T'))
          : clock.toLocalDate().equals(LocalDate.EPOCH)
              ? text.substring(text.indexOf('T') + 1)
              : text;
    }
    return written instanceof String text ? ESCAPE.matcher(text).replaceAll("$1") : written;
  }

  /** The header with another stored key. */
  Header with(Object key) {
    Map<?, ?> map = key instanceof Struct struct ? write(struct) : (Map<?, ?>) key;
    if (!(header.value() instanceof Map)) {
      String text = Json.write(map);
      return header.with(
          header.schema(), header.value() instanceof String ? text : text.getBytes(UTF_8));
    }
    Restored restored = new Restored();
    map.forEach((name, part) -> restored.put(String.valueOf(name), part));
    // A header that came with a schema needs one still: Debezium's JDBC sink fails without it.
    Schema inferred = isGuessed() ? Values.inferSchema(restored) : null;
    return header.with(isGuessed() && inferred == null ? MIXED_MAP : inferred, restored);
  }

  private Map<String, @Nullable Object> write(Struct struct) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (Field field : struct.schema().fields()) {
      Object stored = struct.getWithoutDefault(field.name());
      map.put(field.name(), stored == null ? null : write(field.schema(), stored));
    }
    return map;
  }

  /** The default converter takes stored values. Anywhere else they are as JsonConverter's. */
  private Object write(Schema schema, Object stored) {
    if (stored instanceof Struct struct) {
      return write(struct);
    }
    if (isGuessed()) {
      return stored;
    }
    if (stored instanceof Date date) {
      return org.apache.kafka.connect.data.Date.LOGICAL_NAME.equals(schema.name())
          ? date.getTime() / MILLIS_PER_DAY
          : date.getTime();
    }
    return json(
        stored instanceof BigDecimal decimal ? decimal.unscaledValue().toByteArray() : stored);
  }

  private static Object json(Object stored) {
    return SchemalessStorage.FORMAT.encode(SchemalessStorage.FORMAT.decode(stored));
  }

  private static DataFault mismatch() {
    return new DataFault("the header does not match the key");
  }
}
