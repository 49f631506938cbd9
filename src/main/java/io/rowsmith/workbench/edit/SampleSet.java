package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowsmith.connect.envelope.RecordParts;
import io.rowsmith.rule.TableName;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.run.Wording;
import io.rowsmith.workbench.sample.Input;
import io.rowsmith.workbench.sample.Item;
import io.rowsmith.workbench.sample.JsonRecords;
import io.rowsmith.workbench.sample.Origin;
import io.rowsmith.workbench.sample.SampleListener;
import io.rowsmith.workbench.sample.SampleTopic;
import io.rowsmith.workbench.sample.TextInput;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** The records that the editor tries rules on, by topic. They are only ever in memory. */
public final class SampleSet {
  private static final int MOST_OF_A_TABLE = 5_000;
  private static final int MOST_RECORDS = 50_000;
  private static final int MOST_NOTES = 20;

  private final Map<String, SampledTable> tables = new LinkedHashMap<>();
  private final Configuration reading;
  private final Set<String> notes = new LinkedHashSet<>();
  private int size;

  /** What came of pasted or uploaded text. */
  public record Upload(int added, List<String> tables, List<String> notes) {}

  /** The configuration says which converters the records are read with. */
  SampleSet(Configuration reading) {
    this.reading = reading;
  }

  /** Throws {@link SampleListener.Stop} once there is no room for more. */
  void add(String place, @Nullable ConnectRecord<?> record, @Nullable String problem) {
    if (record == null) {
      note(place + ": " + problem);
    } else if (size == MOST_RECORDS) {
      notes.add("only the first " + Wording.count(MOST_RECORDS, "record") + " are kept");
      throw new SampleListener.Stop();
    } else if (!RecordParts.of(record).isControl()) {
      String topic = requireNonNullElse(record.topic(), "");
      SampledTable table = tables.computeIfAbsent(topic, SampledTable::new);
      if (table.records().size() < MOST_OF_A_TABLE) {
        table.add(place, record);
        size++;
      } else {
        note(
            "of "
                + topic
                + ", only the first "
                + Wording.count(MOST_OF_A_TABLE, "record")
                + " are kept");
      }
    }
  }

  private void note(String text) {
    if (notes.size() < MOST_NOTES) {
      notes.add(text);
    }
  }

  /** What has been noted since the last call. */
  List<String> takeNotes() {
    List<String> taken = List.copyOf(notes);
    notes.clear();
    return taken;
  }

  /**
   * Reads text as {@code preview} reads a file.
   *
   * @param name says what the text holds, and is never opened
   * @param table the topic of rows that name none, or null to take it from the name
   * @param key the key columns of rows that have no key, or none for those of the table's records
   * @param globs the tables that the rules single out
   */
  Upload upload(
      String name, String content, @Nullable String table, List<String> key, List<String> globs) {
    String label = name.replaceFirst("(?s).*[/\\\\]", "");
    String stem = label.replaceFirst("\\.\\w+$", "");
    SampledTable known = table == null ? null : tables.get(table);
    SampleTopic topic =
        new SampleTopic(
            requireNonNullElse(table, stem.isEmpty() ? "pasted" : stem),
            false,
            table == null ? globs : List.of(),
            this::note);
    boolean sharesKey = key.isEmpty() && known != null && !known.key().contains("");
    Origin origin =
        new Origin(topic, sharesKey ? List.copyOf(requireNonNull(known).key()) : key, false);
    Set<String> topics = new LinkedHashSet<>();
    int before = size;
    try (Input input =
        TextInput.of(label, content, origin, new JsonRecords(reading, this::note), this::note)) {
      for (Item item = input.next(); item != null; item = input.next()) {
        ConnectRecord<?> record = item.record();
        add(item.place(), record, item.problem());
        if (record != null && tables.containsKey(record.topic())) {
          topics.add(record.topic());
        }
      }
    } catch (SampleListener.Stop expected) {
      // The notes say that the rest was left out.
    }
    return new Upload(size - before, List.copyOf(topics), takeNotes());
  }

  Collection<SampledTable> tables() {
    return tables.values();
  }

  @Nullable SampledTable table(String topic) {
    return tables.get(topic);
  }

  public List<TableName> names() {
    return tables().stream().map(SampledTable::name).toList();
  }

  /** The tables whose rules a table's sample meets. An entry without one stands for its first. */
  Set<TableName> namesOf(String table) {
    SampledTable sampled = tables.get(table);
    return sampled == null
        ? Set.of(TableName.of(table.split(",", -1)[0].strip()))
        : sampled.names();
  }
}
