package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.document.DocumentEditor;
import io.rowsmith.document.DocumentWriter;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.function.Op;
import io.rowsmith.python.Interpreter;
import io.rowsmith.transforms.Pipeline;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.convert.Export;
import io.rowsmith.workbench.convert.Import;
import io.rowsmith.workbench.edit.access.AllowedFiles;
import io.rowsmith.workbench.edit.access.PipelineSettings;
import io.rowsmith.workbench.edit.access.SavedFile;
import io.rowsmith.workbench.explain.Specification;
import io.rowsmith.workbench.explain.Survey;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.suite.CaseResult;
import io.rowsmith.workbench.suite.Coverage;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * One pipeline file with its samples, for as long as the editor runs. The page holds the text that
 * is being edited, and gives it with each question. Ask each inside {@link #answer}.
 */
public final class EditSession implements AutoCloseable {
  private final SavedFile file;
  private final PipelineSettings settings;
  private final SampleSet samples;
  private final AllowedFiles allowed;
  private final Opening opening;

  /** The revisions that the page has written, which must not widen what it may read. */
  private final Set<String> written = new HashSet<>();

  private final ReentrantLock turns = new ReentrantLock(true);
  private final Trials trials;

  /**
   * What the page starts from.
   *
   * @param savedText null if the file does not exist yet
   */
  public record StartingPoint(
      String file,
      String folder,
      String text,
      String revision,
      @Nullable String savedText,
      boolean example,
      String testFile,
      List<String> notes,
      String version) {}

  /** A text that was made of another, with what the user must know of it. */
  public record Converted(String text, List<String> notes) {}

  EditSession(Opening opening) {
    this.opening = opening;
    this.file = new SavedFile(opening.path());
    this.settings = opening.settings();
    this.samples = opening.samples();
    this.allowed = new AllowedFiles(folder(), settings.vaults());
    this.trials = new Trials(file.path(), settings, samples);
  }

  private Path folder() {
    return file.path().toAbsolutePath().normalize().resolveSibling("");
  }

  /** Does work for the page, one piece at a time and with only the files that it may read. */
  public <T> T answer(Supplier<T> work) {
    turns.lock();
    try {
      return allowed.enforcing(work);
    } finally {
      turns.unlock();
    }
  }

  /** Reads the file anew, and with it the files that it names. */
  public StartingPoint start() {
    SavedFile.OnDisk disk = saved();
    String text = requireNonNullElse(disk.text(), opening.text());
    trials.forget();

    if (!written.contains(disk.revision())) {
      allowed.learning(() -> trial(text));
    }
    return new StartingPoint(
        String.valueOf(file.path().getFileName()),
        folder().toString(),
        text,
        disk.revision(),
        disk.text(),
        opening.example(),
        String.valueOf(testFile().path().getFileName()),
        opening.notes(),
        new Pipeline<>().version());
  }

  private SavedFile.OnDisk saved() {
    SavedFile.OnDisk disk = file.read();
    String text = disk.text();
    if (text != null
        && !written.contains(disk.revision())
        && Opening.isConnector(file.path(), text)) {
      throw new ConfigFault(
          file.path()
              + " looks like a keyset or a connector's configuration, which may hold secrets, so it is not shown. Start the editor again with a pipeline, or with a connector to import");
    }
    return disk;
  }

  Trial trial(String text) {
    return trials.whole(text);
  }

  /** A trial that may run no other table than this one, or for null one that can run any. */
  public Trial trial(String text, @Nullable String table) {
    return table == null ? trials.whole(text) : trials.of(text, table);
  }

  /** The text after some edits. */
  public String edit(String text, Consumer<DocumentEditor> edits) {
    return trials.edit(text, edits);
  }

  boolean isLatest(Trial trial) {
    return trials.isLatest(trial);
  }

  public SavedFile file() {
    return file;
  }

  public SampleSet samples() {
    return samples;
  }

  /** As {@link SavedFile#save}. A text with errors can be saved too, so that no work is lost. */
  public String save(String text, @Nullable String revision) {
    String before = file.revision();
    String saved = file.save(text, revision);
    if (!saved.equals(before)) {
      written.add(saved);
    }
    return saved;
  }

  /** As {@link SampleSet#upload}. */
  public SampleSet.Upload upload(
      String text, String name, String content, @Nullable String table, List<String> key) {
    Trial trial = trial(text);
    return samples.upload(
        name, content, table, key, trial.isValid() ? trial.chain().namedTables() : List.of());
  }

  /** A connector's transforms as a pipeline's text. None of its placeholders is resolved. */
  public Converted importConnector(String content) {
    ConfigFile given =
        ConfigFile.of(file.path().resolveSibling("connector"), content.replaceFirst("^\uFEFF", ""));
    if (given.form() == ConfigFile.ConfigForm.PIPELINE) {
      throw new ConfigFault(
          "this is not a connector's configuration. Paste a pipeline into the text");
    }
    Map<String, String> properties = new LinkedHashMap<>(given.properties());
    properties.replaceAll((name, value) -> value.replaceAll("\\$\\{[^}]*}", "\\${env:UNRESOLVED}"));
    Configuration connector =
        Configuration.of(
            new ConfigFile(given.path(), given.text(), given.form(), properties),
            Map.of(),
            Map.of());
    try (Chain chain = new Chain(connector, new Plugins(List.of()), Chain.Purpose.READ)) {
      return Opening.imported(Export.of(chain), file.path());
    }
  }

  /** The options that give a connector these rules, with placeholders for secrets. */
  public Converted connector(String text) {
    trial(text).chain();
    Import options = settings.connector(file.path(), text);
    return new Converted(DocumentWriter.json(options.options()), options.notes());
  }

  /** The migration specification, from the samples and the pipeline's test file. */
  public String specification(String text) {
    Trial trial = trial(text);
    Survey survey = new Survey();
    samples.tables().forEach(table -> trial.results(table).forEach(survey::add));
    Coverage coverage = new Coverage();
    List<CaseResult> verdicts = new CaseFile(testFile(), file.path(), text).run(coverage);
    return Specification.write(trial.chain(), survey, verdicts, coverage);
  }

  /** What the text changes, compared with the file on disk. */
  public Changes changes(String text) {
    String saved = saved().text();
    // A new file is compared with no rules at all.
    try (Trial old = trials.apart(requireNonNullElse(saved, "{}"))) {
      return Changes.of(requireNonNullElse(saved, ""), old, trial(text));
    }
  }

  /**
   * Adds a case to the pipeline's test file, which expects what happens to the row now.
   *
   * @param op null for the record as it is
   * @return the name of the file
   */
  public String saveTest(
      EditedTable table,
      int row,
      String name,
      @Nullable Op op,
      Map<String, @Nullable String> changes) {
    table.trial().chain();
    ConnectRecord<?> sampled = table.sample().record(row).record();
    new CaseFile(testFile(), file.path(), table.trial().text())
        .add(name, op == null ? sampled : new ChangedRow(sampled).events(op, changes).get(0));
    return String.valueOf(testFile().path().getFileName());
  }

  private SavedFile testFile() {
    return new SavedFile(file.path().resolveSibling(Opening.stem(file.path()) + ".test.yaml"));
  }

  @Override
  public void close() {
    answer(
        () -> {
          trials.forget();
          return this;
        });
    Interpreter.keepProcesses(false);
  }
}
