package io.rowsmith.cli;

import io.rowsmith.cli.preview.Summary;
import io.rowsmith.cli.terminal.Progress;
import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.config.Plugins;
import io.rowsmith.workbench.config.UserFiles;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.sample.Input;
import io.rowsmith.workbench.sample.Item;
import io.rowsmith.workbench.sample.JsonRecords;
import io.rowsmith.workbench.sample.Origin;
import io.rowsmith.workbench.sample.SampleTopic;
import io.rowsmith.workbench.sample.TextInput;
import io.rowsmith.workbench.sample.TopicDecoder;
import io.rowsmith.workbench.sample.TopicInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads records. */
final class InputOptions {
  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "The topic to read or, with a file, the topic that its rows are on.")
  private @Nullable String topic;

  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      split = ",",
      description = "The key columns of rows that come without a key.")
  private List<String> keyColumns = new ArrayList<>();

  @Option(names = "--limit", paramLabel = "N", description = "Stop after this many records.")
  private long limit = Long.MAX_VALUE;

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description = "auto, csv, jsonl, or rows to take every JSON line as a plain row.")
  private TextInput.Kind kind = TextInput.Kind.AUTO;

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
      description = "Read --topic from this cluster. No offset is committed.")
  private @Nullable String servers;

  @Option(
      names = "--command-config",
      paramLabel = "FILE",
      description = "Kafka client properties, such as TLS and SASL settings.")
  private @Nullable Path clientConfig;

  boolean isLive() {
    return servers != null;
  }

  /** Without a file, the live topic. */
  Input open(
      @Nullable Path file,
      boolean follow,
      Chain chain,
      Plugins plugins,
      JsonRecords json,
      Terminal terminal) {
    if (limit < 0 || headerLine < 0) {
      throw new ConfigFault("--limit and --header-line cannot be negative");
    }
    boolean sink = chain.configuration().isSink();
    if (file == null && servers != null && topic != null) {
      Map<String, String> client =
          clientConfig == null ? Map.of() : UserFiles.parse(clientConfig, UserFiles::properties);
      TopicDecoder decoder =
          new TopicDecoder(
              chain.configuration(), plugins, new Origin(topic, List.of(), sink), json);
      return new TopicInput(
          new TopicInput.Request(servers, topic, client, follow), decoder, terminal::beforeWaiting);
    }
    if (file == null || servers != null || clientConfig != null || follow) {
      throw new ConfigFault(
          "give either an input (a file, or - for standard input), or --bootstrap-server and --topic");
    }
    String stem =
        file.toString().equals("-")
            ? "input"
            : String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
    Origin origin =
        topic != null
            ? new Origin(topic, keyColumns, sink)
            : new Origin(
                new SampleTopic(stem, chain.namedTables(), terminal::note), keyColumns, sink);
    return TextInput.open(
        file.toString(),
        new TextInput.Hints(kind, separator(), headerLine),
        origin,
        json,
        terminal.in(),
        terminal);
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

  /** Runs the input through the chain. A record that cannot be read is reported and passed over. */
  Summary feed(Input input, Chain chain, Terminal terminal, BiConsumer<Item, Result> listener) {
    Summary summary = new Summary(chain);
    Progress progress = new Progress(terminal);
    for (long read = 1; read <= limit; read++) {
      Item item = next(input);
      if (item == null) {
        break;
      }
      ConnectRecord<?> record = item.record();
      if (record == null) {
        summary.addUnreadable();
        terminal.error(item.place() + ": " + item.problem());
      } else {
        Result result = chain.apply(record);
        summary.add(result);
        listener.accept(item, result);
      }
      progress.update(read, input.progress());
    }
    terminal.clearStatus();
    return summary;
  }

  /** Null at the end, or once nobody reads what the records would give. */
  private static @Nullable Item next(Input input) {
    try {
      return input.next();
    } catch (Terminal.ReaderGone expected) {
      return null;
    }
  }

  /** As {@link #feed}, for a sample whose failed records are reported too. */
  Summary sample(
      @Nullable Path file,
      Chain chain,
      Plugins plugins,
      Terminal terminal,
      Consumer<Result> listener) {
    try (Input input =
        open(
            file,
            false,
            chain,
            plugins,
            new JsonRecords(chain.configuration(), terminal::warning),
            terminal)) {
      return feed(
          input,
          chain,
          terminal,
          (item, result) -> {
            report(item, result, terminal);
            listener.accept(result);
          });
    }
  }

  static void report(Item item, Result result, Terminal terminal) {
    if (result.isError()) {
      terminal.error(
          item.place()
              + ": "
              + (result.fate() == Result.Fate.REJECTED ? "rejected: " : "")
              + result.reason());
    }
  }
}
