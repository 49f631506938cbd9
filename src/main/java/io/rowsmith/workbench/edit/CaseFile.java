package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.document.Document;
import io.rowsmith.document.DocumentEditor;
import io.rowsmith.document.DocumentWriter;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.function.Op;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.edit.access.PipelineSettings;
import io.rowsmith.workbench.edit.access.SavedFile;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.sample.Item;
import io.rowsmith.workbench.sample.JsonRecords;
import io.rowsmith.workbench.suite.CaseResult;
import io.rowsmith.workbench.suite.Coverage;
import io.rowsmith.workbench.suite.TestFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** A pipeline's test file. Its cases run as {@code rowsmith test} runs them, without the secret. */
public record CaseFile(SavedFile file, Path config, String pipeline) {
  private static final String CASES = "cases";

  /** The test file of the pipeline at a path, which has that text for now. */
  public static CaseFile beside(Path config, String pipeline) {
    return new CaseFile(
        new SavedFile(config.resolveSibling(Opening.stem(config) + ".test.yaml")),
        config,
        pipeline);
  }

  public String name() {
    return String.valueOf(file.path().getFileName());
  }

  /** How the cases fare under the pipeline's text; none if there is no file. */
  List<CaseResult> run(Coverage coverage) {
    String text = file.read().text();
    return text == null ? List.of() : run(text, coverage);
  }

  private List<CaseResult> run(String text, Coverage coverage) {
    TestFile tests = TestFile.of(file.path(), text);
    try (Chain chain =
        PipelineSettings.configure(config, pipeline, tests.overrides(), tests.environment())) {
      List<CaseResult> verdicts = CaseResult.run(tests, chain, note -> {});
      coverage.add(chain, verdicts);
      return verdicts;
    }
  }

  /**
   * Adds a case that expects what becomes of a sample's row now.
   *
   * @param op null for the record as it is
   */
  public void add(
      String name,
      EditedTable table,
      int row,
      @Nullable Op op,
      Map<String, @Nullable String> changes) {
    table.trial().chain();
    ConnectRecord<?> sampled = table.sample().record(row).record();
    ConnectRecord<?> record =
        op == null ? sampled : new ChangedRow(sampled).events(op, changes).get(0);
    if (name.isBlank()) {
      throw new ConfigFault("give the case a name");
    }
    SavedFile.OnDisk disk = file.read();
    String text =
        requireNonNullElse(
            disk.text(),
            DocumentWriter.yaml(Map.of("config", String.valueOf(config.getFileName()))) + "\n");
    Map<String, @Nullable Object> testCase = columns(name, record);
    Result result =
        tryOut(text, testCase).filter(tried -> isAlike(tried.input(), record)).orElse(null);
    if (result == null) {
      testCase = whole(name, record);
      result = last(with(text, testCase)).result();
    }
    testCase.put("expect", expectation(result));
    String added = with(text, testCase);
    if (!last(added).passed()) {
      throw new ConfigFault(
          "the row's result differs from run to run, so no case can expect all of it. Write this one by hand");
    }
    file.save(added, disk.revision());
  }

  private static String with(String text, Map<String, @Nullable Object> testCase) {
    DocumentEditor editor = new DocumentEditor(text);
    editor.insert(List.of(CASES), Integer.MAX_VALUE, List.of(testCase));
    return editor.text();
  }

  private CaseResult last(String text) {
    List<CaseResult> verdicts = run(text, new Coverage());
    return verdicts.get(verdicts.size() - 1);
  }

  private Optional<Result> tryOut(String text, Map<String, @Nullable Object> testCase) {
    try {
      return Optional.of(last(with(text, testCase)).result());
    } catch (ConfigFault hasNoSuchType) {
      return Optional.empty();
    }
  }

  private static boolean isAlike(ConnectRecord<?> made, ConnectRecord<?> record) {
    return Tryout.ShownRecord.of(made).equals(Tryout.ShownRecord.of(record))
        && types(made).equals(types(record));
  }

  private static Map<String, String> types(ConnectRecord<?> record) {
    Map<String, String> types = RecordView.types(RecordView.rowSchema(record));
    types.replaceAll((column, type) -> type.replace(" not null", ""));
    return types;
  }

  /** The case as people write one, which cannot describe every record. */
  private static Map<String, @Nullable Object> columns(String name, ConnectRecord<?> record) {
    RecordView view = RecordView.of(record);
    Map<String, @Nullable Object> testCase = new LinkedHashMap<>();
    testCase.put("name", name);
    testCase.put("topic", view.topic());
    if (!view.key().isEmpty()) {
      testCase.put("key", List.copyOf(view.key().keySet()));
    }
    if (!types(record).isEmpty()) {
      testCase.put("schema", types(record));
    }
    if (view.op() != null) {
      testCase.put("op", view.kind());
    }
    if (view.before() != null && view.after() != null) {
      testCase.put("before", written(view.before()));
    }
    testCase.put("input", written(view.row()));
    testCase.put("expect", "keep");
    return testCase;
  }

  private static Map<String, @Nullable Object> whole(String name, ConnectRecord<?> record) {
    JsonRecords json =
        new JsonRecords(Configuration.of(ConfigFile.NONE, Map.of(), Map.of()), loss -> {});
    Map<String, @Nullable Object> testCase = new LinkedHashMap<>();
    testCase.put("name", name);
    testCase.put("record", Document.json(json.write(record, Item.LineNotation.RECORD)).editable());
    testCase.put("expect", "keep");
    return testCase;
  }

  private static Object expectation(Result result) {
    ConnectRecord<?> output = result.output();
    if (result.isError() || output == null) {
      return result.isError() ? "error" : "drop";
    }
    RecordView view = RecordView.of(output);
    Map<String, @Nullable Object> expected = new LinkedHashMap<>();
    if (!view.kind().isEmpty()) {
      expected.put("op", view.kind());
    }
    if (!view.topic().equals(result.input().topic())) {
      expected.put("topic", view.topic());
    }
    if (!view.key().isEmpty()) {
      expected.put("key", written(view.key().containsKey("") ? view.key().get("") : view.key()));
    }
    expected.put("row", written(view.row()));
    return expected;
  }

  private static @Nullable Object written(@Nullable Object decoded) {
    return Document.json(RecordView.json(decoded)).editable();
  }
}
