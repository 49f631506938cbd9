package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.DataFault;
import io.rowsmith.rule.Exhibit;
import io.rowsmith.rule.Rule;
import io.rowsmith.type.date.DateFormat;
import io.rowsmith.type.date.DateReader;
import io.rowsmith.type.date.UsualFormats;
import io.rowsmith.workbench.run.BoundRule;
import io.rowsmith.workbench.run.Result;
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
import org.jspecify.annotations.Nullable;

/**
 * What the sample holds in one column, for the forms that need more than a text box.
 *
 * @param values the most frequent first, without NULL
 * @param unmapped those that the mapping of a rule lacks
 * @param dateFormats the best first
 * @param keys the parts of a JSON column, outside its arrays
 */
public record ColumnProfile(
    List<String> values, List<String> unmapped, List<FormatFit> dateFormats, List<JsonKey> keys) {
  private static final int MOST_VALUES = 200;

  /**
   * How many of the distinct values a format reads.
   *
   * @param example one that it reads, or null
   * @param reads that example as a date
   */
  public record FormatFit(
      String format, int fits, int of, @Nullable String example, @Nullable String reads) {}

  /** A key, with the type to flatten it to. */
  public record JsonKey(String path, String type, @Nullable String sample) {}

  /** With a rule, the values are those that reach it; otherwise the source's, or the output's. */
  public static ColumnProfile of(EditedTable table, String name, @Nullable String rule) {
    List<BoundRule> steps = table.trial().isValid() ? table.steps() : List.of();
    List<BoundRule> earlier =
        steps.stream().takeWhile(step -> partOf(step, rule).isEmpty()).toList();
    Optional<Rule> written =
        steps.stream().flatMap(step -> partOf(step, rule).stream()).findFirst();
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    Optional<ColumnNode> column = Optional.empty();
    if (written.isPresent() || table.sample().columns().find(name).isEmpty()) {
      FirstRules before = new FirstRules(earlier);
      List<Result> ran = steps.isEmpty() ? List.of() : table.results();
      ran.forEach(result -> before.rowOf(result.input()).ifPresent(rows::add));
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
    Map<String, Integer> counts = new LinkedHashMap<>();
    List<Object> distinct = new ArrayList<>();
    for (Object value : values(column, rows)) {
      if (counts.merge(requireNonNull(NamedText.textOf(value)), 1, Integer::sum) == 1) {
        distinct.add(value);
      }
    }
    List<String> values = new ArrayList<>(counts.keySet());
    values.sort(Comparator.comparing(value -> -counts.getOrDefault(value, 0)));
    List<Object> dates =
        distinct.stream()
            .filter(value -> !(value instanceof String text && text.isBlank()))
            .limit(MOST_VALUES)
            .toList();
    return new ColumnProfile(
        values.stream().limit(MOST_VALUES).toList(),
        values.stream().filter(isMapped(rule).negate()).limit(MOST_VALUES).toList(),
        UsualFormats.OFFERED.stream()
            .map(format -> fit(format, dates))
            .sorted(Comparator.comparing(ColumnProfile::merit).reversed())
            .toList(),
        column.parts().stream()
            .filter(part -> part.arrays() == column.arrays())
            .map(part -> key(column, part, rows))
            .toList());
  }

  /** Those that are not NULL. Each item of an array counts as a value of its own. */
  private static List<Object> values(ColumnNode column, List<Map<String, @Nullable Object>> rows) {
    Stream<?> values = rows.stream().map(column::valueIn);
    for (int level = 0; level < column.arrays(); level++) {
      values =
          values.flatMap(list -> list instanceof List<?> items ? items.stream() : Stream.empty());
    }
    return values.<Object>flatMap(Stream::ofNullable).toList();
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

  private static FormatFit fit(DateFormat format, List<Object> values) {
    DateReader reader = new DateReader(List.of(format), true);
    List<Object> fitting = values.stream().filter(value -> read(reader, value) != null).toList();
    Object example = fitting.isEmpty() ? null : fitting.get(0);
    return new FormatFit(
        format.toString(),
        fitting.size(),
        values.size(),
        NamedText.textOf(example),
        example == null ? null : read(reader, example));
  }

  private static @Nullable String read(DateReader reader, Object value) {
    try {
      return NamedText.textOf(reader.read(value));
    } catch (DataFault inAnotherFormat) {
      return null;
    }
  }

  /** Every epoch unit reads a number, but only one of them gives a likely year. */
  private static int merit(FormatFit fit) {
    boolean likely = String.valueOf(fit.reads()).matches("(19(?!70)|20)\\d\\d-.*");
    return 2 * fit.fits() + (likely ? 1 : 0);
  }

  private static JsonKey key(
      ColumnNode column, ColumnNode part, List<Map<String, @Nullable Object>> rows) {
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
        NamedText.briefly(values(part, rows).stream().findFirst().orElse(null)));
  }
}
