package io.rowsmith.connect.copies;

import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.connect.envelope.Debezium;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Plan;
import io.rowsmith.rule.CommonOptions.ColumnDefaults;
import io.rowsmith.rule.RuleTrait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;

/** Applies a table's rules to the headers of a record, and takes SQL statements out of it. */
public final class OutputCopies {
  private final Plan.Summary onRows;
  private final DetachedRules rules;
  private final KeyHeaders keys;
  private final boolean removesStatements;

  /**
   * For records that have this plan.
   *
   * @param onRows what the rules do to the table's rows, which a tombstone's plan does not say
   * @param keySchema the one that the record's key came with
   */
  public OutputCopies(
      Plan plan, Plan.Summary onRows, @Nullable Schema keySchema, ColumnDefaults defaults) {
    this.onRows = onRows;
    this.rules = DetachedRules.forCopies(onRows.tableInput().table(), onRows.rules());
    this.keys = new KeyHeaders(plan, keySchema, defaults);
    this.removesStatements =
        onRows.hidesAnything()
            || onRows.filters()
            || onRows.rules().stream().anyMatch(rule -> rule.is(RuleTrait.WITHHOLDS_STATEMENTS));
  }

  /** The fields of an output value whose statements must go. Its rows have this schema, or none. */
  public List<String> statementFields(boolean isEnvelope, @Nullable Schema row) {
    if (!removesStatements) {
      return List.of();
    }
    return isEnvelope
        ? List.of(Debezium.SOURCE)
        : Stream.concat(
                Carrier.UNWRAPPED_STATEMENT.names().stream(),
                // The images of a document are text.
                onRows.tableInput().isDocument() ? Carrier.IMAGE.names().stream() : Stream.empty())
            .flatMap(name -> Stream.of(name, onRows.outputName(name)))
            .filter(Objects::nonNull)
            .distinct()
            .filter(name -> !Schemas.isStruct(row) || Schemas.member(row, name) != null)
            .toList();
  }

  /** A Struct or Map without the statements in these fields; itself if it has none. */
  @SuppressWarnings("ReferenceEquality")
  public static Object withoutStatements(Object holder, List<String> fields) {
    Object result = holder;
    for (String name : fields) {
      Object part = member(holder, name);
      Object rest = part;
      if (part instanceof Struct || part instanceof Map) {
        rest = withoutStatements(part, Carrier.STATEMENT.names());
      } else if (part instanceof String) {
        boolean required =
            holder instanceof Struct struct && !struct.schema().field(name).schema().isOptional();
        rest = required ? "" : null;
      }
      result = rest == part ? result : Containers.with(result, name, rest);
    }
    return result;
  }

  /** The very same headers if none changes. */
  public Headers rewrite(Headers headers, Event event) {
    if (!holdCopies(headers)) {
      return headers;
    }
    List<Header> rewritten = new ArrayList<>(headers.size());
    boolean changed = false;
    for (Header header : headers) {
      List<Header> results = rewrite(header, event);
      changed |= !results.equals(List.of(header));
      rewritten.addAll(results);
    }
    return changed ? new ConnectHeaders(rewritten) : headers;
  }

  /** Debezium gives every record a few headers, and few of those hold any value of the row. */
  private static boolean holdCopies(Headers headers) {
    for (Header header : headers) {
      if (Carrier.among(Carrier.IN_HEADERS, header.key()) != null) {
        return true;
      }
    }
    return false;
  }

  private List<Header> rewrite(Header header, Event event) {
    Carrier carrier = Carrier.among(Carrier.IN_HEADERS, header.key());
    if (carrier == null) {
      return List.of(header);
    }
    return switch (carrier) {
      case COLUMN -> ofColumn(header, event);
      case IMAGE -> List.of(ofImage(header, event));
      case CHANGED_KEY -> List.of(header.value() == null ? header : keys.rewrite(header, event));
      default ->
          List.of(removesStatements && header.value() != null ? ofStatement(header) : header);
    };
  }

  private static Header ofStatement(Header header) {
    return header.value() instanceof Struct source
        ? header.with(header.schema(), withoutStatements(source, Carrier.STATEMENT.names()))
        : emptied(header);
  }

  private Header ofImage(Header header, Event event) {
    if (!(header.value() instanceof Struct row)) {
      return onRows.hidesAnything() ? emptied(header) : header;
    }
    return rules.copyOrNull(row, event) instanceof Struct result
        ? header.with(result.schema(), result)
        : emptied(header);
  }

  private List<Header> ofColumn(Header header, Event event) {
    String prefix =
        Carrier.COLUMN.names().stream().filter(header.key()::startsWith).findFirst().orElseThrow();
    String column = header.key().substring(prefix.length());
    Object value = header.value();
    Schema schema = header.schema();
    // A sink's header converter leaves a mixed list or map with no schema for its items.
    boolean typed =
        schema != null
            && (!(value instanceof List || value instanceof Map) || schema.valueSchema() != null)
            && (value != null || schema.isOptional());
    Object result =
        rules.copyOrNull(
            typed
                ? new Struct(RowCopies.wrap(column, schema)).put(column, value)
                : Collections.singletonMap(column, value),
            event);
    if (result == null) {
      return List.of(emptied(header));
    }
    List<Header> headers = new ArrayList<>();
    for (String name : Containers.names(result)) {
      Object part = member(result, name);
      Schema partSchema = Schemas.member(Schemas.of(result, null), name);
      Header named = header.rename(prefix + name);
      // A header that has lost its column's type can slip past a rule that selects by type.
      boolean same = Objects.deepEquals(part, value);
      headers.add(
          same && value != null && onRows.hides(column)
              ? emptied(named)
              : same && Objects.equals(partSchema, schema) ? named : named.with(partSchema, part));
    }
    return headers;
  }

  private static Header emptied(Header header) {
    return header.with(Schema.OPTIONAL_STRING_SCHEMA, null);
  }
}
