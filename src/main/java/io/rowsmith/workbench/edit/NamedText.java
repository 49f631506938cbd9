package io.rowsmith.workbench.edit;

import io.rowsmith.step.mapping.MappingFile;
import io.rowsmith.type.Text;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.sample.TrailingZeros;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A column's value as the exact text that people see, or null for NULL. */
public record NamedText(String name, @Nullable String text) {
  private static final int BRIEF = 2_000;

  static @Nullable String textOf(@Nullable Object value) {
    Object written = TrailingZeros.restore(value);
    return written == null
        ? null
        : written instanceof Map || written instanceof List
            ? RecordView.json(written)
            : Text.of(written);
  }

  /** The same, with a long value cut short. */
  static @Nullable String briefly(@Nullable Object value) {
    String text = textOf(value);
    return text == null || text.length() <= BRIEF
        ? text
        : text.substring(0, text.offsetByCodePoints(BRIEF + 1, -1)) + "…";
  }

  static List<NamedText> of(Map<String, @Nullable Object> row) {
    List<NamedText> texts = new ArrayList<>();
    row.forEach((name, value) -> texts.add(new NamedText(name, textOf(value))));
    return texts;
  }

  /** The from and to of cells that were copied from a spreadsheet, read as a mapping's file is. */
  public static List<NamedText> pairs(String pasted) {
    return MappingFile.read(pasted, "").toList().stream()
        .map(pair -> new NamedText(pair.from(), pair.to()))
        .toList();
  }
}
