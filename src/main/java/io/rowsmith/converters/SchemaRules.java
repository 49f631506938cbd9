package io.rowsmith.converters;

import java.util.Map;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** What a schema means in JSON, where writing and reading must agree. */
final class SchemaRules {
  static final long MILLIS_PER_DAY = 86_400_000;

  private SchemaRules() {}

  static String typeName(Schema.Type type) {
    return switch (type) {
      case FLOAT32 -> "float";
      case FLOAT64 -> "double";
      default -> type.getName();
    };
  }

  /** The value for a NULL. A required field cannot hold NULL, so it always takes its default. */
  static @Nullable Object forNull(Schema schema, boolean replaceNulls) {
    if (schema.isOptional()) {
      return replaceNulls ? schema.defaultValue() : null;
    }
    if (schema.defaultValue() == null) {
      throw new ConversionFault("is missing or NULL, but its schema requires a value");
    }
    return schema.defaultValue();
  }

  static int scale(Schema decimal) {
    Map<String, String> parameters = decimal.parameters();
    try {
      return Integer.parseInt(
          parameters == null ? "" : parameters.getOrDefault(Decimal.SCALE_FIELD, ""));
    } catch (NumberFormatException noScale) {
      throw new ConversionFault("is a decimal whose schema has no whole number as its scale");
    }
  }
}
