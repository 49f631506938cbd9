package io.rowsmith.workbench.suite;

import io.rowsmith.document.Document;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One named input with what is expected of it. */
public record TestCase(
    String name,
    @Nullable CaseCategory category,
    int line,
    CaseInput input,
    Expectation expectation) {
  private static final List<String> KEYS =
      Stream.concat(
              Stream.of("name", "category", "input", "before", "record", "expect"),
              CaseInput.SHARED_KEYS.stream())
          .toList();

  static TestCase read(Document item, Map<String, Document> file) {
    Document category = item.entries(KEYS).get("category");
    return new TestCase(
        item.required("name").text(),
        category == null ? null : CaseCategory.parse(category),
        item.line(),
        CaseInput.read(item, file),
        Expectation.read(item.required("expect")));
  }
}
