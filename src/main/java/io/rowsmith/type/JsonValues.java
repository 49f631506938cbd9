package io.rowsmith.type;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands values to a JSON generator. What JSON has no type for is written as canonical text. */
public final class JsonValues {
  private JsonValues() {}

  /** Where the type says that text is JSON, at any depth, that text is embedded and not quoted. */
  public static void write(JsonGenerator out, @Nullable Object value, Type type)
      throws IOException {
    // Kept short, so that the compiler inlines it into the loop over an array.
    if (!(value instanceof String text)) {
      writeOther(out, value, type);
    } else if (type.kind() == Kind.JSON) {
      embed(text, out);
    } else {
      out.writeString(text);
    }
  }

  private static void writeOther(JsonGenerator out, @Nullable Object value, Type type)
      throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (value instanceof Json.Spelled spelled) {
      // JSON and YAML write this text as it is, so it serves for true, false and null too.
      out.writeNumber(spelled.text());
    } else if (value instanceof Number number && Numbers.isFinite(number)) {
      out.writeNumber(Text.of(number));
    } else if (value instanceof List<?> items) {
      out.writeStartArray();
      Limits.checkDepth(out.getOutputContext().getNestingDepth());
      Type element = type.kind() == Kind.ARRAY ? type.element() : Type.ANY;
      for (Object item : items) {
        write(out, item, element);
      }
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      Limits.checkDepth(out.getOutputContext().getNestingDepth());
      writeMembers(out, map, type);
      out.writeEndObject();
    } else {
      out.writeString(Text.of(value));
    }
  }

  private static void writeMembers(JsonGenerator out, Map<?, ?> map, Type type) throws IOException {
    if (type.kind() == Kind.STRUCT) {
      for (Type.Member member : type.members()) {
        out.writeFieldName(member.name());
        write(out, map.get(member.name()), member.type());
      }
      return;
    }
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      out.writeFieldName(Text.ofKey(entry.getKey()));
      write(out, entry.getValue(), type.kind() == Kind.MAP ? type.element() : Type.ANY);
    }
  }

  private static void embed(String json, JsonGenerator out) {
    Json.stream(
        json,
        parser -> {
          copy(parser, out);
          return out;
        });
  }

  /** Copies the value that the parser stands on, with every number spelled as it was. */
  public static void copy(JsonParser parser, JsonGenerator out) throws IOException {
    int depth = 0;
    do {
      JsonToken token = parser.currentToken();
      if (token.isNumeric()) {
        out.writeNumber(parser.getText());
      } else {
        out.copyCurrentEvent(parser);
      }
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
    } while (depth > 0 && parser.nextToken() != null);
  }
}
