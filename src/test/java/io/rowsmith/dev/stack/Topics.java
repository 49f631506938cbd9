package io.rowsmith.dev.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Reads and writes a broker's topics as text. Reading commits no offset and creates no topic. */
public final class Topics {
  private final String broker;

  public Topics(String broker) {
    this.broker = broker;
  }

  public Set<String> names() {
    try (var consumer = consumer()) {
      return new TreeSet<>(consumer.listTopics().keySet());
    }
  }

  /** All that the topic holds now; nothing if it does not exist. */
  public List<Message> read(String topic) {
    try (var consumer = consumer()) {
      List<TopicPartition> partitions = partitions(consumer, topic);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      consumer.assign(partitions);
      List<Message> messages = new ArrayList<>();
      while (partitions.stream()
          .anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
        consumer.poll(Duration.ofMillis(100)).forEach(record -> messages.add(message(record)));
      }
      return messages;
    }
  }

  /** How many records were ever written to the topic, found without reading them. */
  public long size(String topic) {
    try (var consumer = consumer()) {
      return consumer.endOffsets(partitions(consumer, topic)).values().stream()
          .mapToLong(Long::longValue)
          .sum();
    }
  }

  /** Waits until the topic has at least this many records, and returns all that it has. */
  public List<Message> await(String topic, int count) {
    Wait.until(count + " records in " + topic, () -> size(topic) >= count);
    return read(topic);
  }

  /** When the producer sent the record at an offset of a topic that has one partition. */
  public Instant sentAt(String topic, long offset) {
    try (var consumer = consumer()) {
      TopicPartition partition = new TopicPartition(topic, 0);
      consumer.assign(List.of(partition));
      consumer.seek(partition, offset);
      return Instant.ofEpochMilli(
          consumer.poll(Duration.ofSeconds(30)).iterator().next().timestamp());
    }
  }

  public void delete(String topic) {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker))) {
      admin.deleteTopics(List.of(topic)).all().toCompletionStage().toCompletableFuture().join();
    }
  }

  public void write(String topic, List<Message> messages) {
    try (var producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", broker), new StringSerializer(), new StringSerializer())) {
      for (var sent :
          messages.stream().map(message -> producer.send(record(topic, message))).toList()) {
        sent.get();
      }
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  private KafkaConsumer<String, String> consumer() {
    return new KafkaConsumer<>(
        Map.of(
            "bootstrap.servers",
            broker,
            "auto.offset.reset",
            "earliest",
            "allow.auto.create.topics",
            "false",
            "fetch.max.wait.ms",
            "20",
            "enable.metrics.push",
            "false"),
        new StringDeserializer(),
        new StringDeserializer());
  }

  private static List<TopicPartition> partitions(KafkaConsumer<?, ?> consumer, String topic) {
    return consumer.partitionsFor(topic).stream()
        .map(info -> new TopicPartition(topic, info.partition()))
        .toList();
  }

  private static Message message(ConsumerRecord<String, String> record) {
    Map<String, String> headers = new LinkedHashMap<>();
    for (Header header : record.headers()) {
      headers.put(header.key(), header.value() == null ? null : new String(header.value(), UTF_8));
    }
    return new Message(record.key(), record.value(), headers);
  }

  private static ProducerRecord<String, String> record(String topic, Message message) {
    var record = new ProducerRecord<>(topic, message.key(), message.value());
    message
        .headers()
        .forEach(
            (name, value) ->
                record.headers().add(name, value == null ? null : value.getBytes(UTF_8)));
    return record;
  }
}
