package io.rowsmith.workbench.sample;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.document.SyntaxFaults;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Json;
import org.jspecify.annotations.Nullable;

/** Reads one JSON value from each line that is not blank. */
record JsonLinesInput(Lines lines, Origin origin, JsonRecords json, boolean plainRows)
    implements Input {
  @Override
  public @Nullable Item next() {
    for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
      if (line.problem() != null) {
        return Item.bad(lines.place(line), line.problem());
      }
      if (!line.text().isBlank()) {
        try {
          return json.read(Json.parseInput(line.text()), lines.place(line), origin, plainRows);
        } catch (DataFault malformed) {
          return Item.bad(
              lines.place(line),
              requireNonNullElse(SyntaxFaults.strayInJson(line.text()), malformed.getMessage()));
        }
      }
    }
    return null;
  }

  @Override
  public double progress() {
    return lines.progress();
  }

  @Override
  public void close() {
    lines.close();
  }
}
