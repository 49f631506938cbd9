package io.rowsmith.step.mapping;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Storable;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
    List<Entry> written,
    Map<String, @Nullable Object> results,
    boolean caseSensitive,
    boolean givesNull,
    boolean isOneToOne,
    boolean isPermutation) {
  /** One pair as it was written. */
  public record Entry(String from, @Nullable String to, int line) {}

  /**
   * Throws a {@link ConfigFault} for a result that is not of the type, or a key with two results.
   */
  public static Mapping of(List<Entry> entries, boolean caseSensitive, Type type) {
    if (entries.isEmpty()) {
      throw new ConfigFault("the mapping has no entries");
    }
    Map<String, @Nullable Object> results = new HashMap<>(entries.size() * 2);
    Map<String, Entry> first = new HashMap<>();
    for (Entry entry : entries) {
      String key = key(entry.from(), caseSensitive);
      Object result;
      try {
        result = result(entry.to(), type);
      } catch (DataFault misfit) {
        String header =
            entry.equals(entries.get(0))
                ? ". If this is a header row, name its columns from and to"
                : "";
        throw new ConfigFault(
            "line "
                + entry.line()
                + ": the result for '"
                + entry.from()
                + "' is no "
                + type
                + ": "
                + misfit.getMessage()
                + header);
      }
      Entry earlier = first.putIfAbsent(key, entry);
      if (earlier != null && !Objects.deepEquals(results.get(key), result)) {
        throw new ConfigFault(
            "line "
                + entry.line()
                + ": '"
                + entry.from()
                + "' maps to '"
                + entry.to()
                + "', but on line "
                + earlier.line()
                + " '"
                + earlier.from()
                + "' maps to '"
                + earlier.to()
                + "'. Remove the duplicate");
      }
      results.put(key, result);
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
