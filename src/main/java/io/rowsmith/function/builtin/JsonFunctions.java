package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.compiled;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Context;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.function.jsonpath.JsonPath;
import io.rowsmith.type.Json;
import io.rowsmith.type.Json.Spelled;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions that read a document: JSON text, or a struct, map or array. */
final class JsonFunctions {
  private static final Type KEYS = Type.array(Type.STRING);
  private static final Parameter DOCUMENT = of("json", VALUE);
  private static final Parameter PATH = compiled("path", JsonPath::parse);
  private static final Parameter REMOVED = compiled("path", JsonFunctions::belowRoot);

  static final List<Definition> ALL =
      List.of(
          function("json_extract", DOCUMENT, PATH)
              .returns(Type.STRING)
              .describe(
                  "The first match of an RFC 9535 path as text: a string unquoted, a number as it was spelled, an object or array as JSON, and null if it is absent or JSON's null. The document is JSON text, a struct, a map or an array.")
              .example("json_extract('{\"plan\": \"growth\"}', '$.plan')", "growth")
              .example("json_extract('{\"prices\": [1.50, 2e3]}', '$.prices[0]')", "1.50")
              .example("json_extract('{\"plan\": null}', '$.plan')", null)
              .code(call -> documented(call).mapOrNull(Type.STRING, JsonFunctions::extract)),
          function("json_query", DOCUMENT, PATH)
              .returns(Type.JSON)
              .describe("All matches of the path, as a JSON array.")
              .example("json_query('[{\"id\": 1}, {\"id\": 2}]', '$[*].id')", "[1,2]")
              .example("json_query('[5, 50, 500]', '$[?@ > 10]')", "[50,500]")
              .example("json_query('{}', '$..id')", "[]")
              .code(call -> documented(call).map(Type.JSON, JsonFunctions::query)),
          function("json_exists", DOCUMENT, PATH)
              .returns(Type.BOOLEAN)
              .describe("Whether the path has a match, even one that is JSON's null.")
              .example("json_exists('{\"plan\": null}', '$.plan')", "true")
              .example("json_exists('{\"plan\": null}', '$.seats')", "false")
              .code(call -> documented(call).mapAll(Type.BOOLEAN, JsonFunctions::exists)),
          function("json_valid", DOCUMENT)
              .returns(Type.BOOLEAN)
              .describe(
                  "Whether the text is one JSON value. To the other JSON functions, text that is not is a data error.")
              .example("json_valid('[1, 2]')", "true")
              .example("json_valid('{plan: 1}')", "false")
              .code(call -> documented(call).map(Type.BOOLEAN, Json::isValid)),
          function("json_type", DOCUMENT, PATH.orElse("$"))
              .returns(Type.STRING)
              .describe(
                  "The type of the document or of the path's first match: 'object', 'array', 'string', 'number', 'boolean' or 'null'. It is null if there is no match.")
              .example("json_type('[]')", "array")
              .example("json_type('{\"seats\": 5}', '$.seats')", "number")
              .code(inspect(Type.STRING, JsonFunctions::typeName)),
          function("json_length", DOCUMENT, PATH.orElse("$"))
              .returns(Type.INT32)
              .describe(
                  "The number of elements or members in the document or in the path's first match, or null if that is no array or object.")
              .example("json_length('{\"tags\": [1, 2, 3]}', '$.tags')", "3")
              .example("json_length('5')", null)
              .code(inspect(Type.INT32, JsonFunctions::length)),
          function("json_keys", DOCUMENT, PATH.orElse("$"))
              .returns(KEYS)
              .describe(
                  "The names of the members of the document or of the path's first match, in order, or null if that is no object.")
              .example("json_keys('{\"plan\": 1, \"add-ons\": 2}')", "[\"plan\",\"add-ons\"]")
              .code(inspect(KEYS, JsonFunctions::keys)),
          function("json_remove", DOCUMENT, REMOVED, REMOVED.repeated())
              .returns(Type.JSON)
              .describe(
                  "The document without the matches of any of the paths. All paths read the document as it was given.")
              .example(
                  "json_remove('{\"id\": 1, \"owner\": {\"ssn\": 2}}', '$..ssn')",
                  "{\"id\":1,\"owner\":{}}")
              .example("json_remove('[10, 20, 30]', '$[0]', '$[1]')", "[30]")
              .code(
                  call -> documented(call).mapAll(Type.JSON, (values, context) -> remove(values))));

  private JsonFunctions() {}

  /** The call with JSON text as its first argument. */
  private static Call documented(Call call) {
    Type type = call.type(0);
    if (type.isText()) {
      return call;
    }
    if (!List.of(Kind.ANY, Kind.STRUCT, Kind.MAP, Kind.ARRAY).contains(type.kind())) {
      throw new BindFault(
          call.name()
              + " needs JSON text, a struct, a map or an array, not "
              + type
              + ". Name another column, or use to_json");
    }
    List<BoundExpression> arguments = new ArrayList<>(call.arguments());
    arguments.set(
        0,
        call.argument(0)
            .map(
                Type.JSON,
                value ->
                    value instanceof String ? value : JsonBuildingFunctions.toJson(value, type)));
    return call.with(arguments);
  }

  private static @Nullable String extract(Object[] values, Context context) {
    return ((JsonPath) values[1]).text((String) values[0], context::json);
  }

  private static boolean exists(Object[] values, Context context) {
    return ((JsonPath) values[1]).exists((String) values[0], context::json);
  }

  private static String query(String json, JsonPath path) {
    return Json.write(path.all(json));
  }

  private static Definition.Code inspect(Type result, Function<Object, @Nullable Object> property) {
    Call.General code =
        (values, context) -> {
          Object value = ((JsonPath) values[1]).first((String) values[0], context::json);
          return value == null ? null : property.apply(value);
        };
    return call -> documented(call).mapOrNull(result, code);
  }

  private static @Nullable Object keys(Object value) {
    return value instanceof Map<?, ?> object ? List.copyOf(object.keySet()) : null;
  }

  private static @Nullable Object length(Object value) {
    if (value instanceof Map<?, ?> object) {
      return (long) object.size();
    }
    return value instanceof List<?> array ? Long.valueOf(array.size()) : null;
  }

  private static JsonPath belowRoot(String text) {
    JsonPath path = JsonPath.parse(text);
    if (path.isRoot()) {
      throw new ConfigFault("json_remove cannot remove the whole document. Name a part of it");
    }
    return path;
  }

  private static String remove(Object[] values) {
    return JsonPath.remove(
        (String) values[0], Arrays.stream(values).skip(1).map(JsonPath.class::cast).toList());
  }

  private static String typeName(Object value) {
    if (value instanceof Spelled) {
      return value.equals(Spelled.NULL) ? "null" : "number";
    }
    return value instanceof Map
        ? "object"
        : value instanceof List ? "array" : value instanceof String ? "string" : "boolean";
  }
}
