package io.rowsmith.editor;

import io.rowsmith.document.Document;
import io.rowsmith.function.Op;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members of a request's JSON object. A missing or misshapen one is a {@link ConfigFault}. */
record Arguments(Document object) {
  String text(String name) {
    return object.required(name).text();
  }

  @Nullable String textOrNull(String name) {
    Document value = object.member(name);
    return value == null ? null : value.textOrNull();
  }

  /** Text that was copied from a file, without any byte order mark. */
  String pasted(String name) {
    return text(name).replaceFirst("^\uFEFF", "");
  }

  /** A count or an index. */
  int number(String name, int fallback) {
    String text = textOrNull(name);
    return text == null || text.startsWith("-") ? fallback : number(object.required(name));
  }

  private static int number(Document value) {
    if (!value.text().matches("\\d{1,9}")) {
      throw value.fault("expected a whole number");
    }
    return Integer.parseInt(value.text());
  }

  List<Document> list(String name) {
    Document value = object.member(name);
    return value == null ? List.of() : value.items();
  }

  Map<String, @Nullable String> texts(String name) {
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    Optional.ofNullable(object.member(name))
        .ifPresent(
            given -> given.entries().forEach((key, value) -> texts.put(key, value.textOrNull())));
    return texts;
  }

  List<Object> path() {
    return object.required("path").items().stream()
        .<Object>map(step -> step.value() instanceof String key ? key : number(step))
        .toList();
  }

  @Nullable Object value() {
    Document value = object.member("value");
    return value == null ? null : value.editable();
  }

  /** The operation that {@code as} names, or null if there is none. */
  @Nullable Op op() {
    String word = textOrNull("as");
    return word == null
        ? null
        : Stream.of(Op.CREATE, Op.UPDATE, Op.DELETE)
            .filter(op -> op.word().equals(word))
            .findFirst()
            .orElseThrow(() -> object.required("as").fault("expected create, update or delete"));
  }
}
