package io.rowsmith.workbench.preview;

import static java.util.Objects.requireNonNull;

import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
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
  public SampleSummary run(Chain chain, SampleListener listener, Consumer<Previewed> each) {
    JsonRecords json = new JsonRecords(chain.configuration(), listener::warning);
    TypedCells cells = new TypedCells();
    SampleSummary summary = new SampleSummary(chain);
    try (Input input = source.open(chain, json, listener, limit)) {
      long read = 0;
      for (Item item = next(input); item != null; item = next(input)) {
        Item.LineNotation form = item.form();
        ConnectRecord<?> record = item.record();
        if (record == null) {
          summary.addUnreadable();
          each.accept(new Previewed(item.place(), null, item.problem(), () -> ""));
        } else {
          Result result = excusingEmptyTable(chain.apply(record));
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
      summary.addForeignKeys(input.foreignKeys());
    }
    return summary;
  }

  /** The event that stands for a table without rows has none to unwrap, which is no failure. */
  private Result excusingEmptyTable(Result result) {
    Rule decider = result.decider();
    return source instanceof RecordSource.FromDatabase
            && result.isError()
            && decider != null
            && decider.is(RuleTrait.UNWRAPS)
            && RecordParts.of(result.input()).images().newest() == null
        ? new Result(
            Outcome.DROPPED,
            result.input(),
            null,
            "the table has no rows",
            decider,
            result.notices(),
            result.passes())
        : result;
  }

  private static @Nullable Item next(Input input) {
    try {
      return input.next();
    } catch (SampleListener.Stop expected) {
      return null;
    }
  }
}
