package io.rowsmith.workbench.suite;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.rowsmith.connect.envelope.Images;
import io.rowsmith.connect.envelope.MadeEvents;
import io.rowsmith.document.Document;
import io.rowsmith.function.Op;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.sample.Item;
import io.rowsmith.workbench.sample.JsonRecords;
import io.rowsmith.workbench.sample.Origin;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.jspecify.annotations.Nullable;

/**
 * The record that a case describes: a row, a change event, or a line as {@code preview} reads it.
 */
public final class CaseInput {
  /** What a file may set for all of its cases, and a case for itself. */
  static final List<String> SHARED_KEYS =
      List.of("topic", "key", "schema", "defaults", "op", "source");

  private static final String TOMBSTONE = "tombstone";
  private static final Map<String, String> OPS =
      Stream.of(Op.values())
          .filter(op -> op != Op.OTHER)
          .collect(Collectors.toMap(Op::word, Op::letter));

  private final Document item;
  private final Map<String, Document> parts;

  private final Map<String, @Nullable Object> source = new LinkedHashMap<>();

  private CaseInput(Document item, Map<String, Document> parts) {
    this.item = item;
    this.parts = parts;
  }

  static CaseInput read(Document item, Map<String, Document> file) {
    Map<String, Document> parts = new HashMap<>(file);
    parts.putAll(item.entries());
    if (parts.containsKey("input") == parts.containsKey("record")) {
      throw item.fault("give either 'input' or 'record'");
    }
    if (parts.containsKey("record") && item.entries().containsKey("source")) {
      throw item.required("source")
          .fault("a 'record' has its own source. Use 'input', or remove 'source'");
    }
    CaseInput input = new CaseInput(item, parts);
    Stream.of(file, item.entries())
        .flatMap(owner -> Stream.ofNullable(owner.get("source")))
        .forEach(
            block -> block.entries().forEach((name, fact) -> input.source.put(name, fact(fact))));
    return input;
  }

  private static @Nullable Object fact(Document given) {
    Object value = given.isNull() ? null : given.value();
    return value == null || value instanceof Long || value instanceof Boolean
        ? value
        : given.text();
  }

  /** A Debezium operation's letter, or {@code tombstone}, from its letter or name. */
  static String op(Document given) {
    String text = given.text().toLowerCase(Locale.ROOT);
    if (!OPS.containsKey(text) && !OPS.containsValue(text) && !text.equals(TOMBSTONE)) {
      throw given.fault(
          "expected one of "
              + Stream.concat(OPS.keySet().stream(), Stream.of(TOMBSTONE))
                  .sorted()
                  .collect(joining(", ")));
    }
    return OPS.getOrDefault(text, text);
  }

  /** A list of names, or text that separates them with commas. */
  static List<String> names(Document given) {
    return given.isList()
        ? given.items().stream().map(Document::text).toList()
        : ColumnList.split(given.text(), ',');
  }

  private Map<String, Document> entries(String part) {
    Document object = parts.get(part);
    return object == null ? Map.of() : object.entries();
  }

  /** The columns that the case itself gives, which tell what it is about. */
  Set<String> namedColumns(ConnectRecord<?> record) {
    Set<String> names =
        new HashSet<>(
            parts.containsKey("record")
                ? RecordView.of(record).row().keySet()
                : entries("input").keySet());
    names.addAll(entries("before").keySet());
    return names;
  }

  /** As the case gives it, on one line. */
  public String describe() {
    return Stream.of("op", "source", "before", "input", "record")
        .filter(item.entries()::containsKey)
        .map(
            part ->
                (part.equals("input") ? "" : part + " ") + requireNonNull(parts.get(part)).toJson())
        .collect(joining(", "));
  }

  /** Whether the case, or its file, says which topic it is on. */
  boolean namesTopic() {
    return parts.containsKey("topic") || entries("record").containsKey("topic");
  }

  /** The only table that the rules name, so that a short test file needs no topic. */
  static String defaultTopic(Chain chain) {
    List<String> named = chain.namedTables();
    return named.size() == 1
        ? named.get(0)
        : named.stream()
            .filter(glob -> glob.matches("(?i)(.*\\.)?test"))
            .findFirst()
            .orElse("test");
  }

  /** Throws a {@link ConfigFault} with the line of what is wrong. */
  public ConnectRecord<?> record(Chain chain, JsonRecords json) {
    String topic =
        parts.containsKey("topic")
            ? requireNonNull(parts.get("topic")).text()
            : defaultTopic(chain);
    Document key = parts.get("key");
    List<String> keyColumns = key == null || key.isNull() ? List.of() : names(key);
    Origin origin = new Origin(topic, keyColumns, chain.configuration().isSink());
    Document line = parts.get("record");
    if (line != null) {
      Item read = line.locate(() -> json.read(line.data(), "line " + line.line(), origin, false));
      return requireNonNull(read.record());
    }
    Document given = parts.get("op");
    String op = given != null && !given.isNull() ? op(given) : "";
    if (op.isEmpty() && !source.isEmpty()) {
      op = Op.CREATE.letter();
    }
    if (parts.containsKey("before")) {
      if (!op.isEmpty() && Op.ofLetter(op) != Op.UPDATE && item.entries().containsKey("op")) {
        throw item.required("before")
            .fault("only an update has 'before'. The row of a delete is its 'input'");
      }
      op = Op.UPDATE.letter();
    }
    CaseRows rows = new CaseRows(entries("schema"), keyColumns, topic);
    Object row = rows.row(merged(entries("input")), item);
    Object before = parts.containsKey("before") ? rows.row(beforeImage(), item) : null;
    Op change = Op.ofLetter(op);
    SchemaAndValue value =
        switch (change) {
          case OTHER ->
              op.equals(TOMBSTONE) ? SchemaAndValue.NULL : new SchemaAndValue(rows.schema(), row);
          case TRUNCATE ->
              MadeEvents.of(topic, change, new Images(rows.schema(), null, null), source);
          case DELETE -> MadeEvents.of(topic, change, new Images(rows.schema(), row, null), source);
          default -> MadeEvents.of(topic, change, new Images(rows.schema(), before, row), source);
        };
    SchemaAndValue rowKey =
        change == Op.TRUNCATE ? SchemaAndValue.NULL : item.locate(() -> origin.key(row));
    return origin.record(rowKey, value, new ConnectHeaders(), null, 0, null);
  }

  /** An update leaves the columns that {@code before} does not name as they were. */
  private Map<String, Document> beforeImage() {
    Map<String, Document> values = merged(entries("input"));
    values.putAll(entries("before"));
    return values;
  }

  private Map<String, Document> merged(Map<String, Document> own) {
    Map<String, Document> values = new LinkedHashMap<>(entries("defaults"));
    values.putAll(own);
    return values;
  }
}
