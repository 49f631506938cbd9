package io.rowsmith.workbench.edit;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.connect.schema.SchemaStorage;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.OptionValue;
import io.rowsmith.type.Json;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import io.rowsmith.workbench.run.RecordView;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a part of one, with what some rows have shown of it. The root stands for the row.
 */
final class ColumnNode {
  private static final String EACH = "[*]";
  private static final int DEEPEST = 6;

  /** An object with more keys than this is keyed by data, and they make no columns. */
  private static final int MOST_PARTS = 200;

  private static final int MOST_COLUMNS = 5_000;

  private final @Nullable ColumnNode parent;

  /** Null for the items of an array. */
  private final @Nullable String key;

  private final Map<String, ColumnNode> members = new LinkedHashMap<>();
  private final Set<String> seenTypes = new LinkedHashSet<>();
  private @Nullable ColumnNode items;
  private String declaredType = "";

  /** As a rule spells it. */
  final String name;

  /** As an effect gives it, without backticks. */
  final String path;

  /** Zero for a column of the row itself. */
  final int depth;

  private ColumnNode(@Nullable ColumnNode parent, @Nullable String key) {
    this.parent = parent;
    this.key = key;
    this.depth = parent == null ? -1 : parent.depth + 1;
    if (parent == null) {
      name = "";
      path = "";
    } else if (key == null) {
      name = parent.name + EACH;
      path = parent.path + EACH;
    } else {
      String dot = depth == 0 ? "" : ".";
      name = parent.name + dot + OptionValue.spell(ColumnPath.exactly(key));
      path = parent.path + dot + key;
    }
  }

  static ColumnNode root() {
    return new ColumnNode(null, "");
  }

  /** Takes in a record's schema, on the root. */
  void declare(ConnectRecord<?> record) {
    Schema schema = RecordView.rowSchema(record);
    if (schema != null) {
      declare(SchemaStorage.of(schema).type());
    }
  }

  private void declare(Type type) {
    boolean isStruct = type.kind() == Kind.STRUCT;
    declaredType = isStruct ? "struct" : type.kind() == Kind.ARRAY ? "array" : type.toString();
    if (isStruct) {
      type.members().forEach(member -> member(member.name()).declare(member.type()));
    } else if (type.kind() == Kind.ARRAY) {
      items().declare(type.element());
    }
  }

  ColumnNode member(String memberKey) {
    return members.computeIfAbsent(memberKey, first -> new ColumnNode(this, first));
  }

  private ColumnNode items() {
    if (items == null) {
      items = new ColumnNode(this, null);
    }
    return items;
  }

  /** Takes in a decoded value. JSON text has parts too. */
  void add(@Nullable Object value) {
    if (value == null) {
      return;
    }
    seenTypes.add(typeOf(value));
    Object opened = depth < DEEPEST ? Json.opened(value) : null;
    if (opened instanceof Map<?, ?> entries) {
      int most = parent == null ? MOST_COLUMNS : MOST_PARTS;
      entries.forEach(
          (entry, inner) -> {
            String text = String.valueOf(entry);
            if (members.size() < most || members.containsKey(text)) {
              member(text).add(inner);
            }
          });
    } else if (opened instanceof List<?> list) {
      list.stream().limit(MOST_PARTS).forEach(item -> items().add(item));
    }
  }

  private static String typeOf(Object value) {
    return value instanceof Map
        ? "object"
        : value instanceof List
            ? "array"
            : value instanceof BigDecimal ? "decimal" : Types.of(value).toString();
  }

  /** Its value in a row. Inside an array, that is a list with the value of each item. */
  @Nullable Object valueIn(Map<String, @Nullable Object> row) {
    return parent == null ? row : select(parent.valueIn(row), parent.arrays());
  }

  /** How many arrays it lies in. */
  int arrays() {
    return parent == null ? 0 : parent.arrays() + (key == null ? 1 : 0);
  }

  private @Nullable Object select(@Nullable Object outer, int arrays) {
    if (arrays > 0 && outer instanceof List<?> list) {
      List<@Nullable Object> each = new ArrayList<>();
      list.forEach(item -> each.add(select(item, arrays - 1)));
      return each;
    }
    Object opened = Json.opened(outer);
    if (key == null) {
      return opened instanceof List ? opened : null;
    }
    return opened instanceof Map<?, ?> entries ? entries.get(key) : null;
  }

  /** Its parts at any depth, each before its own parts. */
  List<ColumnNode> parts() {
    List<ColumnNode> all = new ArrayList<>();
    Stream.concat(members.values().stream(), Stream.ofNullable(items))
        .forEach(
            part -> {
              all.add(part);
              all.addAll(part.parts());
            });
    return all;
  }

  /** The part of that name or path. */
  Optional<ColumnNode> find(String column) {
    return parts().stream()
        .filter(part -> part.name.equals(column) || part.path.equals(column))
        .findFirst();
  }

  Set<String> memberKeys() {
    return members.keySet();
  }

  /** The column that it is a part of, or null for a column of the row itself. */
  @Nullable ColumnNode outer() {
    return depth > 0 ? parent : null;
  }

  String label() {
    return requireNonNullElse(key, EACH);
  }

  String type() {
    return declaredType.isEmpty() ? String.join(" or ", seenTypes) : declaredType;
  }
}
