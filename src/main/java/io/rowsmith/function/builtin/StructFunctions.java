package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.ArgumentKind.VALUE;
import static io.rowsmith.function.Definition.Trait.HANDLES_NULLS;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;
import static java.util.Objects.requireNonNull;

import io.rowsmith.error.BindFault;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Evaluator;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Limits;
import io.rowsmith.type.NestedCasts;
import io.rowsmith.type.Type;
import io.rowsmith.type.TypeNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Functions that build typed, nested values. */
final class StructFunctions {
  private static final int MOST_FIELDS = 10_000;

  static final List<Definition> ALL =
      List.of(
          function(
                  "from_json",
                  of("text", TEXT),
                  Parameter.compiled("type", TypeNames::parse).literal())
              .returns("that type")
              .describe(
                  "The JSON as a value of a type, such as an array, a map or a struct. An absent key and JSON's null are NULL. A value that does not fit exactly, or a key that the struct lacks, is a data error.")
              .example("from_json('[\"1\", 2]', 'array<int32>')", "[1,2]")
              .example(
                  "from_json('{\"w\": 3}', 'struct<w:int32,note:string>')",
                  "{\"w\":3,\"note\":null}")
              .example("from_json('null', 'map<string>')", null)
              .code(StructFunctions::fromJson),
          function(
                  "struct",
                  of("name", TEXT).literal(),
                  of("value", VALUE),
                  of("name, value", VALUE).repeated())
              .returns("struct")
              .traits(HANDLES_NULLS)
              .describe(
                  "A struct of alternating names and values. Each name is a literal, and each field keeps the type of its value.")
              .example("struct('lat', 59.9)", "{\"lat\":59.9}")
              .example("struct('note', null)", "{\"note\":null}")
              .code(StructFunctions::struct));

  private StructFunctions() {}

  private static BoundExpression fromJson(Call call) {
    Type type = (Type) requireNonNull(call.argument(1).constantValue());
    Evaluator text = call.argument(0).evaluator();
    return new BoundExpression(
        type,
        true,
        context ->
            text.evaluate(context) instanceof String json
                ? NestedCasts.fromJson(json, type)
                : null);
  }

  private static BoundExpression struct(Call call) {
    if (call.size() % 2 != 0) {
      throw new BindFault(
          "struct needs a value for each name. Write struct('lat', lat, 'lon', lon)");
    }
    List<Type.Member> members = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (int i = 0; i < call.size(); i += 2) {
      if (!(call.argument(i).constantValue() instanceof String name) || name.isEmpty()) {
        throw new BindFault("struct needs a name in single quotes before each value");
      }
      if (!names.add(name)) {
        throw new BindFault("struct is given the name '" + name + "' twice. Keep one");
      }
      members.add(new Type.Member(name, stored(call.type(i + 1))));
    }
    Type type = Type.struct(members);
    countFields(type, 0, 1);
    Evaluator[] evaluators = call.evaluators();
    return new BoundExpression(
        type,
        false,
        context -> {
          Map<String, @Nullable Object> fields = new LinkedHashMap<>();
          for (int i = 0; i < members.size(); i++) {
            fields.put(members.get(i).name(), evaluators[2 * i + 1].evaluate(context));
          }
          return fields;
        });
  }

  /** A field of nothing but nulls still needs a type. */
  private static Type stored(Type type) {
    return type.kind() == Kind.ARRAY
        ? Type.array(stored(type.element()))
        : type.kind() == Kind.NULL ? Type.STRING : type;
  }

  /** Structs of structs could otherwise double the schema with each assignment. */
  private static int countFields(Type type, int counted, int depth) {
    if (counted > MOST_FIELDS || depth > Limits.DEPTH / 2) {
      throw new BindFault(
          "a struct may have at most "
              + MOST_FIELDS
              + " fields in all, and "
              + Limits.DEPTH / 2
              + " levels");
    }
    int count = counted;
    for (Type.Member member : type.members()) {
      count = countFields(member.type(), count + 1, depth + 1);
    }
    return count;
  }
}
