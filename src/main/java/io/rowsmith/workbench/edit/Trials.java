package io.rowsmith.workbench.edit;

import io.rowsmith.document.Document;
import io.rowsmith.document.DocumentEditor;
import io.rowsmith.pipeline.editing.Outline;
import io.rowsmith.rule.TableName;
import io.rowsmith.workbench.edit.access.PipelineSettings;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the trials of a session's texts, and keeps what the next one can use. The last trial is
 * closed first, so that the next one can take over its Python process.
 */
public final class Trials {
  private final Path path;
  private final PipelineSettings settings;
  private final SampleSet samples;
  private @Nullable Trial latest;

  /** The names of the only table that the latest trial can run, or null if it can run any. */
  private @Nullable Set<TableName> scope;

  private @Nullable SoundText sound;
  private @Nullable DocumentEditor parsed;

  Trials(Path path, PipelineSettings settings, SampleSet samples) {
    this.path = path;
    this.settings = settings;
    this.samples = samples;
  }

  /** A trial that can run any table. */
  public Trial whole(String text) {
    Trial trial = latest;
    if (trial == null || scope != null || !trial.text().equals(text)) {
      forget();
      trial = apart(text);
      latest = trial;
      sound = trial.isValid() ? new SoundText(trial) : null;
    }
    return trial;
  }

  /** A trial that can run this table, and perhaps no other. For null, it can run any. */
  public Trial of(String text, @Nullable String table) {
    if (table == null) {
      return whole(text);
    }
    Set<TableName> names = samples.namesOf(table);
    if (latest != null && latest.text().equals(text) && (scope == null || names.equals(scope))) {
      return latest;
    }
    SoundText known = sound;
    // The transform's own 'tables' makes every entry a guard.
    if (known == null || settings.values().containsKey(Outline.TABLES)) {
      return whole(text);
    }
    forget();
    Trial trial = new Trial(text, samples, this::parse);
    if (trial.parses()) {
      SoundText.Excerpt excerpt = known.excerpt(text, trial.outline(), names).orElse(null);
      if (excerpt == null) {
        return whole(text);
      }
      trial.configure(() -> settings.configure(path, excerpt.text()));
      if (!known.vouchesFor(trial, excerpt)) {
        trial.close();
        return whole(text);
      }
    }
    latest = trial;
    scope = names;
    return trial;
  }

  /** A trial of the whole text that its caller closes. */
  Trial apart(String text) {
    Trial trial = new Trial(text, samples, this::parse);
    trial.configure(() -> settings.configure(path, text));
    return trial;
  }

  /** The text after some edits. It is the next to be tried, so it stays parsed. */
  public String edit(String text, Consumer<DocumentEditor> edits) {
    DocumentEditor editor = editorOf(text);
    edits.accept(editor);
    return editor.text();
  }

  private Document parse(String text) {
    // An editor reads a text as if it ended in a line break.
    return text.endsWith("\n") ? editorOf(text).root() : Document.jsonOrYaml(text);
  }

  private DocumentEditor editorOf(String text) {
    if (parsed == null || !text.endsWith("\n") || !parsed.holds(text)) {
      parsed = new DocumentEditor(text);
    }
    return parsed;
  }

  boolean isLatest(Trial trial) {
    return trial.equals(latest);
  }

  void forget() {
    if (latest != null) {
      latest.close();
      latest = null;
    }
    scope = null;
  }
}
