package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.Definition.Trait.READS_EVENT;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Call;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that read the record around the row. */
final class EventFunctions {
  static final List<Definition> ALL =
      List.of(
          event(Type.STRING, "op")
              .describe(
                  "The operation: c (create), r (snapshot read), u (update) or d (delete). For a plain row it is its `__op` field or header, or else d for an unwrapped delete and c for any other.")
              .example("op()", "u")
              .mapAll((values, context) -> context.event().op()),
          event(Type.STRING, "topic")
              .describe("The record's topic.")
              .example("topic()", "shop.public.orders")
              .mapAll((values, context) -> context.event().topic()),
          event(Type.STRING, "table")
              .describe(
                  "The part of the topic after its last dot, which in Debezium's topics is the table.")
              .example("table()", "orders")
              .mapAll((values, context) -> lastPart(context.event().topic())),
          event(Type.STRING, "table_schema")
              .describe(
                  "The part of the topic before `table()`, which is the schema or, in MySQL, the database. Null if the topic has no dot.")
              .example("table_schema()", "public")
              .mapOrNull((values, context) -> schema(context.event().topic())),
          function("key", of("column", TEXT).literal().optional())
              .returns("the type of the key, or of its column")
              .traits(READS_EVENT)
              .describe(
                  "The record's key as earlier rules have left it, or one of its columns. Null if the record has no key.")
              .example("key('id')", "7")
              .code(EventFunctions::key),
          event(Type.TIMESTAMP, "source_time")
              .describe(
                  "When the database made the change, from `source.ts_ms`, or from `__source_ts_ms` after an unwrap. Null if the record has neither.")
              .example("source_time()", "2026-01-15T09:59:58Z")
              .mapOrNull((values, context) -> instant(context.event().sourceTime())),
          event(Type.STRING, "header", of("name", TEXT))
              .describe("The record's last header of that name as text, or null.")
              .example("header('region')", "eu")
              .example("header('other')", null)
              .mapOrNull((values, context) -> context.event().header((String) values[0])),
          event(Type.STRING, "source", of("field", TEXT))
              .describe("A field of the envelope's `source` block as text, or null.")
              .example("source('table')", "orders")
              .mapOrNull((values, context) -> context.event().source((String) values[0])),
          event(Type.TIMESTAMP, "record_timestamp")
              .describe(
                  "The Kafka record's timestamp, or null. Debezium's records have none on the source side: use `source_time()` there.")
              .example("record_timestamp()", "2026-01-15T10:00:00Z")
              .mapOrNull((values, context) -> instant(context.event().timestamp())));

  private EventFunctions() {}

  private static Definition.Builder event(Type result, String name, Parameter... parameters) {
    return function(name, parameters).returns(result).traits(READS_EVENT);
  }

  private static BoundExpression key(Call call) {
    String column = call.size() == 0 ? null : (String) call.argument(0).constantValue();
    return call.environment().key().read(column);
  }

  private static @Nullable String schema(String topic) {
    int dot = topic.lastIndexOf('.');
    return dot < 0 ? null : lastPart(topic.substring(0, dot));
  }

  private static String lastPart(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private static @Nullable Object instant(@Nullable Long millis) {
    return millis == null ? null : Epochs.instant(millis, 3);
  }
}
