package io.rowsmith.step.flatten;

import io.rowsmith.error.DataFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.OptionValue;
import io.rowsmith.step.flatten.LeafReader.Leaf;
import io.rowsmith.type.Json;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Numbers;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The keys that a task has seen in one JSON column, with their types. They only grow. */
public final class InferredKeys {
  public record Key(List<String> path, Type type) {}

  /** The keys by column name, in the order they were found. */
  public record Snapshot(int version, Map<String, Key> keys) {
    /** The value of the {@code keys} option that would give these columns. */
    public String option() {
      return keys.values().stream()
          .map(
              key ->
                  OptionValue.spell(
                          new ColumnPath(
                              key.path().stream().map(ColumnPath.PathSegment::name).toList()))
                      + ":"
                      + spell(key.type()))
          .collect(Collectors.joining(","));
    }
  }

  private volatile Snapshot snapshot = new Snapshot(0, Map.of());

  public Snapshot snapshot() {
    return snapshot;
  }

  /**
   * Adds a row's new keys and widens its integers, or throws a {@link DataFault} and learns
   * nothing.
   *
   * @param taken tells the names of the table's other columns
   * @param report hears the {@code keys} option for all that is known, when that grows
   */
  public void learn(Map<String, Leaf> leaves, Predicate<String> taken, Consumer<String> report) {
    if (news(leaves, taken).isEmpty()) {
      return;
    }
    Snapshot grown;
    synchronized (this) {
      Map<String, Key> keys = new LinkedHashMap<>(snapshot.keys());
      keys.putAll(news(leaves, taken));
      if (keys.size() > JsonColumns.MAX_COLUMNS) {
        throw JsonColumns.tooMany();
      }
      grown = new Snapshot(snapshot.version() + 1, keys);
      snapshot = grown;
    }
    report.accept(grown.option());
  }

  /** For rows without a schema, which need no memory: learns only to report the keys. */
  public void observe(Map<String, Leaf> leaves, Consumer<String> report) {
    try {
      if (snapshot.keys().size() + leaves.size() <= JsonColumns.MAX_COLUMNS) {
        learn(leaves, name -> false, report);
      }
    } catch (DataFault expected) {
      // Without a schema, rows need not agree with each other.
    }
  }

  private Map<String, Key> news(Map<String, Leaf> leaves, Predicate<String> taken) {
    Map<String, Key> known = snapshot.keys();
    Map<String, Key> news = new LinkedHashMap<>();
    leaves.forEach(
        (name, leaf) -> {
          Key key = known.get(name);
          if (key != null && !key.path().equals(leaf.path())) {
            throw JsonColumns.sameName(key.path(), leaf.path(), name);
          }
          Type type = leaf.type().kind() != Kind.ANY ? leaf.type() : typeOf(leaf.value());
          if (key == null && type.kind() != Kind.NULL) {
            // Another thread may just have learnt this very key, and so taken its name.
            if (taken.test(name) && !snapshot.keys().containsKey(name)) {
              throw new DataFault(
                  "the key '"
                      + String.join(".", leaf.path())
                      + "' and the column '"
                      + name
                      + "' would have the same name. Rename the column first, or leave the key out with 'keys'");
            }
            news.put(name, new Key(leaf.path(), type));
          } else if (key != null
              && key.type().kind() == Kind.INT64
              && leaf.value() instanceof BigDecimal number
              && Numbers.exactFloat(number, false) != null) {
            news.put(name, new Key(leaf.path(), Type.FLOAT64));
          }
        });
    return news;
  }

  private static Type typeOf(@Nullable Object value) {
    return value instanceof Map || value instanceof List
        ? Type.JSON
        : value instanceof BigDecimal ? Type.FLOAT64 : Types.of(value);
  }

  private static String spell(Type type) {
    return !type.members().isEmpty()
        ? "json"
        : type.kind() == Kind.DECIMAL && type.precision() == 0 ? "decimal" : type.toString();
  }

  /** A JSON value as its column's inferred type, or a {@link DataFault}. */
  public static Object conform(Object value, Type type) {
    if (type.kind()
        == (value instanceof String ? Kind.STRING : value instanceof Long ? Kind.INT64 : null)) {
      return value;
    }
    if (value instanceof Number number
        && (type.kind() == Kind.FLOAT64
            || (type.kind() == Kind.INT64 && value instanceof BigDecimal))) {
      Number exact = type.kind() == Kind.FLOAT64 ? Numbers.exactFloat(number, false) : null;
      if (exact == null) {
        throw new DataFault(
            "the number would lose digits as float64. Give its key a decimal or string type in 'keys'");
      }
      return exact;
    }
    if (!typeOf(value).equals(type)) {
      throw new DataFault(
          "the value is "
              + typeOf(value)
              + ", but earlier rows made the column "
              + type
              + ". Give its key one type, such as string, in 'keys'");
    }
    return type.kind() == Kind.JSON ? Json.write(value) : value;
  }
}
