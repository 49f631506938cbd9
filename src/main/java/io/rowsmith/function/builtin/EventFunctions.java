package io.rowsmith.function.builtin;

import static io.rowsmith.function.ArgumentKind.TEXT;
import static io.rowsmith.function.Definition.Trait.READS_EVENT;
import static io.rowsmith.function.Definition.function;
import static io.rowsmith.function.Parameter.of;

import io.rowsmith.function.Definition;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Type;
import java.util.List;

/** Functions that read the record around the row. */
final class EventFunctions {
  static final List<Definition> ALL =
      List.of(
          function("op")
              .returns(Type.STRING)
              .trait(READS_EVENT)
              .describe(
                  "The operation: c (create), r (snapshot read), u (update) or d (delete). For a plain row it is its `__op` field or header, or else d for an unwrapped delete and c for any other.")
              .example("op()", "u")
              .code(call -> call.mapAll(Type.STRING, (values, context) -> context.event().op())),
          function("topic")
              .returns(Type.STRING)
              .trait(READS_EVENT)
              .describe("The record's topic.")
              .example("topic()", "shop.public.orders")
              .code(call -> call.mapAll(Type.STRING, (values, context) -> context.event().topic())),
          function("header", of("name", TEXT))
              .returns(Type.STRING)
              .trait(READS_EVENT)
              .describe("The record's last header of that name as text, or null.")
              .example("header('region')", "eu")
              .example("header('other')", null)
              .code(
                  call ->
                      call.mapOrNull(
                          Type.STRING,
                          (values, context) -> context.event().header((String) values[0]))),
          function("source", of("field", TEXT))
              .returns(Type.STRING)
              .trait(READS_EVENT)
              .describe("A field of the envelope's `source` block as text, or null.")
              .example("source('table')", "orders")
              .code(
                  call ->
                      call.mapOrNull(
                          Type.STRING,
                          (values, context) -> context.event().source((String) values[0]))),
          function("record_timestamp")
              .returns(Type.TIMESTAMP)
              .trait(READS_EVENT)
              .describe(
                  "The Kafka record's timestamp, or null. Debezium's records have none on the source side: use `source('ts_ms')` there.")
              .example("record_timestamp()", "2026-01-15T10:00:00Z")
              .code(
                  call ->
                      call.mapOrNull(
                          Type.TIMESTAMP,
                          (values, context) -> {
                            Long millis = context.event().timestamp();
                            return millis == null ? null : Epochs.instant(millis, 3);
                          })));

  private EventFunctions() {}
}
