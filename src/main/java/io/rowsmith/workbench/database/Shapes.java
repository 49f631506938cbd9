package io.rowsmith.workbench.database;

import static io.rowsmith.workbench.database.ColumnFormat.named;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.jspecify.annotations.Nullable;

/** The formats of geometric columns and vectors. Debezium writes shapes as well-known binary. */
final class Shapes {
  private static final int POINT = 1;
  private static final int LINE_STRING = 2;
  private static final int POLYGON = 3;
  private static final int HAS_SRID = 0x2000_0000;

  private Shapes() {}

  /** One of PostgreSQL's own geometric types. */
  static ColumnFormat ofPostgres(String type) {
    return switch (type) {
      case "point" -> format(Shapes::pointSchema, text -> point(numbers(text)));
      case "line" ->
          format(
              () -> floats("Line", "a", "b", "c"),
              text -> {
                List<Double> factors = numbers(text);
                return Map.of("a", factors.get(0), "b", factors.get(1), "c", factors.get(2));
              });
      case "circle" ->
          format(
              () ->
                  floats("Circle")
                      .field("center", pointSchema().build())
                      .field("radius", Schema.FLOAT64_SCHEMA),
              text ->
                  Map.of(
                      "center",
                      point(numbers(text).subList(0, 2)),
                      "radius",
                      numbers(text).get(2)));
      default -> format(() -> geometrySchema("Geometry"), text -> outline(type, text));
    };
  }

  /** PostGIS writes extended well-known binary in hexadecimal. */
  static ColumnFormat ofPostgis(String logicalName) {
    return format(
        () -> geometrySchema(logicalName),
        text -> {
          byte[] wkb = HexFormat.of().parseHex(text);
          ByteBuffer header = ordered(wkb);
          return (header.getInt(1) & HAS_SRID) == 0
              ? Map.of("wkb", wkb)
              : Map.of("wkb", wkb, "srid", (long) header.getInt(5));
        });
  }

  /** MySQL stores four bytes of reference system, and then well-known binary. */
  static ColumnFormat ofMySql(boolean isPoint) {
    return format(
            () -> isPoint ? pointSchema() : geometrySchema("Geometry"),
            text -> {
              byte[] stored = HexFormat.of().parseHex(text);
              byte[] wkb = Arrays.copyOfRange(stored, 4, stored.length);
              Map<String, Object> fields = new HashMap<>(Map.of("wkb", wkb));
              long srid = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN).getInt();
              if (srid != 0) {
                fields.put("srid", srid);
              }
              if (isPoint) {
                fields.put("x", ordered(wkb).getDouble(5));
                fields.put("y", ordered(wkb).getDouble(13));
              }
              return fields;
            })
        .selecting("hex(%s)");
  }

  /** A vector that is written as a list of numbers. */
  static ColumnFormat vector(boolean isDouble) {
    Schema element = isDouble ? Schema.FLOAT64_SCHEMA : Schema.FLOAT32_SCHEMA;
    return format(
        () ->
            named(
                SchemaBuilder.array(element), isDouble ? "data.DoubleVector" : "data.FloatVector"),
        text -> isDouble ? numbers(text) : numbers(text).stream().map(Double::floatValue).toList());
  }

  private static ColumnFormat format(
      Supplier<SchemaBuilder> schema, Function<String, @Nullable Object> parser) {
    return ColumnFormat.of(schema).parsing(parser);
  }

  private static SchemaBuilder floats(String name, String... fields) {
    SchemaBuilder struct = named(SchemaBuilder.struct(), "data.geometry." + name);
    Stream.of(fields).forEach(field -> struct.field(field, Schema.FLOAT64_SCHEMA));
    return struct;
  }

  private static SchemaBuilder pointSchema() {
    return floats("Point", "x", "y")
        .field("wkb", Schema.OPTIONAL_BYTES_SCHEMA)
        .field("srid", Schema.OPTIONAL_INT32_SCHEMA);
  }

  private static SchemaBuilder geometrySchema(String name) {
    return SchemaBuilder.struct()
        .name("io.debezium.data.geometry." + name)
        .version(2)
        .field("wkb", Schema.BYTES_SCHEMA)
        .field("srid", Schema.OPTIONAL_INT32_SCHEMA)
        .field(
            "extensions",
            SchemaBuilder.map(Schema.STRING_SCHEMA, Schema.STRING_SCHEMA).optional().build());
  }

  private static List<Double> numbers(String text) {
    return Stream.of(text.split("[\\[\\](){}<>,]+"))
        .filter(part -> !part.isEmpty())
        .map(Double::valueOf)
        .toList();
  }

  private static Map<String, Object> point(List<Double> place) {
    return Map.of("x", place.get(0), "y", place.get(1), "wkb", wkb(place, POINT));
  }

  private static Map<String, Object> outline(String type, String text) {
    List<Double> given = numbers(text);
    List<Double> corners =
        new ArrayList<>(
            type.equals("box")
                ? Stream.of(0, 1, 0, 3, 2, 3, 2, 1).map(given::get).toList()
                : given);
    boolean isArea = type.equals("box") || type.equals("polygon");
    if (isArea
        && !corners.subList(corners.size() - 2, corners.size()).equals(given.subList(0, 2))) {
      corners.addAll(given.subList(0, 2));
    }
    Map<String, String> extensions = new LinkedHashMap<>(Map.of("type", type));
    if (type.equals("path")) {
      extensions.put("closed", String.valueOf(text.startsWith("(")));
    }
    int count = corners.size() / 2;
    return Map.of(
        "wkb",
        isArea ? wkb(corners, POLYGON, 1, count) : wkb(corners, LINE_STRING, count),
        "extensions",
        extensions);
  }

  private static byte[] wkb(List<Double> coordinates, int... header) {
    ByteBuffer bytes = ByteBuffer.allocate(1 + 4 * header.length + 8 * coordinates.size());
    bytes.order(ByteOrder.LITTLE_ENDIAN).put((byte) 1);
    Arrays.stream(header).forEach(bytes::putInt);
    coordinates.forEach(bytes::putDouble);
    return bytes.array();
  }

  private static ByteBuffer ordered(byte[] wkb) {
    return ByteBuffer.wrap(wkb).order(wkb[0] == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
  }
}
