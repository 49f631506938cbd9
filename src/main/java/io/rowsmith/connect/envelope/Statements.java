package io.rowsmith.connect.envelope;

import static io.rowsmith.connect.envelope.ChangeEvent.member;

import io.rowsmith.connect.schema.Containers;
import io.rowsmith.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Takes out the SQL text that MySQL, MariaDB and Oracle send with a change. It spells out hidden
 * values, and those of rows that a filter keeps back.
 */
public final class Statements {
  private static final List<String> IN_SOURCE = List.of("query", "redo_sql");

  /** What ExtractNewRecordState calls them, and the whole {@code source}, in fields and headers. */
  private static final List<String> UNWRAPPED =
      List.of("__query", "__redo_sql", "__source_query", "__source_redo_sql", "__source");

  private final List<String> fields;

  private Statements(List<String> fields) {
    this.fields = fields;
  }

  /** For the output of a plan, whose rows have this schema or none. Null if it can hold none. */
  public static @Nullable Statements in(Plan.Summary plan, boolean envelope, @Nullable Schema row) {
    boolean struct = row != null && row.type() == Schema.Type.STRUCT;
    List<String> fields =
        envelope
            ? List.of("source")
            : UNWRAPPED.stream()
                .flatMap(name -> Stream.of(name, plan.outputName(name)))
                .filter(Objects::nonNull)
                .distinct()
                .filter(name -> row == null || !struct || row.field(name) != null)
                .toList();
    return fields.isEmpty() ? null : new Statements(fields);
  }

  /** The record's value without them; itself if it has none. */
  public Object removeFrom(Object value) {
    return remove(value, fields);
  }

  static Header removeFrom(Header header) {
    if (header.value() == null || !UNWRAPPED.contains(header.key())) {
      return header;
    }
    return header.value() instanceof Struct source
        ? header.with(header.schema(), remove(source, IN_SOURCE))
        : header.with(Schema.OPTIONAL_STRING_SCHEMA, null);
  }

  @SuppressWarnings("ReferenceEquality")
  private static Object remove(Object container, List<String> names) {
    Object result = container;
    for (String name : names) {
      Object part = member(container, name);
      Object rest = part;
      if (part instanceof Struct || part instanceof Map) {
        rest = remove(part, IN_SOURCE);
      } else if (part instanceof String) {
        boolean required =
            container instanceof Struct struct
                && !struct.schema().field(name).schema().isOptional();
        rest = required ? "" : null;
      }
      result = rest == part ? result : Containers.with(result, null, name, rest);
    }
    return result;
  }
}
