package io.rowsmith.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.error.BindFault;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * A record on its way to the reject topic. Later transforms know it by its class, which survives
 * other transforms but not a trip through Kafka.
 */
final class RejectedRecord extends SourceRecord {
  private static final String HEADER = "rowsmith.error.";
  private static final String DATA = HEADER + "data";
  private static final String SAFE = "safe";

  private final History history;

  /**
   * What has happened to the record.
   *
   * @param planKey that of the record as it reached the transform that rejected it
   * @param rules those of that transform and of the later ones so far
   * @param metOthers whether a transform that is not Rowsmith's has changed it since
   */
  record History(RuleFailure failure, PlanKey planKey, List<Rule> rules, boolean metOthers) {
    boolean isRaw() {
      return failure.rule().commonOptions().rawRejects();
    }
  }

  RejectedRecord(SourceRecord from, History history) {
    super(
        from.sourcePartition(),
        from.sourceOffset(),
        history.failure().rule().commonOptions().rejectTopic(),
        null,
        from.keySchema(),
        from.key(),
        from.valueSchema(),
        from.value(),
        from.timestamp(),
        from.headers().duplicate());
    this.history = history;
  }

  History history() {
    return history;
  }

  /** Adds the headers that say why. Only a raw record's may quote values. */
  RejectedRecord explained() {
    RuleFailure failure = history.failure();
    String topic = history.planKey().topic();
    String message = (history.isRaw() ? failure : failure.withoutValues()).describe(topic);
    for (Map.Entry<String, String> fact :
        List.of(
            Map.entry(HEADER + "transform", failure.rule().label()),
            Map.entry(HEADER + "topic", topic),
            Map.entry(HEADER + "column", failure.column()),
            Map.entry(HEADER + "message", message),
            Map.entry(DATA, history.isRaw() ? "raw" : SAFE))) {
      headers().remove(fact.getKey()).addString(fact.getKey(), fact.getValue());
    }
    return this;
  }

  /** The headers that say why, and no others. */
  static List<Header> explanation(SourceRecord record) {
    List<Header> headers = new ArrayList<>();
    record.headers().forEach(headers::add);
    headers.removeIf(header -> !header.key().startsWith(HEADER));
    return headers;
  }

  /** Columns are missing from a safe record and its key is already changed, so no rule fits it. */
  static void refuseReplay(ConnectRecord<?> record) {
    Header data = record.headers().isEmpty() ? null : record.headers().lastWithName(DATA);
    if (data != null
        && !(data.value() instanceof byte[] bytes ? new String(bytes, UTF_8) : "" + data.value())
            .contains("raw")) {
      throw new BindFault(
          "this record was rejected without its hidden values, so it cannot be replayed."
              + " Have the source send the row again, or set reject.data=raw on the source for records that are to be replayed");
    }
  }

  /** No router can carry it off to a topic of clean rows: the topic and partition stay. */
  @Override
  public SourceRecord newRecord(
      String topic,
      Integer partition,
      Schema keySchema,
      Object key,
      Schema valueSchema,
      Object value,
      Long timestamp,
      Iterable<Header> headers) {
    return new RejectedRecord(
        super.newRecord(topic, partition, keySchema, key, valueSchema, value, timestamp, headers),
        new History(history.failure(), history.planKey(), history.rules(), true));
  }
}
