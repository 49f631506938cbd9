package io.rowsmith.rule;

import io.rowsmith.text.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The names that a record's table goes by.
 *
 * @param otherNames those that its schemas and its envelope's {@code source} give, which outlast a
 *     router
 */
public record TableName(String topic, List<String> otherNames) {
  /** A table that is known by its topic alone. */
  public static TableName of(String topic) {
    return new TableName(topic, List.of());
  }

  public List<String> names() {
    return Stream.concat(Stream.of(topic), otherNames.stream()).distinct().toList();
  }

  /** Each name, and each part of one that follows a dot. */
  List<String> tails() {
    List<String> tails = new ArrayList<>();
    for (String name : names()) {
      int start = 0;
      do {
        tails.add(name.substring(start));
        start = name.indexOf('.', start) + 1;
      } while (start > 0);
    }
    return tails;
  }

  public boolean matches(Wildcards glob) {
    return tails().stream().anyMatch(glob::matches);
  }

  /** The most telling name, which a user can write in {@code tables}. */
  public String shortName() {
    String name = otherNames.isEmpty() ? topic : otherNames.get(0);
    return name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1);
  }

  /**
   * The name for its entry in a pipeline. A tombstone is known by its topic, so the topic's
   * spelling of an odd name is preferred.
   */
  public String entryName() {
    String inTopic = shortName().replaceAll("[^A-Za-z0-9._-]", "_");
    return topic.endsWith(inTopic) ? inTopic : shortName();
  }

  static String lastPart(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** The same table on another topic. It still goes by its old names. */
  public TableName movedTo(String newTopic) {
    return new TableName(newTopic, otherNames).alsoKnownAs(List.of(topic));
  }

  public TableName alsoKnownAs(List<String> more) {
    return new TableName(
        topic,
        Stream.concat(otherNames.stream(), more.stream().filter(name -> !name.equals(topic)))
            .distinct()
            .toList());
  }
}
