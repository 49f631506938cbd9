package io.rowsmith.connect.document;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.type.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A place in a document, and what an update says of it.
 *
 * @param path keys and array indexes, where {@link #ANY} stands for every index
 * @param origin its position in {@code updatedFields} or {@code truncatedArrays}, or -1
 */
record Change(List<String> path, Cause cause, int origin) {
  static final String ANY = "*";

  enum Cause {
    /** It did not change, but its value is at hand, as the key's is. */
    KNOWN,
    UPDATED,
    REMOVED,
    /** The elements at the end of an array are gone. The path ends in {@link #ANY}. */
    TRUNCATED,
    /** A rule computes it from something that changed. */
    DERIVED,
    /** A rule computes it from the event, so it changes with each one. */
    OF_EVENT
  }

  /** The parts of a name such as {@code contacts.0.phone}. */
  static List<String> split(String dotted) {
    String[] parts = dotted.split("\\.", Limits.DEPTH + 1);
    Limits.checkDepth(parts.length);
    return List.of(parts);
  }

  /** The parts of a rule's path, such as {@code contacts[*].phone}. */
  static List<String> parts(String path) {
    return ColumnPath.unquoted(path).segments().stream()
        .map(
            part ->
                part.isSubscript()
                    ? part.text().substring(1, part.text().length() - 1)
                    : part.text())
        .toList();
  }

  /** Whether one of the places is a start of the path, of at most so many parts. */
  static boolean liesIn(Set<List<String>> places, List<String> path, int longest) {
    return IntStream.rangeClosed(1, longest).anyMatch(end -> places.contains(path.subList(0, end)));
  }

  static boolean isIndex(String part) {
    return !part.isEmpty()
        && part.length() < 8
        && (part.length() == 1 || part.charAt(0) != '0')
        && part.chars().allMatch(digit -> digit >= '0' && digit <= '9');
  }

  /** Whether this is that place, or lies in it. */
  boolean isWithin(List<String> other) {
    return shared(other) == other.size();
  }

  /** Whether that place is this, or lies in it. */
  boolean holds(List<String> other) {
    return shared(other) == path.size();
  }

  boolean overlaps(List<String> other) {
    return shared(other) == Math.min(path.size(), other.size());
  }

  /** A rule's path with this one's indexes. It ends at the first array that has none here. */
  List<String> fill(List<String> pattern) {
    List<String> filled = new ArrayList<>(path.subList(0, shared(pattern)));
    for (int i = 0; i < pattern.size(); i++) {
      boolean isAny = pattern.get(i).equals(ANY);
      if (i < filled.size()) {
        filled.set(i, isAny ? path.get(i) : pattern.get(i));
      } else if (isAny) {
        break;
      } else {
        filled.add(pattern.get(i));
      }
    }
    return filled;
  }

  /** Its index in each array on a rule's path, or a subscript for every item where it has none. */
  List<Integer> indexesOn(ColumnPath pattern) {
    return IntStream.range(0, pattern.size())
        .filter(pattern::isSubscript)
        .mapToObj(
            at ->
                at < path.size() && isIndex(path.get(at))
                    ? Integer.parseInt(path.get(at))
                    : ColumnPath.EVERY_ITEM)
        .toList();
  }

  /** This change once a place that it lies in has another name. */
  Change moved(List<String> from, List<String> to) {
    List<String> moved = fill(to);
    moved.addAll(path.subList(from.size(), path.size()));
    return new Change(moved, cause, origin);
  }

  private int shared(List<String> other) {
    int count = 0;
    while (count < Math.min(path.size(), other.size())
        && agree(path.get(count), other.get(count))) {
      count++;
    }
    return count;
  }

  private static boolean agree(String first, String second) {
    return first.equals(second)
        || (first.equals(ANY) && isIndex(second))
        || (second.equals(ANY) && isIndex(first));
  }
}
