package io.rowsmith.step.mapping;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.error.Location;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Storable;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lookup table from canonical text to results.
 *
 * @param results by the text to find, lower-cased unless case matters; a result may be null
 * @param isOneToOne whether no two values have the same result
 * @param isPermutation whether every result is also a value that is mapped
 */
public record Mapping(
    Entries written,
    Map<String, @Nullable Object> results,
    boolean caseSensitive,
    boolean givesNull,
    boolean isOneToOne,
    boolean isPermutation) {
  /** So many, from a file at its own limit, still load in a heap of 512 MB. */
  private static final int MAX_ENTRIES = 1_000_000;

  /** One pair as it was written. */
  public record WrittenPair(String from, @Nullable String to, int line) {
    private ConfigFault fault(String problem) {
      return new ConfigFault(Location.inDocument(line, 0, ""), problem);
    }

    private String inWords() {
      return "'" + from + "' maps to '" + to + "'";
    }
  }

  /** Reads the pairs anew at each call, so that a large file is never held as a list of them. */
  public interface Entries {
    void forEach(Consumer<WrittenPair> reader);

    default List<WrittenPair> toList() {
      List<WrittenPair> all = new ArrayList<>();
      forEach(all::add);
      return all;
    }
  }

  /**
   * Throws a {@link ConfigFault} for a result that is not of the type, or a key with two results.
   */
  public static Mapping of(Entries entries, boolean caseSensitive, Type type) {
    Map<String, @Nullable Object> results = new HashMap<>();
    entries.forEach(
        entry -> {
          String key = key(entry.from(), caseSensitive);
          Object result;
          try {
            result = result(entry.to(), type);
          } catch (DataFault misfit) {
            throw entry.fault(
                "the result for '"
                    + entry.from()
                    + "' is no "
                    + type
                    + ": "
                    + misfit.getMessage()
                    + (results.isEmpty()
                        ? ". If this is a header row, name its columns from and to"
                        : ""));
          }
          if (results.containsKey(key) && !Objects.deepEquals(results.get(key), result)) {
            entries.forEach(
                earlier -> {
                  if (key(earlier.from(), caseSensitive).equals(key)) {
                    throw entry.fault(
                        entry.inWords()
                            + ", but on line "
                            + earlier.line()
                            + " "
                            + earlier.inWords()
                            + ". Remove the duplicate");
                  }
                });
          }
          results.put(key, result);
          if (results.size() > MAX_ENTRIES) {
            throw new ConfigFault(
                "the mapping has more than 1,000,000 entries, which is the limit. Join a table of that size in the database instead");
          }
        });
    if (results.isEmpty()) {
      throw new ConfigFault("the mapping has no entries");
    }
    Set<String> distinct =
        results.values().stream()
            .flatMap(result -> result == null ? Stream.<String>empty() : Stream.of(Text.of(result)))
            .collect(Collectors.toSet());
    return new Mapping(
        entries,
        results,
        caseSensitive,
        results.containsValue(null),
        caseSensitive && distinct.size() == results.size(),
        results.keySet().containsAll(distinct));
  }

  /** Text as a value of the type. An empty cell is null, unless the type is string. */
  public static @Nullable Object result(@Nullable String text, Type type) {
    return text == null || (text.isEmpty() && type.kind() != Kind.STRING)
        ? null
        : Storable.check(Casts.exact(text, type), type);
  }

  public String key(String text) {
    return key(text, caseSensitive);
  }

  private static String key(String text, boolean caseSensitive) {
    return caseSensitive ? text : text.toLowerCase(Locale.ROOT);
  }

  public boolean gives(Object result) {
    return results.values().stream().anyMatch(other -> Objects.deepEquals(other, result));
  }
}
