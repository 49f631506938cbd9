package io.rowsmith.workbench.preview;

import io.rowsmith.workbench.run.Result;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One record of a sample.
 *
 * @param place such as {@code rows.csv, line 12}
 * @param result null if it could not be read
 * @param error why it could not be read, failed or was rejected; otherwise null
 * @param json writes a kept record as one line, in the form in which it came
 */
public record Previewed(
    String place, @Nullable Result result, @Nullable String error, Supplier<String> json) {}
