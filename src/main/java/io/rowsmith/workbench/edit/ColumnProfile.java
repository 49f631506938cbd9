package io.rowsmith.workbench.edit;

import io.rowsmith.error.DataFault;
import io.rowsmith.rule.Exhibit;
import io.rowsmith.rule.Rule;
import io.rowsmith.type.date.DateFormat;
import io.rowsmith.type.date.DateReader;
import io.rowsmith.workbench.run.BoundRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * What the sample holds in one column, for the forms that need more than a text box.
 *
 * @param values the most frequent first
 * @param unmapped those that the mapping of a rule lacks
 * @param dateFormats the best first
 * @param keys the parts of a JSON column, outside its arrays
 */
public record ColumnProfile(
    List<ValueCount> values,
    List<String> unmapped,
    List<FormatFit> dateFormats,
    List<JsonKey> keys) {
  private static final int MOST_VALUES = 200;

  private static final List<String> FORMATS =
      List.of(
          "iso",
          "%Y-%m-%d",
          "%d/%m/%Y",
          "%m/%d/%Y",
          "%d.%m.%Y",
          "%d-%m-%Y",
          "%m-%d-%Y",
          "%Y/%m/%d",
          "%Y%m%d",
          "%d/%m/%y",
          "%m/%d/%y",
          "%d-%b-%Y",
          "%d-%b-%y",
          "%d %b %Y",
          "%d %B %Y",
          "%b %d, %Y",
          "%B %d, %Y",
          "%Y-%m-%d %H:%M:%S",
          "%Y-%m-%d %H:%M:%S.%f",
          "%Y-%m-%d %H:%M:%S%z",
          "%d/%m/%Y %H:%M",
          "%d/%m/%Y %H:%M:%S",
          "%m/%d/%Y %H:%M",
          "%m/%d/%Y %H:%M:%S",
          "%m/%d/%Y %I:%M %p",
          "%d.%m.%Y %H:%M:%S",
          "%Y%m%d%H%M%S",
          "%a, %d %b %Y %H:%M:%S %z",
          "epoch_days",
          "epoch_s",
          "epoch_ms",
          "epoch_us",
          "epoch_ns");

  public record ValueCount(@Nullable String text, int count) {}

  /**
   * How many of the distinct values a format reads.
   *
   * @param example one that it reads, or null
   * @param reads that example as a date
   */
  public record FormatFit(
      String format, int fits, int of, @Nullable String example, @Nullable String reads) {}

  /** A key, with the type to flatten it to. */
  public record JsonKey(String path, String type, int count, @Nullable String sample) {}

  /** With a rule, the values are those that reach it; otherwise the source's, or the output's. */
  public static ColumnProfile of(EditedTable table, String name, @Nullable String rule) {
    List<BoundRule> steps = table.trial().isValid() ? table.steps() : List.of();
    int reached = 0;
    while (reached < steps.size() && partOf(steps.get(reached), rule).isEmpty()) {
      reached++;
    }
    Optional<Rule> written =
        reached < steps.size() ? partOf(steps.get(reached), rule) : Optional.empty();
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    Optional<ColumnNode> column = Optional.empty();
    if (written.isPresent() || table.sample().columns().find(name).isEmpty()) {
      Function<ConnectRecord<?>, Optional<Map<String, @Nullable Object>>> before =
          FirstRules.of(steps.subList(0, reached));
      int ran = steps.isEmpty() ? 0 : table.results().size();
      table
          .sample()
          .records()
          .subList(0, ran)
          .forEach(one -> before.apply(one.record()).ifPresent(rows::add));
      ColumnNode columns = ColumnNode.root();
      rows.forEach(columns::add);
      column = columns.find(name);
    }
    if (column.isEmpty()) {
      rows.clear();
      table.sample().records().forEach(one -> rows.add(one.view().row()));
      column = table.sample().columns().find(name);
    }
    rows.removeIf(Map::isEmpty);
    return of(column.orElseGet(() -> ColumnNode.root().member(name)), rows, written);
  }

  private static Optional<Rule> partOf(BoundRule step, @Nullable String id) {
    return step.rule().parts().stream()
        .filter(part -> part.location().path().equals(id))
        .findFirst();
  }

  private static ColumnProfile of(
      ColumnNode column, List<Map<String, @Nullable Object>> rows, Optional<Rule> rule) {
    Map<@Nullable String, Integer> counts = new LinkedHashMap<>();
    List<Object> distinct = new ArrayList<>();
    for (Object value : values(column, rows)) {
      if (counts.merge(NamedText.textOf(value), 1, Integer::sum) == 1 && value != null) {
        distinct.add(value);
      }
    }
    List<ValueCount> values = new ArrayList<>();
    counts.forEach((text, count) -> values.add(new ValueCount(text, count)));
    values.sort(Comparator.comparing(value -> -value.count()));
    List<Object> dates =
        distinct.stream()
            .filter(value -> !(value instanceof String text && text.isBlank()))
            .limit(MOST_VALUES)
            .toList();
    return new ColumnProfile(
        values.stream().limit(MOST_VALUES).toList(),
        values.stream()
            .flatMap(value -> Stream.ofNullable(value.text()))
            .filter(isMapped(rule).negate())
            .limit(MOST_VALUES)
            .toList(),
        FORMATS.stream()
            .map(format -> fit(format, dates))
            .sorted(Comparator.comparing(ColumnProfile::merit).reversed())
            .toList(),
        column.parts().stream()
            .filter(part -> part.arrays() == column.arrays())
            .map(part -> key(column, part, rows))
            .toList());
  }

  /** Each item of an array counts as a value of its own. */
  private static List<@Nullable Object> values(
      ColumnNode column, List<Map<String, @Nullable Object>> rows) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Map<String, @Nullable Object> row : rows) {
      values.add(column.valueIn(row));
    }
    for (int level = 0; level < column.arrays(); level++) {
      List<@Nullable Object> lists = new ArrayList<>(values);
      values.clear();
      lists.forEach(list -> values.addAll(list instanceof List<?> items ? items : List.of()));
    }
    return values;
  }

  private static Predicate<String> isMapped(Optional<Rule> rule) {
    for (Exhibit exhibit : rule.map(known -> known.step().exhibits()).orElse(List.of())) {
      if (exhibit instanceof Exhibit.LookupTable lookup) {
        Function<String, String> key =
            text -> lookup.caseSensitive() ? text : text.toLowerCase(Locale.ROOT);
        Set<String> codes =
            lookup.pairs().stream().map(pair -> key.apply(pair.from())).collect(Collectors.toSet());
        return text -> codes.contains(key.apply(text));
      }
    }
    return text -> false;
  }

  private static FormatFit fit(String format, List<Object> values) {
    DateReader reader = new DateReader(List.of(DateFormat.parse(format)), true);
    FormatFit fit = new FormatFit(format, 0, values.size(), null, null);
    for (Object value : values) {
      try {
        String read = NamedText.textOf(reader.read(value));
        fit =
            fit.fits() == 0
                ? new FormatFit(format, 1, values.size(), NamedText.textOf(value), read)
                : new FormatFit(format, fit.fits() + 1, values.size(), fit.example(), fit.reads());
      } catch (DataFault expected) {
        // The value is in another format.
      }
    }
    return fit;
  }

  /** Every epoch unit reads a number, but only one of them gives a likely year. */
  private static int merit(FormatFit fit) {
    boolean likely = String.valueOf(fit.reads()).matches("(19(?!70)|20)\\d\\d-.*");
    return 2 * fit.fits() + (likely ? 1 : 0);
  }

  private static JsonKey key(
      ColumnNode column, ColumnNode part, List<Map<String, @Nullable Object>> rows) {
    List<String> texts = new ArrayList<>();
    values(part, rows)
        .forEach(value -> Optional.ofNullable(NamedText.briefly(value)).ifPresent(texts::add));
    String seen = part.type();
    String type =
        seen.matches(".*(object|array|struct).*")
            ? "json"
            : seen.matches("(int64|decimal) or (int64|decimal)")
                ? "decimal"
                : seen.isEmpty() || seen.contains(" or ") ? "string" : seen;
    return new JsonKey(
        part.name.substring(column.name.length() + 1),
        type,
        texts.size(),
        texts.isEmpty() ? null : texts.get(0));
  }
}
