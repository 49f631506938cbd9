package io.rowsmith.workbench.edit;

import io.rowsmith.connect.envelope.SourceTable;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.rule.TableName;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.scan.SampleScan;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** The sample records of one topic, and what they show whatever the rules are. */
final class SampledTable {
  /** The first rows are enough to find the columns, and to judge which are personal. */
  private static final int STUDIED_ROWS = 200;

  private final List<SampleRecord> records = new ArrayList<>();
  private final ColumnNode columns = ColumnNode.root();
  private final Set<String> key = new LinkedHashSet<>();
  private final Set<TableName> names = new LinkedHashSet<>();
  private TableName name;
  private @Nullable SampleScan scan;

  /**
   * One record.
   *
   * @param place such as {@code rows.csv, line 12}
   */
  record SampleRecord(String place, ConnectRecord<?> record, RecordView view) {}

  SampledTable(String topic) {
    name = TableName.of(topic);
  }

  void add(String place, ConnectRecord<?> record) {
    RecordView view = RecordView.of(record);
    TableName own =
        SourceTable.of(record.valueSchema(), record.value()).name(name.topic(), record.keySchema());
    names.add(own);
    if (name.otherNames().isEmpty()) {
      name = own;
    }
    if (records.size() < STUDIED_ROWS) {
      columns.declare(record);
      columns.add(view.row());
      scan = null;
    } else {
      view.row().keySet().stream()
          .filter(column -> !columns.memberKeys().contains(column))
          .findAny()
          .ifPresent(unseen -> columns.add(view.row()));
    }
    key.addAll(view.key().keySet());
    records.add(new SampleRecord(place, record, view));
  }

  TableName name() {
    return name;
  }

  /** Those of all its records, since several tables may share a topic. */
  Set<TableName> names() {
    return Set.copyOf(names);
  }

  List<SampleRecord> records() {
    return records;
  }

  SampleRecord record(int index) {
    if (index < 0 || index >= records.size()) {
      throw new ConfigFault("the sample of " + name.topic() + " has no row " + (index + 1));
    }
    return records.get(index);
  }

  ColumnNode columns() {
    return columns;
  }

  Set<String> key() {
    return key;
  }

  SampleScan scan() {
    if (scan == null) {
      scan = new SampleScan();
      records.stream().limit(STUDIED_ROWS).map(SampleRecord::record).forEach(scan::add);
    }
    return scan;
  }
}
