package io.rowsmith.option;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Problems;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The value of an option: text from a connector's configuration, a value in a pipeline file, or
 * items gathered from several places in one. Each form has one reader here, which takes all three
 * and reports every bad item at its own location.
 */
public final class OptionValue {
  /** An item of a list, or with a right side a pair or an assignment. */
  public record OptionItem(String left, @Nullable String right, Location location) {
    /** What stands on either side of a pair's colon. */
    public List<String> sides() {
      return right == null ? ColumnList.split(left, ':') : List.of(left, right);
    }
  }

  private final Location location;
  private final @Nullable Document tree;
  private final @Nullable List<OptionItem> gathered;
  private @Nullable String text;

  /** How many lines were trimmed from the start of the text. */
  private int blankLines;

  private OptionValue(
      Location location,
      @Nullable String text,
      @Nullable Document tree,
      @Nullable List<OptionItem> gathered) {
    this.location = location;
    this.text = text;
    this.tree = tree;
    this.gathered = gathered;
  }

  public static OptionValue of(String text) {
    return of(text, Location.UNKNOWN);
  }

  public static OptionValue of(String text, Location location) {
    return new OptionValue(location, text, null, null);
  }

  public static OptionValue of(Document value) {
    return value.isList() || value.isObject()
        ? new OptionValue(value.location(), null, value, null)
        : new OptionValue(value.location(), value.textOrNull(), null, null);
  }

  public static OptionValue of(List<OptionItem> items) {
    return new OptionValue(items.get(0).location(), null, null, items);
  }

  /** The entries of an object, in a map that the caller may change. */
  public static Map<String, OptionValue> byName(Document object) {
    Map<String, OptionValue> values = new LinkedHashMap<>();
    object.entries().forEach((name, value) -> values.put(name, of(value)));
    // Each of these has a choice that is spelled null.
    for (Option<?> option : List.of(Common.ON_ERROR, Common.MISSING_COLUMN)) {
      values.computeIfPresent(
          option.name(), (name, value) -> value.isNull() ? of("null", value.location) : value);
    }
    return values;
  }

  /** The entries of an object that have a value, as a connector's configuration would give them. */
  public static Map<String, String> texts(Document object) {
    Map<String, String> texts = new LinkedHashMap<>();
    byName(object)
        .forEach(
            (name, value) ->
                texts.compute(name, (same, none) -> value.isNull() ? null : value.text()));
    return texts;
  }

  public Location location() {
    return location;
  }

  /** Runs code that reads this value, and gives this location to any fault that has none in it. */
  public <T> T locate(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (Fault fault) {
      throw isStructured() ? fault : fault.within(location);
    }
  }

  OptionValue trimmed() {
    String whole = text();
    String trimmed = whole.trim();
    if (trimmed.length() == whole.length()) {
      return this;
    }
    OptionValue value = of(trimmed, location);
    value.blankLines = (int) whole.chars().takeWhile(c -> c <= ' ').filter(c -> c == '\n').count();
    return value;
  }

  /** Whether it is a key with nothing under it, which is the same as leaving the option out. */
  public boolean isNull() {
    return text == null && !isStructured();
  }

  /** Whether it came as a list, an object or items, rather than as text. */
  public boolean isStructured() {
    return tree != null || gathered != null;
  }

  /** The value for an option that takes text, where a list or an object stands for its JSON. */
  public String text() {
    if (text == null && tree != null) {
      text = tree.toJson();
    }
    return text != null ? text : gathered == null ? "" : written(Option.Form.LIST);
  }

  /** The list or object, which text gives as JSON. */
  public Document tree() {
    return tree != null ? tree : Document.json(text());
  }

  /** The same, where text may also be YAML. */
  public Document jsonOrYaml() {
    return tree != null ? tree : Document.jsonOrYaml("\n".repeat(blankLines) + text());
  }

  /** Reads {@code a, b} or a list. */
  public <T> List<T> list(Function<String, T> reader) {
    List<T> read = new ArrayList<>();
    forEachItem(Option.Form.LIST, item -> read.add(reader.apply(item.left())));
    return read;
  }

  /** Reads a list of names, paths, globs and types. */
  public ColumnList columns() {
    List<ColumnList> lists = list(ColumnList::parse);
    if (lists.isEmpty()) {
      throw new ConfigFault("name at least one column");
    }
    return new ColumnList(lists.stream().flatMap(list -> list.selectors().stream()).toList());
  }

  /** Reads {@code a:b, c:d} or an object. The example shows the form in a message. */
  public void pairs(String example, BiConsumer<String, String> reader) {
    if (items(Option.Form.PAIRS).isEmpty()) {
      throw new ConfigFault("give at least one " + example);
    }
    forEachItem(
        Option.Form.PAIRS,
        item -> {
          List<String> sides = item.sides();
          if (sides.size() != 2 || sides.contains("")) {
            throw new ConfigFault(
                "'"
                    + String.join(":", sides)
                    + "' is not of the form "
                    + example
                    + ". A name that holds a colon or comma goes in backticks");
          }
          reader.accept(sides.get(0), sides.get(1));
        });
  }

  /** Reads every item, and then throws one fault with the problems of them all. */
  public void forEachItem(Option.Form form, Consumer<OptionItem> reader) {
    Problems.forEach(
        items(form),
        item -> {
          try {
            reader.accept(item);
          } catch (Fault fault) {
            throw fault.within(item.location());
          }
        });
  }

  /** The items of a list, of pairs or of assignments, however they were given. */
  public List<OptionItem> items(Option.Form form) {
    if (gathered != null) {
      return gathered;
    }
    boolean named = form != Option.Form.LIST;
    boolean assigns = form == Option.Form.ASSIGNMENTS;
    if (tree == null && !text().startsWith("[") && !(named && text().startsWith("{"))) {
      return assigns
          ? List.of(new OptionItem(text(), null, Location.UNKNOWN))
          : split(text(), null);
    }
    List<OptionItem> items = new ArrayList<>();
    Function<Document, Location> located =
        item -> tree != null || assigns ? item.location() : Location.UNKNOWN;
    Document root = tree();
    if (named && root.isObject()) {
      Problems.forEach(
          root.entries().entrySet(),
          entry -> {
            Document value = entry.getValue();
            String right = assigns ? value.isNull() ? "" : value.text() : oneItem(value.text());
            items.add(new OptionItem(oneItem(entry.getKey()), right, located.apply(value)));
          });
    } else {
      Problems.forEach(
          root.items(),
          item ->
              items.addAll(
                  assigns
                      ? List.of(new OptionItem(item.text(), null, located.apply(item)))
                      : split(named ? item.text() : oneItem(item.text()), located.apply(item))));
    }
    return items;
  }

  /** The items between commas. Without a location, each is located by its offset in the text. */
  private static List<OptionItem> split(String text, @Nullable Location location) {
    List<OptionItem> items = new ArrayList<>();
    int end = 0;
    for (String item : ColumnList.split(text, ',')) {
      int start = text.indexOf(item, end);
      end = start + item.length();
      if (!item.isEmpty()) {
        items.add(
            new OptionItem(
                item, null, location != null ? location : Location.UNKNOWN.atOffset(start)));
      }
    }
    return items;
  }

  /** A name that stands alone in a document, in backticks if it holds a comma or a colon. */
  public static String oneItem(String name) {
    boolean splits =
        ColumnList.split(name, ',').size() > 1 || ColumnList.split(name, ':').size() > 1;
    return splits && !name.contains("`") ? "`" + name + "`" : name.strip();
  }

  /** A path as options and expressions spell it. */
  public static String spell(ColumnPath path) {
    return path.quoted(name -> name.matches("[A-Za-z_]\\w*"));
  }

  /** The value as a connector's configuration would give it, for people to read. */
  String written(Option.Form form) {
    boolean hasItems = form == Option.Form.LIST || form == Option.Form.PAIRS;
    return !hasItems || !(isStructured() || text().startsWith("[") || text().startsWith("{"))
        ? text()
        : items(form).stream()
            .map(item -> item.right() == null ? item.left() : item.left() + ":" + item.right())
            .collect(Collectors.joining(","));
  }
}
