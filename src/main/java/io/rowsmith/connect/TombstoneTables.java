package io.rowsmith.connect;

import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.connect.envelope.Debezium;
import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.connect.envelope.SourceTable;
import io.rowsmith.connect.schema.Memo;
import io.rowsmith.error.Suggestions;
import io.rowsmith.function.Op;
import io.rowsmith.rule.TableName;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/**
 * Finds the table of a tombstone, which has no {@code source} block, from the events that came
 * before it on its topic with the same kind of key.
 */
final class TombstoneTables {
  private static final int REMEMBERED = 10_000;

  private final Memo<PlanKey, Events> byKeys = new Memo<>(REMEMBERED);
  private final Memo<List<Object>, SourceTable> deletes = new Memo<>(REMEMBERED);

  /** How sure it is that a tombstone belongs to a table. */
  enum Certainty {
    SURE,
    /** Its topic may hold other tables, though none has been seen. */
    LIKELY,
    /** Its topic holds several tables. */
    NONE
  }

  private record Guess(SourceTable table, Certainty certainty) {}

  /** The events of one topic that have one kind of key. */
  final class Events {
    private volatile @Nullable Guess guess;

    private synchronized Events add(PlanKey event) {
      Guess earlier = guess;
      guess =
          earlier == null
                  || (earlier.certainty() != Certainty.NONE
                      && isSameTable(earlier.table(), event.source()))
              ? new Guess(event.source(), hasOwnTopic(event) ? Certainty.SURE : Certainty.LIKELY)
              : new Guess(SourceTable.UNKNOWN, Certainty.NONE);
      return this;
    }

    /** Where the topic does not tell the table, a delete tells it of the tombstone that follows. */
    void note(PlanKey event, ConnectRecord<?> record) {
      Guess known = guess;
      if (known != null
          && known.certainty() != Certainty.SURE
          && Op.DELETE.letter().equals(member(record.value(), Debezium.OP))) {
        deletes.put(List.of(event.topic(), record.key()), event.source());
      }
    }
  }

  /** Takes in a kind of event that has a key. */
  Events see(PlanKey event) {
    return byKeys.get(event.ofKeyAlone(), first -> new Events()).add(event);
  }

  private static boolean isSameTable(SourceTable first, SourceTable second) {
    return Arrays.asList(first.db(), first.schema(), first.table())
        .equals(Arrays.asList(second.db(), second.schema(), second.table()));
  }

  /** Without a source block the topic's name is all there is, for events and tombstones alike. */
  private static boolean hasOwnTopic(PlanKey event) {
    String table = event.source().table();
    return table == null
        || event.ofKeyAlone().table().names().stream()
            .anyMatch(name -> Suggestions.fold(name).endsWith(Suggestions.fold(table)));
  }

  /** The tombstone's plan key, with its table. */
  PlanKey identify(PlanKey tombstone, @Nullable Object key) {
    PlanKey found = find(tombstone, key);
    return found.source().equals(SourceTable.UNKNOWN)
            && (found.certainty() == Certainty.NONE || byKeys.find(tombstone.ofKeyAlone()) == null)
        ? found.ofTombstone(
            SourceTable.UNKNOWN.in(DocumentForm.ofTombstone(key)), found.certainty())
        : found;
  }

  private PlanKey find(PlanKey tombstone, @Nullable Object key) {
    Events events = byKeys.find(tombstone.ofKeyAlone());
    Guess seen = events == null ? null : events.guess;
    if (seen == null) {
      TableName table = tombstone.table();
      boolean namedByDebezium =
          table.names().stream().anyMatch(name -> name.matches(".+\\..+\\..+"));
      return tombstone.ofTombstone(
          SourceTable.UNKNOWN, namedByDebezium ? Certainty.SURE : Certainty.LIKELY);
    }
    SourceTable deleted =
        seen.certainty() == Certainty.SURE || key == null
            ? null
            : deletes.find(List.of(tombstone.topic(), key));
    return deleted != null
        ? tombstone.ofTombstone(deleted, Certainty.SURE)
        : tombstone.ofTombstone(seen.table(), seen.certainty());
  }
}
