package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.config.UserFiles;
import io.rowsmith.workbench.preview.RecordSource;
import io.rowsmith.workbench.preview.Sample;
import io.rowsmith.workbench.sample.TextInput;
import io.rowsmith.workbench.sample.TopicInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that reads records. */
final class InputOptions {
  static final String INPUT = "JSON or CSV files, folders of them, or - for standard input.";

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "The topic to read or, with a file, the topic that its rows are on.")
  private @Nullable String topic;

  @Option(
      names = "--topic-regex",
      paramLabel = "REGEX",
      description = "Read every topic whose whole name matches.")
  private @Nullable String topicRegex;

  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      split = ",",
      description = "The key columns of rows that come without a key.")
  private List<String> keyColumns = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Read at most this many records of each file, topic or table.")
  private @Nullable Long limit;

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description = "auto, csv, jsonl, or rows to take every JSON line as a plain row.")
  private TextInput.InputFormat kind = TextInput.InputFormat.AUTO;

  @Option(
      names = "--separator",
      paramLabel = "CHARACTER",
      description = "The CSV separator, or tab. By default it is found.")
  private @Nullable String separator;

  @Option(
      names = "--header-line",
      paramLabel = "N",
      description = "The line of the CSV header. By default it is found.")
  private int headerLine;

  @Option(
      names = "--bootstrap-server",
      paramLabel = "HOST:PORT",
      description = "Read --topic or --topic-regex from this cluster. No offset is committed.")
  private @Nullable String servers;

  @Option(
      names = "--command-config",
      paramLabel = "FILE",
      description = "Kafka client properties, such as TLS and SASL settings.")
  private @Nullable Path clientConfig;

  @Mixin private DatabaseOptions database = new DatabaseOptions();

  /** As {@link #sample}, but null if nothing names any records. */
  @Nullable Sample optionalSample(List<Path> paths, Terminal terminal) {
    return paths.isEmpty()
            && servers == null
            && topicRegex == null
            && database.source(terminal.environment()) == null
        ? null
        : sample(paths, false, terminal);
  }

  /** The records of the files and folders or, without any, those of the topics or the database. */
  Sample sample(List<Path> paths, boolean follow, Terminal terminal) {
    RecordSource tables = database.source(terminal.environment());
    long most =
        limit != null ? limit : tables != null ? DatabaseOptions.DEFAULT_ROWS : Long.MAX_VALUE;
    if (most < 0 || headerLine < 0) {
      throw new ConfigFault("--limit and --header-line cannot be negative");
    }
    if (tables != null) {
      if (!paths.isEmpty()
          || servers != null
          || topic != null
          || topicRegex != null
          || follow
          || !keyColumns.isEmpty()) {
        throw new ConfigFault(
            "--jdbc-url gives the tables and their keys, so it takes no file, topic or --key. Choose among the tables with --tables");
      }
      return new Sample(tables, most);
    }
    String topics = topicRegex == null ? topic : topic == null ? topicRegex : null;
    if (paths.isEmpty() && servers != null && topics != null) {
      Map<String, String> client =
          clientConfig == null ? Map.of() : UserFiles.parse(clientConfig, UserFiles::properties);
      return new Sample(
          new RecordSource.FromTopic(
              new TopicInput.Request(servers, topics, topicRegex != null, client, follow)),
          most);
    }
    if (paths.isEmpty()
        || servers != null
        || topicRegex != null
        || clientConfig != null
        || follow) {
      throw new ConfigFault(
          "give either an input (files, folders, or - for standard input), or --bootstrap-server and --topic or --topic-regex, or --jdbc-url");
    }
    TextInput.Hints hints = new TextInput.Hints(kind, separator(), headerLine);
    return new Sample(
        new RecordSource.FromText(paths, terminal.in(), hints, topic, keyColumns), most);
  }

  private @Nullable Character separator() {
    if (separator == null) {
      return null;
    }
    String text = separator.matches("(?i)tab|\\\\t") ? "\t" : separator;
    if (!text.matches("[^\"\\r\\n]") || text.length() != 1) {
      throw new ConfigFault("--separator must be one character other than a quote, or tab");
    }
    return text.charAt(0);
  }
}
