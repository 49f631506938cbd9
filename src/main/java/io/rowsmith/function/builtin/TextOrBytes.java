package io.rowsmith.function.builtin;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.ArgumentKind;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;

/** A first argument that may be text or bytes, and nothing else. */
final class TextOrBytes {
  static final Parameter PARAMETER = Parameter.of("value", ArgumentKind.VALUE);

  private TextOrBytes() {}

  static Definition.Code map(Type result, Call.Unary<String> ofText, Call.Unary<byte[]> ofBytes) {
    return call -> {
      Type type = call.type(0);
      if (!type.isText() && type.kind() != Kind.BYTES && type.kind() != Kind.ANY) {
        throw new BindFault(refusal(call, type));
      }
      return call.map(
          result,
          (Object value) -> {
            if (value instanceof String text) {
              return ofText.apply(text);
            }
            if (value instanceof byte[] bytes) {
              return ofBytes.apply(bytes);
            }
            throw new DataFault(refusal(call, Types.of(value)));
          });
    };
  }

  private static String refusal(Call call, Type type) {
    return call.name() + " needs text or bytes, not " + type + ". Cast it to string first";
  }
}
