package io.rowsmith.workbench.edit;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.pipeline.editing.Outline;
import io.rowsmith.workbench.check.Finding;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One text of a pipeline, configured once and run on each table's sample when that is asked for.
 */
public final class Trial implements AutoCloseable {
  /**
   * A script that never ends takes its whole timeout on each row, and must not hold up the page.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final String text;
  private final SampleSet samples;
  private final List<Remark> errors = new ArrayList<>();
  private final Map<String, List<Result>> results = new HashMap<>();
  private Outline outline = Outline.EMPTY;
  private @Nullable Chain chain;

  Trial(String text, SampleSet samples, Function<String, Document> parser) {
    this.text = text;
    this.samples = samples;
    try {
      outline = new Outline(parser.apply(text));
    } catch (ConfigFault malformed) {
      note(malformed);
    }
  }

  /** Makes it valid, unless the text does not parse or the configurer finds errors. */
  void configure(Supplier<Chain> configurer) {
    try {
      chain = parses() ? configurer.get() : null;
    } catch (ConfigFault invalid) {
      note(invalid);
    }
  }

  private void note(ConfigFault fault) {
    fault.problems().forEach(problem -> errors.add(Remark.of(problem, outline)));
  }

  String text() {
    return text;
  }

  SampleSet samples() {
    return samples;
  }

  boolean isValid() {
    return chain != null;
  }

  boolean parses() {
    return !outline.equals(Outline.EMPTY);
  }

  /** Throws a {@link ConfigFault} unless the text is valid. */
  Chain chain() {
    if (chain == null) {
      Remark first = errors.get(0);
      throw new ConfigFault(
          Location.inDocument(first.line(), first.column(), ""),
          "mend the file first: " + first.message());
    }
    return chain;
  }

  /** It is empty unless the text parses. */
  Outline outline() {
    return outline;
  }

  /** The text's errors or, if it has none, these findings at their places. */
  List<Remark> remarks(Supplier<Collection<Finding>> findings) {
    return isValid()
        ? findings.get().stream().map(finding -> Remark.of(finding, chain(), outline())).toList()
        : errors;
  }

  /**
   * What became of a table's records, in order. If they are slow to run, only the first are there,
   * and the next call goes on. The first slow one does not count, as it may have started Python.
   */
  List<Result> results(SampledTable table) {
    List<Result> done = results.computeIfAbsent(table.name().topic(), first -> new ArrayList<>());
    long spent = 0;
    long slowest = 0;
    while (done.size() < table.records().size() && spent - slowest < PATIENCE.toNanos()) {
      long start = System.nanoTime();
      done.add(chain().apply(table.records().get(done.size()).record()));
      long taken = System.nanoTime() - start;
      spent += taken;
      slowest = Math.max(slowest, taken);
    }
    return done;
  }

  /** From now on it counts as invalid, and so runs nothing more. */
  @Override
  public void close() {
    if (chain != null) {
      chain.close();
      chain = null;
    }
  }
}
