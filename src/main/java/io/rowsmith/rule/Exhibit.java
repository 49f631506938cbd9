package io.rowsmith.rule;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A part of a rule that is too long for a line about one column. */
public sealed interface Exhibit {
  /**
   * A table of codes and their results.
   *
   * @param pairs as they were written
   * @param file where they were read from, or null if they stand in the configuration
   */
  record LookupTable(List<CodePair> pairs, boolean caseSensitive, @Nullable Path file)
      implements Exhibit {}

  record CodePair(String from, @Nullable String to) {}

  record SourceCode(String language, String text) implements Exhibit {}

  /** What is done to text, in order, and the most characters that are kept afterwards. */
  record Cleansing(List<String> rules, @Nullable Integer maxLength) implements Exhibit {}

  /**
   * What tells one keyset from another. It holds no key.
   *
   * @param token the ciphertext of an empty value, or null if that is another one every time
   * @param readable the numbers of the keys that decrypt
   */
  record EncryptionKeys(@Nullable String token, Set<Integer> readable) implements Exhibit {}
}
