package io.rowsmith.workbench.sample;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.text.regex.Regex;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads topics from their start. It joins no group, commits no offset and creates no topic. */
public final class TopicInput implements Input {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Set<String> INTERNAL =
      Set.of("__consumer_offsets", "__transaction_state", "__share_group_state");
  private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(60);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Request request;
  private final long limit;
  private final TopicDecoder decoder;
  private final Runnable beforeWaiting;
  private final Map<TopicPartition, Long> ends;
  private final Map<String, Long> readByTopic = new HashMap<>();
  private final long size;
  private Iterator<ConsumerRecord<byte[], byte[]>> batch = Collections.emptyIterator();
  private long read;

  /**
   * What to read.
   *
   * @param topic a topic's name or, with {@code isPattern}, a regular expression for whole names
   * @param follow whether to wait for new records, rather than stop at those that are there now
   */
  public record Request(
      String servers,
      String topic,
      boolean isPattern,
      Map<String, String> clientProperties,
      boolean follow) {}

  /** It gives at most {@code limit} records of each topic. */
  public TopicInput(Request request, long limit, TopicDecoder decoder, Runnable beforeWaiting) {
    this.request = request;
    this.limit = limit;
    this.decoder = decoder;
    this.beforeWaiting = beforeWaiting;
    try {
      this.consumer =
          new KafkaConsumer<>(
              settings(request), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    } catch (KafkaException refused) {
      throw fault(refused);
    }
    try {
      List<TopicPartition> partitions =
          partitions().map(info -> new TopicPartition(info.topic(), info.partition())).toList();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      this.ends = new HashMap<>(consumer.endOffsets(partitions));
      this.size =
          partitions.stream()
              .mapToLong(
                  partition -> requireNonNull(ends.get(partition)) - consumer.position(partition))
              .sum();
    } catch (KafkaException | ConfigFault failed) {
      consumer.close();
      throw failed instanceof KafkaException kafka ? fault(kafka) : failed;
    }
  }

  private Stream<PartitionInfo> partitions() {
    String wanted = request.topic();
    if (!request.isPattern()) {
      List<PartitionInfo> partitions = consumer.partitionsFor(wanted);
      if (partitions.isEmpty()) {
        throw new ConfigFault(
            "there is no topic '"
                + wanted
                + "'."
                + Suggestions.didYouMean(wanted, consumer.listTopics().keySet()));
      }
      return partitions.stream();
    }
    Regex pattern = Regex.compile(wanted);
    Map<String, List<PartitionInfo>> topics = new HashMap<>(consumer.listTopics());
    topics.keySet().removeIf(name -> INTERNAL.contains(name) || !pattern.matchesAll(name));
    if (topics.isEmpty()) {
      throw new ConfigFault(
          "no topic matches '"
              + wanted
              + "'. It is a regular expression for the whole name, such as shop[.].*");
    }
    return topics.values().stream().flatMap(List::stream);
  }

  private static Map<String, Object> settings(Request request) {
    Map<String, Object> settings = new HashMap<>();
    settings.put("client.id", "rowsmith");
    settings.put("isolation.level", "read_committed");
    settings.put("default.api.timeout.ms", "15000");
    settings.put("fetch.max.bytes", "8388608");
    settings.put("fetch.max.wait.ms", "100");
    settings.put("enable.metrics.push", "false");
    settings.putAll(request.clientProperties());
    // A client's file often names its application's group, which a preview must leave alone.
    settings.keySet().removeIf(name -> name.startsWith("group."));
    settings.put("enable.auto.commit", "false");
    settings.put("allow.auto.create.topics", "false");
    settings.put("auto.offset.reset", "earliest");
    settings.put("bootstrap.servers", request.servers());
    return settings;
  }

  private ConfigFault fault(KafkaException error) {
    if (error instanceof TimeoutException) {
      return new ConfigFault(
          request.servers()
              + " did not answer in time. Check the address, and give any TLS or SASL settings with --command-config");
    }
    Throwable cause = error.getCause() == null ? error : error.getCause();
    return new ConfigFault(
        "topic '"
            + request.topic()
            + "' at "
            + request.servers()
            + " cannot be read: "
            + cause.getMessage());
  }

  @Override
  public @Nullable Item next() {
    long start = System.nanoTime();
    try {
      while (limit > 0 && !ends.isEmpty()) {
        while (batch.hasNext()) {
          ConsumerRecord<byte[], byte[]> record = batch.next();
          Long end = ends.get(new TopicPartition(record.topic(), record.partition()));
          if (end != null && (request.follow() || record.offset() < end)) {
            read++;
            if (readByTopic.merge(record.topic(), 1L, Long::sum) == limit) {
              leave(partition -> partition.topic().equals(record.topic()));
            }
            return decoder.decode(record);
          }
        }
        if (!request.follow()) {
          leave(partition -> consumer.position(partition) >= requireNonNull(ends.get(partition)));
        }
        if (ends.isEmpty()) {
          break;
        }
        if (!request.follow() && System.nanoTime() - start > STALL_NANOS) {
          throw new TimeoutException();
        }
        beforeWaiting.run();
        batch = consumer.poll(POLL).iterator();
      }
      return null;
    } catch (KafkaException failed) {
      throw fault(failed);
    }
  }

  /** Stops reading these partitions. */
  private void leave(Predicate<TopicPartition> isDone) {
    List<TopicPartition> done = ends.keySet().stream().filter(isDone).toList();
    consumer.pause(done);
    done.forEach(ends::remove);
  }

  @Override
  public double progress() {
    return request.follow() || size == 0 ? -1 : (double) read / size;
  }

  @Override
  public void close() {
    consumer.close();
  }
}
