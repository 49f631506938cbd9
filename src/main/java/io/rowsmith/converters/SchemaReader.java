package io.rowsmith.converters;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.SchemaBuilderException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a schema from its JSON. As in Kafka's converter, unknown properties are skipped, and so is
 * a name, version or doc of the wrong type.
 */
final class SchemaReader {
  private static final JsonStreams STREAMS = new JsonStreams(JsonStreams.DEPTH);
  private static final ObjectMapper TREES =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();
  private static final List<String> TYPE_NAMES =
      Arrays.stream(Schema.Type.values()).map(SchemaRules::typeName).toList();
  private static final List<String> LOGICAL_NAMES =
      List.of(Decimal.LOGICAL_NAME, Date.LOGICAL_NAME, Time.LOGICAL_NAME, Timestamp.LOGICAL_NAME);

  private final boolean replaceNulls;

  SchemaReader(boolean replaceNulls) {
    this.replaceNulls = replaceNulls;
  }

  /** Gives null for JSON's null, which stands for data without a schema. */
  @Nullable Schema read(ByteRange json) {
    return STREAMS.<@Nullable Schema>read(
        "schema",
        json,
        parser -> {
          JsonNode tree = TREES.readTree(parser);
          return tree == null || tree.isNull() ? null : schema(tree);
        });
  }

  private Schema schema(JsonNode json) throws IOException {
    SchemaBuilder schema = builder(json);
    if (json.path("optional").booleanValue()) {
      schema.optional();
    }
    schema.name(json.path("name").textValue()).doc(json.path("doc").textValue());
    if (!schema.type().isPrimitive() && LOGICAL_NAMES.contains(json.path("name").asText())) {
      throw new ConversionFault("has the name of a logical type that its type cannot hold");
    }
    if (json.path("version").isInt()) {
      schema.version(json.path("version").intValue());
    }
    for (Map.Entry<String, JsonNode> parameter : json.path("parameters").properties()) {
      if (!parameter.getValue().isTextual()) {
        throw new ConversionFault("has a parameter that is not a string");
      }
      schema.parameter(parameter.getKey(), parameter.getValue().textValue());
    }
    if (json.has("default")) {
      try (JsonParser value = json.path("default").traverse()) {
        value.nextToken();
        schema.defaultValue(ValueReader.of(schema.build(), replaceNulls).read(value));
      } catch (ConversionFault fault) {
        throw fault.within("'s default");
      } catch (SchemaBuilderException refused) {
        throw new ConversionFault("has a default that Connect does not allow for its type");
      }
    }
    return schema.build();
  }

  private SchemaBuilder builder(JsonNode json) throws IOException {
    int index = TYPE_NAMES.indexOf(json.path("type").asText());
    if (index < 0) {
      throw new ConversionFault("needs a \"type\", one of " + String.join(", ", TYPE_NAMES));
    }
    Schema.Type type = Schema.Type.values()[index];
    return switch (type) {
      case ARRAY -> SchemaBuilder.array(part(json.path("items"), "items"));
      case MAP ->
          SchemaBuilder.map(part(json.path("keys"), "keys"), part(json.path("values"), "values"));
      case STRUCT -> struct(json.path("fields"));
      default -> SchemaBuilder.type(type);
    };
  }

  private SchemaBuilder struct(JsonNode fields) throws IOException {
    if (!fields.isArray()) {
      throw new ConversionFault("needs an array of \"fields\"");
    }
    SchemaBuilder struct = SchemaBuilder.struct();
    for (JsonNode field : fields) {
      String name = field.path("field").textValue();
      if (name == null || name.isEmpty() || struct.field(name) != null) {
        throw new ConversionFault("needs a different name, in \"field\", for each of its fields");
      }
      struct.field(name, part(field, name));
    }
    return struct;
  }

  private Schema part(JsonNode json, String name) throws IOException {
    try {
      return schema(json);
    } catch (ConversionFault fault) {
      throw fault.within("." + name);
    }
  }
}
