package io.rowsmith.workbench.preview;

import io.rowsmith.workbench.database.DatabaseInput;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.sample.FilesInput;
import io.rowsmith.workbench.sample.Input;
import io.rowsmith.workbench.sample.Item;
import io.rowsmith.workbench.sample.JsonRecords;
import io.rowsmith.workbench.sample.Origin;
import io.rowsmith.workbench.sample.SampleListener;
import io.rowsmith.workbench.sample.SampleTopic;
import io.rowsmith.workbench.sample.TextInput;
import io.rowsmith.workbench.sample.TopicDecoder;
import io.rowsmith.workbench.sample.TopicInput;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** Where the records of a sample come from. */
public sealed interface RecordSource {
  /** Opens the first {@code limit} records of each file, topic or table. */
  Input open(Chain chain, JsonRecords json, SampleListener listener, long limit);

  /**
   * JSON or CSV text.
   *
   * @param paths files, folders, or {@code -} to read the stream
   * @param topic null to take it from the records or the file's name
   * @param keyColumns the key of rows that come without one
   */
  record FromText(
      List<Path> paths,
      InputStream stream,
      TextInput.Hints hints,
      @Nullable String topic,
      List<String> keyColumns)
      implements RecordSource {

    @Override
    public Input open(Chain chain, JsonRecords json, SampleListener listener, long limit) {
      List<Path> files = FilesInput.find(paths);
      boolean sink = chain.configuration().isSink();
      List<String> tables = chain.namedTables();
      return new FilesInput(
          files,
          file -> {
            Origin origin =
                topic != null
                    ? new Origin(topic, keyColumns, sink)
                    : new Origin(
                        new SampleTopic(stem(file), files.size() == 1, tables, listener::note),
                        keyColumns,
                        sink);
            return TextInput.open(file.toString(), hints, origin, json, stream, listener);
          },
          limit);
    }

    private static String stem(Path file) {
      return file.toString().equals("-")
          ? "input"
          : String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
    }
  }

  /** Live topics, read with the connector's converters. */
  record FromTopic(TopicInput.Request request) implements RecordSource {
    @Override
    public Input open(Chain chain, JsonRecords json, SampleListener listener, long limit) {
      Origin origin = new Origin(request.topic(), List.of(), chain.configuration().isSink());
      return new TopicInput(
          request,
          limit,
          new TopicDecoder(chain.configuration(), chain.plugins(), origin, json),
          listener::beforeWaiting);
    }
  }

  /** The tables of a database. */
  record FromDatabase(DatabaseInput.DatabaseRequest request) implements RecordSource {
    @Override
    public Input open(Chain chain, JsonRecords json, SampleListener listener, long limit) {
      return new DatabaseInput(
          request, limit, chain.configuration().isSink(), chain.plugins(), listener);
    }
  }

  /** Records that have been read before. They are all given, whatever the limit. */
  record FromMemory(List<ConnectRecord<?>> records) implements RecordSource {
    @Override
    public Input open(Chain chain, JsonRecords json, SampleListener listener, long limit) {
      Iterator<ConnectRecord<?>> rest = records.iterator();
      return new Input() {
        @Override
        public @Nullable Item next() {
          ConnectRecord<?> record = rest.hasNext() ? rest.next() : null;
          return record == null
              ? null
              : new Item("a record of " + record.topic(), record, Item.LineNotation.RECORD, "");
        }

        @Override
        public double progress() {
          return -1;
        }

        @Override
        public void close() {}
      };
    }
  }
}
