package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.Trait.HANDLES_NULLS;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Evaluator;
import io.rowsmith.type.Json;
import io.rowsmith.type.JsonValues;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Functions that write JSON. Only the type {@code json} is embedded: other text stays a string. */
final class JsonBuildingFunctions {
  static final List<Definition> ALL =
      List.of(
          function("json_object", of("key, value", VALUE).repeated())
              .returns(Type.JSON)
              .traits(HANDLES_NULLS)
              .describe(
                  "An object of alternating keys and values, each value written as to_json writes it. It also takes them as one array, or as an array of keys and one of values.")
              .example("json_object('id', 7, 'note', null)", "{\"id\":7,\"note\":null}")
              .example("json_object('tags', json_array('a'))", "{\"tags\":[\"a\"]}")
              .code(JsonBuildingFunctions::object),
          function("json_array", of("value", VALUE).repeated())
              .returns(Type.JSON)
              .traits(HANDLES_NULLS)
              .describe(
                  "An array of the values, nulls included, each written as to_json writes it.")
              .example("json_array(1.50, 'two', null, true)", "[1.50,\"two\",null,true]")
              .code(JsonBuildingFunctions::array),
          function("to_json", of("value", VALUE))
              .returns(Type.JSON)
              .describe(
                  "The value as JSON. Text becomes a string, unless its type is json. What JSON has no type for, such as a date, becomes its canonical text.")
              .example("to_json('say \"hi\"')", "\"say \\\"hi\\\"\"")
              .example("to_json(cast('[1, 2]' as json))", "[1,2]")
              .code(call -> call.map(Type.JSON, (Object value) -> toJson(value, call.type(0)))));

  private JsonBuildingFunctions() {}

  static String toJson(Object value, Type type) {
    return Json.limitedText(out -> JsonValues.write(out, value, type));
  }

  private static BoundExpression array(Call call) {
    Evaluator[] evaluators = call.evaluators();
    return new BoundExpression(
        Type.JSON,
        false,
        context ->
            Json.limitedText(
                out -> {
                  out.writeStartArray();
                  for (int i = 0; i < evaluators.length; i++) {
                    JsonValues.write(out, evaluators[i].evaluate(context), call.type(i));
                  }
                  out.writeEndArray();
                }));
  }

  private static BoundExpression object(Call call) {
    Kind first = call.size() == 0 ? Kind.NULL : call.type(0).kind();
    if (call.size() <= 2 && (first == Kind.ARRAY || first == Kind.ANY)) {
      return objectOfArrays(call);
    }
    if (call.size() % 2 != 0) {
      throw new BindFault(unpaired().getMessage());
    }
    Evaluator[] evaluators = call.evaluators();
    return new BoundExpression(
        Type.JSON,
        false,
        context -> object(evaluators.length, i -> evaluators[i].evaluate(context), call::type));
  }

  /** PostgreSQL's two forms. Without a schema, only the value tells them from a key and a value. */
  private static BoundExpression objectOfArrays(Call call) {
    Evaluator[] evaluators = call.evaluators();
    Type last = call.type(call.size() - 1);
    Type element = last.kind() == Kind.ARRAY ? last.element() : Type.ANY;
    return new BoundExpression(
        Type.JSON,
        call.anyNullable(),
        context -> {
          Object first = evaluators[0].evaluate(context);
          Object second = evaluators.length == 2 ? evaluators[1].evaluate(context) : null;
          if (!(first instanceof List<?> items)) {
            return first == null && (evaluators.length == 1 || call.type(0).kind() == Kind.ARRAY)
                ? null
                : object(evaluators.length, i -> i == 0 ? first : second, call::type);
          }
          if (evaluators.length == 1) {
            return object(items.size(), items::get, i -> element);
          }
          if (second == null) {
            return null;
          }
          if (!(second instanceof List<?> values) || values.size() != items.size()) {
            throw unpaired();
          }
          return object(
              2 * items.size(), i -> (i % 2 == 0 ? items : values).get(i / 2), i -> element);
        });
  }

  private static String object(
      int count, IntFunction<@Nullable Object> values, IntFunction<Type> types) {
    if (count % 2 != 0) {
      throw unpaired();
    }
    return Json.limitedText(
        out -> {
          out.writeStartObject();
          for (int i = 0; i < count; i += 2) {
            Object key = values.apply(i);
            if (key == null || key instanceof List || key instanceof Map) {
              throw new DataFault(
                  "a key of json_object is null, an array or an object. Give text, with coalesce if need be");
            }
            out.writeFieldName(Text.of(key));
            JsonValues.write(out, values.apply(i + 1), types.apply(i + 1));
          }
          out.writeEndObject();
        });
  }

  private static DataFault unpaired() {
    return new DataFault(
        "json_object needs a value for each key. Write json_object('a', 1, 'b', 2)");
  }
}
