package io.rowsmith.bind.edit;

import io.rowsmith.expression.Syntax;
import io.rowsmith.function.Definition;
import java.util.Set;
import java.util.stream.Stream;

/** How much of a record a value depends on, from the least to the most. */
public enum Dependence {
  TOPIC,
  /** Also what every record of a row shows, its tombstone included. */
  KEY,
  EVENT;

  private static final Set<String> OF_THE_TOPIC = Set.of("topic", "table", "table_schema");
  private static final Set<String> TABLE_FIELDS =
      Set.of("name", "db", "schema", "table", "collection");

  /** This, or more if one of some expressions depends on more. */
  public Dependence and(Stream<Syntax> nodes, Set<String> keyColumns) {
    return nodes
        .map(node -> of(node, keyColumns))
        .reduce(this, (a, b) -> a.compareTo(b) > 0 ? a : b);
  }

  static Dependence of(Syntax node, Set<String> keyColumns) {
    if (node instanceof Syntax.Reference column) {
      return keyColumns.contains(column.path().toString()) ? KEY : EVENT;
    }
    return node instanceof Syntax.Application call
        ? ofFunction(call).and(call.arguments().stream(), keyColumns)
        : TOPIC;
  }

  private static Dependence ofFunction(Syntax.Application call) {
    String name = call.function().name();
    boolean namesTable =
        name.equals("source")
            && call.arguments().get(0) instanceof Syntax.Literal field
            && TABLE_FIELDS.contains(String.valueOf(field.value().constantValue()));
    if (namesTable || name.equals("key")) {
      return KEY;
    }
    boolean varies =
        call.function().is(Definition.Trait.VOLATILE)
            || (call.function().is(Definition.Trait.READS_EVENT) && !OF_THE_TOPIC.contains(name));
    return varies ? EVENT : TOPIC;
  }
}
