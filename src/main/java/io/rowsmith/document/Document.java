package io.rowsmith.document;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Problems;
import io.rowsmith.error.Suggestions;
import io.rowsmith.type.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value in a JSON or YAML document that knows its place, so that a fault can give its path and
 * line. Scalars keep their spelling: YAML's {@code NO} and {@code 007} stay text.
 */
public final class Document {
  private static final Pattern PLAIN_KEY = Pattern.compile("[\\w-]+");

  /** The characters of the text from {@code start} up to, but without, {@code end}. */
  public record Extent(int start, int end) {}

  // Only DocumentReader writes these fields.
  final @Nullable Document parent;

  /** The key in the parent object, or the index in the parent list. */
  final Object step;

  final int line;
  final int column;
  int keyStart = -1;
  int keyEnd;
  int start;
  int end;
  @Nullable Map<String, Document> entries;
  @Nullable List<Document> items;
  @Nullable String text;

  /** Whether the text is a JSON number or boolean. */
  boolean bare;

  /** Whether the text is true or false without quotes, in any letter case that YAML allows. */
  boolean truth;

  Document(@Nullable Document parent, Object step, int line, int column) {
    this.parent = parent;
    this.step = step;
    this.line = line;
    this.column = column;
  }

  public static Document json(String text) {
    return DocumentReader.json(text, null);
  }

  /**
   * Gives the reader each entry of a JSON object, or each item of a list with a null key, and keeps
   * none of them. A key that is there twice comes twice.
   */
  public static void forEachInJson(String text, BiConsumer<@Nullable String, Document> reader) {
    Document root = DocumentReader.json(text, reader);
    if (root.text != null) {
      throw root.fault("expected an object of keys and values");
    }
  }

  /** JSON if it starts with a brace, a bracket or a C-style comment, and otherwise YAML. */
  public static Document jsonOrYaml(String text) {
    return isJson(text) ? DocumentReader.json(text, null) : DocumentReader.yaml(text);
  }

  static boolean isJson(String text) {
    return Stream.of("{", "[", "//", "/*").anyMatch(text.stripLeading()::startsWith);
  }

  /** The keys and indexes that lead to it. */
  public List<Object> steps() {
    return parent == null ? List.of() : below(parent.steps(), step);
  }

  /** The value that keys and indexes lead to from here, or null if there is none. */
  public @Nullable Document find(List<?> steps) {
    Document node = this;
    for (int i = 0; i < steps.size() && node != null; i++) {
      node = node.member(steps.get(i));
    }
    return node;
  }

  /** The entry of a key or the item at an index, or null if there is none. */
  public @Nullable Document member(Object key) {
    if (key instanceof Integer index) {
      return items != null && index >= 0 && index < items.size() ? items.get(index) : null;
    }
    return entries == null ? null : entries.get(key);
  }

  /** The values of an object or a list, in order; none for anything else. */
  public List<Document> members() {
    return entries != null ? List.copyOf(entries.values()) : items != null ? items() : List.of();
  }

  /** Such as {@code tables["public.orders"].columns[2]}. */
  public String path() {
    if (parent == null) {
      return "";
    }
    String outer = parent.path();
    if (!(step instanceof String key)) {
      return outer + "[" + step + "]";
    }
    return outer
        + (!PLAIN_KEY.matcher(key).matches()
            ? "[\"" + key + "\"]"
            : outer.isEmpty() ? key : "." + key);
  }

  public int line() {
    return line;
  }

  /** Where the value's key is written or, if it has none, the value. */
  public Location location() {
    return Location.inDocument(line, column, path());
  }

  /** The value as it is written, with its quotes or brackets. It is empty for a missing value. */
  public Extent extent() {
    return new Extent(start, end);
  }

  /** The value's key with its quotes, or null for a list's item and for the whole document. */
  public @Nullable Extent keyExtent() {
    return keyStart < 0 ? null : new Extent(keyStart, keyEnd);
  }

  public ConfigFault fault(String problem) {
    return new ConfigFault(location(), problem);
  }

  /** Runs code that reads this value, and gives any fault of it this location. */
  public <T> T locate(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (Fault fault) {
      throw fault.within(location());
    }
  }

  public boolean isNull() {
    return entries == null && items == null && text == null;
  }

  public boolean isObject() {
    return entries != null;
  }

  public boolean isList() {
    return items != null;
  }

  /** An object's entries; none for null, which is how YAML reads a key with nothing under it. */
  public Map<String, Document> entries() {
    if (entries == null && !isNull()) {
      throw fault("expected an object of keys and values");
    }
    return entries == null ? Map.of() : Collections.unmodifiableMap(entries);
  }

  /** An object's entries, where any other key than these is a fault. */
  public Map<String, Document> entries(Collection<String> known) {
    Problems.forEach(
        entries().keySet(),
        name -> {
          if (!known.contains(name)) {
            throw requireNonNull(entries().get(name))
                .fault("unknown key '" + name + "'." + Suggestions.didYouMean(name, known));
          }
        });
    return entries();
  }

  public Document required(String name) {
    Document value = entries().get(name);
    if (value == null || value.isNull()) {
      throw fault("'" + name + "' is missing");
    }
    return value;
  }

  /** A list's items; none for null. */
  public List<Document> items() {
    if (items == null && !isNull()) {
      throw fault("expected a list");
    }
    return items == null ? List.of() : Collections.unmodifiableList(items);
  }

  /** A scalar as it was spelled. */
  public String text() {
    if (text == null) {
      throw fault("expected text, a number or a boolean");
    }
    return text;
  }

  public @Nullable String textOrNull() {
    return isNull() ? null : text();
  }

  public boolean flag() {
    if (!text().equalsIgnoreCase("true") && !text().equalsIgnoreCase("false")) {
      throw fault("expected true or false");
    }
    return text().equalsIgnoreCase("true");
  }

  /** A scalar as a string, boolean, Long or BigDecimal. */
  public Object value() {
    return bare ? requireNonNull(locate(() -> Json.parse(text()))) : text();
  }

  /** As {@link Json#parse} would give it, where YAML's {@code FALSE} is a boolean too. */
  public @Nullable Object data() {
    return convert(scalar -> scalar.truth ? (Object) scalar.flag() : scalar.value());
  }

  /**
   * The value as maps and lists that can be edited and written again, where a number or boolean is
   * a {@link Json.Spelled}: its spelling matters, since an option may read it as text.
   */
  public @Nullable Object editable() {
    return convert(scalar -> scalar.bare ? new Json.Spelled(scalar.text()) : scalar.text());
  }

  /** The value as maps and lists in which every scalar is the text that spells it. */
  public @Nullable Object spelled() {
    return convert(Document::text);
  }

  private @Nullable Object convert(Function<Document, Object> scalar) {
    if (entries != null) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      entries.forEach((name, value) -> object.put(name, value.convert(scalar)));
      return object;
    }
    if (items != null) {
      List<@Nullable Object> list = new ArrayList<>();
      items.forEach(item -> list.add(item.convert(scalar)));
      return list;
    }
    return text == null ? null : scalar.apply(this);
  }

  /** An object's entries that are not null: scalars as spelled, lists and objects as JSON text. */
  public Map<String, String> texts() {
    Map<String, String> texts = new LinkedHashMap<>();
    entries()
        .forEach(
            (name, value) -> {
              if (!value.isNull()) {
                texts.put(name, value.text != null ? value.text : value.toJson());
              }
            });
    return texts;
  }

  public String toJson() {
    return Json.compact(editable());
  }

  /** A path with more steps at its end. */
  public static List<Object> below(List<?> path, Object... steps) {
    List<Object> longer = new ArrayList<>(path);
    longer.addAll(List.of(steps));
    return longer;
  }
}
