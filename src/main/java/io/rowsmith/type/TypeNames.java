package io.rowsmith.type;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the names that users give types. */
public final class TypeNames {
  private static final Pattern DECIMAL =
      Pattern.compile("(?:decimal|numeric)\\((\\d{1,4})(?:,(\\d{1,4}))?\\)");
  private static final int MAX_PRECISION = 1000;
  private static final Map<String, Type> NAMES = new HashMap<>();
  private static final Map<String, Type> FAMILIES =
      Map.of(
          "array",
          Type.array(Type.ANY),
          "map",
          Type.map(Type.ANY, Type.ANY),
          "struct",
          Type.struct(List.of()));

  static {
    name(Type.BOOLEAN, "boolean", "bool");
    name(Type.INT8, "int8");
    name(Type.INT16, "int16", "smallint");
    name(Type.INT32, "int32", "int", "integer");
    name(Type.INT64, "int64", "bigint");
    name(Type.FLOAT32, "float32", "real");
    name(Type.FLOAT64, "float64", "double", "double precision");
    name(Type.NUMERIC, "decimal", "numeric");
    name(Type.STRING, "string", "utf8", "text", "varchar", "character varying");
    name(Type.JSON, "json", "jsonb");
    name(Type.BYTES, "bytes", "bytea");
    name(Type.BITS, "bits");
    name(Type.DATE, "date");
    name(Type.TIME, "time", "time[ms]");
    name(Type.TIME_MICROS, "time[us]");
    name(Type.TIME_NANOS, "time[ns]");
    name(Type.TIMETZ, "timetz");
    name(Type.TIMESTAMP, "timestamp", "timestamp[ms]");
    name(Type.LOCAL_MICROS, "timestamp[us]");
    name(Type.LOCAL_NANOS, "timestamp[ns]");
    name(Type.TIMESTAMPTZ, "timestamptz", "timestamp with time zone");
  }

  private TypeNames() {}

  private static void name(Type type, String... names) {
    for (String name : names) {
      NAMES.put(name, type);
    }
  }

  /** One name for each type that holds no other, with an example of a decimal's size. */
  public static List<String> suggestions() {
    return Stream.concat(NAMES.values().stream(), Stream.of(Type.decimal(18, 2)))
        .map(Type::toString)
        .distinct()
        .sorted()
        .toList();
  }

  /** The type of that name, in any letter case, or null if there is none. */
  public static @Nullable Type find(String text) {
    if (text.indexOf('<') >= 0) {
      return NestedTypeParser.parse(text);
    }
    String name = normalize(text);
    Matcher decimal = DECIMAL.matcher(name);
    if (!decimal.matches()) {
      return NAMES.get(name);
    }
    int precision = Integer.parseInt(decimal.group(1));
    int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
    if (precision < 1 || precision > MAX_PRECISION || scale > precision) {
      throw new ConfigFault(
          "'"
              + text
              + "' needs a precision from 1 to "
              + MAX_PRECISION
              + " and a scale no larger, as in decimal(18,2)");
    }
    return Type.decimal(precision, scale);
  }

  /** The type of that name, or a {@link ConfigFault} with the nearest name. */
  public static Type parse(String text) {
    Type type = find(text);
    if (type != null) {
      return type;
    }
    String name = normalize(text);
    if (FAMILIES.containsKey(name)) {
      throw new ConfigFault(
          "'"
              + text
              + "' needs to say what it holds, as in array<string>, map<int64> or struct<w:int32>");
    }
    if (name.equals("timestamp[s]") || name.startsWith("base64_decimal")) {
      throw new ConfigFault(
          "'"
              + text
              + "' describes input, so it belongs in column.types. A result can be a timestamp or a decimal(p,s)");
    }
    throw new ConfigFault(
        "'" + text + "' is not a type." + Suggestions.didYouMean(name, NAMES.keySet()));
  }

  /**
   * As {@link #parse}, but {@code array}, {@code map} and {@code struct} stand for any such type.
   */
  public static Type family(String text) {
    Type family = FAMILIES.get(normalize(text));
    return family != null ? family : parse(text);
  }

  /** The whole name, with a struct's fields, which {@link #family} reads back. */
  public static String spell(Type type) {
    if (FAMILIES.containsValue(type)) {
      return type.kind().name().toLowerCase(Locale.ROOT);
    }
    return switch (type.kind()) {
      case ARRAY -> "array<" + spell(type.element()) + ">";
      case MAP -> "map<" + spell(type.element()) + ">";
      case STRUCT ->
          type.members().stream()
              .map(TypeNames::spell)
              .collect(Collectors.joining(",", "struct<", ">"));
      default -> type.toString();
    };
  }

  private static String spell(Type.Member field) {
    String name = field.name();
    return (name.matches("\\w+") ? name : "`" + name.replace("`", "``") + "`")
        + ":"
        + spell(field.type());
  }

  static String normalize(String text) {
    return text.strip()
        .replaceAll("\\s++", " ")
        .replaceAll(" ?([(),\\[\\]]) ?", "$1")
        .toLowerCase(Locale.ROOT);
  }
}
