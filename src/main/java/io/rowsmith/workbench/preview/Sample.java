package io.rowsmith.workbench.preview;

import static java.util.Objects.requireNonNull;

import io.rowsmith.rule.Outcome;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.sample.Input;
import io.rowsmith.workbench.sample.Item;
import io.rowsmith.workbench.sample.JsonRecords;
import io.rowsmith.workbench.sample.SampleListener;
import java.util.function.Consumer;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** Records to try a configuration on: the first {@code limit} of each file, topic or table. */
public record Sample(RecordSource source, long limit) {
  /** A record that cannot be read is handed over as an error, and the run goes on. */
  public SampleSummary run(
      Chain chain, Plugins plugins, SampleListener listener, Consumer<Previewed> each) {
    JsonRecords json = new JsonRecords(chain.configuration(), listener::warning);
    TypedCells cells = new TypedCells();
    SampleSummary summary = new SampleSummary(chain);
    try (Input input = source.open(chain, plugins, json, listener, limit)) {
      long read = 0;
      for (Item item = next(input); item != null; item = next(input)) {
        Item.LineNotation form = item.form();
        ConnectRecord<?> record = item.record();
        if (record == null) {
          summary.addUnreadable();
          each.accept(new Previewed(item.place(), null, item.problem(), () -> ""));
        } else {
          Result result = chain.apply(record);
          summary.add(result);
          String error =
              !result.isError()
                  ? null
                  : (result.outcome() == Outcome.REJECTED ? "rejected: " : "") + result.reason();
          each.accept(
              new Previewed(
                  item.place(),
                  result,
                  error,
                  () ->
                      form == Item.LineNotation.CSV
                          ? cells.write(result)
                          : json.write(requireNonNull(result.output()), form)));
        }
        listener.progress(++read, input.progress());
      }
    }
    return summary;
  }

  private static @Nullable Item next(Input input) {
    try {
      return input.next();
    } catch (SampleListener.Stop expected) {
      return null;
    }
  }
}
