package io.rowsmith.workbench.sample;

import static java.util.Objects.requireNonNull;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Suggestions;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads a topic from its start. It joins no group, commits no offset and creates no topic. */
public final class TopicInput implements Input {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(60);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Request request;
  private final TopicDecoder decoder;
  private final Runnable beforeWaiting;
  private final Map<TopicPartition, Long> ends;
  private final long size;
  private Iterator<ConsumerRecord<byte[], byte[]>> batch = Collections.emptyIterator();
  private long read;

  /**
   * What to read.
   *
   * @param follow whether to wait for new records, rather than stop at those that are there now
   */
  public record Request(
      String servers, String topic, Map<String, String> clientProperties, boolean follow) {}

  public TopicInput(Request request, TopicDecoder decoder, Runnable beforeWaiting) {
    this.request = request;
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
          consumer.partitionsFor(request.topic()).stream()
              .map(info -> new TopicPartition(info.topic(), info.partition()))
              .toList();
      if (partitions.isEmpty()) {
        throw new ConfigFault(
            "there is no topic '"
                + request.topic()
                + "'."
                + Suggestions.didYouMean(request.topic(), consumer.listTopics().keySet()));
      }
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      this.ends = consumer.endOffsets(partitions);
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
      while (true) {
        while (batch.hasNext()) {
          ConsumerRecord<byte[], byte[]> record = batch.next();
          if (request.follow()
              || record.offset()
                  < requireNonNull(
                      ends.get(new TopicPartition(record.topic(), record.partition())))) {
            read++;
            return decoder.decode(record);
          }
        }
        if (!request.follow()
            && ends.entrySet().stream()
                .allMatch(end -> consumer.position(end.getKey()) >= end.getValue())) {
          return null;
        }
        if (!request.follow() && System.nanoTime() - start > STALL_NANOS) {
          throw new TimeoutException();
        }
        beforeWaiting.run();
        batch = consumer.poll(POLL).iterator();
      }
    } catch (KafkaException failed) {
      throw fault(failed);
    }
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
