package io.rowsmith.cli.terminal;

import io.rowsmith.workbench.preview.Previewed;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Tells of a sample's records that could not be read, failed or were rejected. A rule that does not
 * fit a table fails all of its records alike, so each error is told only a few times.
 */
public final class RecordErrors implements Consumer<Previewed> {
  private static final int MOST_ALIKE = 3;
  private static final int REMEMBERED = 1_000;

  private final Terminal terminal;
  private final Map<String, Long> counts = new HashMap<>();

  public RecordErrors(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void accept(Previewed record) {
    String error = record.error();
    if (error == null) {
      return;
    }
    boolean isCounted = counts.size() < REMEMBERED || counts.containsKey(error);
    long times = isCounted ? counts.merge(error, 1L, Long::sum) : 1;
    if (times <= MOST_ALIKE) {
      terminal.errorOf(record);
    }
    if (times == MOST_ALIKE) {
      terminal.note(
          "further records with this same error are not listed. 'rowsmith preview' lists all");
    }
  }

  public boolean any() {
    return !counts.isEmpty();
  }
}
