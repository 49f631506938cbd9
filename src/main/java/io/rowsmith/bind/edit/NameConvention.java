package io.rowsmith.bind.edit;

import io.rowsmith.error.BindFault;
import io.rowsmith.text.NameCase;
import io.rowsmith.text.regex.Replacement;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How columns are renamed without being listed: by a pattern, then a case, then by sanitising.
 *
 * @param nested whether the fields inside columns are renamed too
 * @param spared the paths that stay as they are
 */
public record NameConvention(
    @Nullable Replacement pattern,
    @Nullable NameCase letterCase,
    boolean sanitize,
    boolean nested,
    Set<String> spared) {
  private static final int LONGEST_IN_BIGQUERY = 300;

  /** A digit, which Avro refuses at the start, or a prefix that BigQuery keeps for itself. */
  private static final Pattern BAD_START =
      Pattern.compile("(?i)\\d|_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER");

  public NameConvention sparing(Set<String> paths) {
    return new NameConvention(pattern, letterCase, sanitize, nested, paths);
  }

  String apply(String column) {
    String name = pattern == null ? column : pattern.applyTo(column);
    if (name.isEmpty() && !column.isEmpty()) {
      throw new BindFault(
          "'pattern' leaves nothing of the name '"
              + column
              + "'. Change it, or name that column in 'renames'");
    }
    name = letterCase == null ? name : letterCase.apply(name);
    if (!sanitize) {
      return name;
    }
    name = name.replaceAll("\\W|^$", "_");
    name = BAD_START.matcher(name).lookingAt() ? "_" + name : name;
    if (name.length() > LONGEST_IN_BIGQUERY) {
      throw new BindFault(
          "the name '"
              + column
              + "' is longer than the "
              + LONGEST_IN_BIGQUERY
              + " characters that BigQuery takes. Give it another in 'renames'");
    }
    return name;
  }
}
