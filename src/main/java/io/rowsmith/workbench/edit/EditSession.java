package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.document.DocumentWriter;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.python.Interpreter;
import io.rowsmith.workbench.Workbench;
import io.rowsmith.workbench.convert.Import;
import io.rowsmith.workbench.edit.access.AllowedFiles;
import io.rowsmith.workbench.edit.access.SavedFile;
import io.rowsmith.workbench.explain.Specification;
import io.rowsmith.workbench.explain.Survey;
import io.rowsmith.workbench.preview.Sample;
import io.rowsmith.workbench.suite.CaseResult;
import io.rowsmith.workbench.suite.Coverage;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pipeline file with its samples, for as long as the editor runs. The page holds the text that
 * is being edited, and gives it with each question. Ask each inside {@link #answer}.
 */
public final class EditSession implements AutoCloseable {
  private final SavedFile file;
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
      String testFile,
      List<String> notes) {}

  /**
   * @param config a pipeline file, which need not exist, or a connector's; null for the example
   */
  public EditSession(Workbench workbench, @Nullable Path config, @Nullable Sample sample) {
    this.opening = Opening.of(workbench, config, sample);
    this.file = new SavedFile(opening.path());
    this.allowed = new AllowedFiles(folder(), opening.settings().vaults());
    this.trials = new Trials(file.path(), opening.settings(), opening.samples());
    // A file that cannot be shown is refused now, rather than in the browser.
    answer(this::start);
    Interpreter.keepProcesses(true);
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
      allowed.learning(() -> trials.whole(text));
    }
    return new StartingPoint(
        String.valueOf(file.path().getFileName()),
        folder().toString(),
        text,
        disk.revision(),
        disk.text(),
        CaseFile.beside(file.path(), text).name(),
        opening.notes());
  }

  private SavedFile.OnDisk saved() {
    SavedFile.OnDisk disk = file.read();
    String text = disk.text();
    if (text != null
        && !written.contains(disk.revision())
        && AllowedFiles.isConnector(file.path(), text)) {
      throw new ConfigFault(
          file.path()
              + " looks like a keyset or a connector's configuration, which may hold secrets, so it is not shown. Start the editor again with a pipeline, or with a connector to import");
    }
    return disk;
  }

  public Trials trials() {
    return trials;
  }

  public SavedFile file() {
    return file;
  }

  public SampleSet samples() {
    return opening.samples();
  }

  /** As {@link SavedFile#save}. A text with errors can be saved too, so that no work is lost. */
  public String save(String text, String revision) {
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
    Trial trial = trials.whole(text);
    return samples()
        .upload(
            name, content, table, key, trial.isValid() ? trial.chain().namedTables() : List.of());
  }

  /** The options that give a connector these rules, with placeholders for secrets. */
  public ConnectorText connector(String text) {
    trials.whole(text).chain();
    Import options = opening.settings().connector(file.path(), text);
    return new ConnectorText(DocumentWriter.json(options.options()), options.notes());
  }

  /** The migration specification, from the samples and the pipeline's test file. */
  public String specification(String text) {
    Trial trial = trials.whole(text);
    Survey survey = new Survey();
    samples().tables().forEach(table -> trial.results(table).forEach(survey::add));
    Coverage coverage = new Coverage();
    List<CaseResult> verdicts = CaseFile.beside(file.path(), text).run(coverage);
    return Specification.write(trial.chain(), survey, verdicts, coverage);
  }

  /** What the text changes, compared with the file on disk. */
  public Changes changes(String text) {
    String saved = saved().text();
    // A new file is compared with no rules at all.
    try (Trial old = trials.apart(requireNonNullElse(saved, "{}"))) {
      return Changes.of(requireNonNullElse(saved, ""), old, trials.whole(text));
    }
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
