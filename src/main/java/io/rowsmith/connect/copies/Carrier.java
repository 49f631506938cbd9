package io.rowsmith.connect.copies;

import io.rowsmith.connect.envelope.Debezium;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every place besides the row and the key where the value of a column travels. A hidden value would
 * leak through any that is missing here. {@link RowCopies} treats those that the row holds before
 * the rules run, and {@link OutputCopies} the others afterwards.
 */
enum Carrier {
  /** A whole image that ExtractNewRecordState added, as a field or a header. */
  IMAGE("__before", "__after"),
  /** One column of an image, as a header such as {@code __before_ssn}. The names are prefixes. */
  COLUMN("__before_", "__after_"),
  /** The field that Iceberg's transform adds to a row, which holds {@link #ICEBERG_KEY}. */
  ICEBERG_FACTS(Debezium.ICEBERG),
  ICEBERG_KEY("key"),
  /** The header with a row's other key, when an update has changed it. */
  CHANGED_KEY(Debezium.OLD_KEY, Debezium.NEW_KEY),
  /**
   * The SQL text that MySQL, MariaDB and Oracle send in {@code source}. It spells out hidden
   * values, and those of rows that a filter keeps back. So do the changes of a MongoDB update, once
   * it is unwrapped.
   */
  STATEMENT("query", "redo_sql", "updatedFields"),
  /** That text, or the whole {@code source}, as a field or a header that unwrapping added. */
  UNWRAPPED_STATEMENT(
      "__query",
      "__redo_sql",
      "__source_query",
      "__source_redo_sql",
      "__source",
      "__updateDescription",
      "__updateDescription_updatedFields",
      "__updatedFields");

  static final List<Carrier> IN_ROW = List.of(IMAGE, ICEBERG_FACTS);
  static final List<Carrier> IN_ICEBERG_FACTS = List.of(ICEBERG_KEY);
  static final List<Carrier> IN_HEADERS = List.of(CHANGED_KEY, UNWRAPPED_STATEMENT, IMAGE, COLUMN);

  private static final Map<String, Carrier> BY_NAME = new HashMap<>();

  static {
    for (Carrier carrier : values()) {
      carrier.names.forEach(name -> BY_NAME.put(name, carrier));
    }
  }

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> names;

  Carrier(String... names) {
    this.names = List.of(names);
  }

  List<String> names() {
    return names;
  }

  /** Which of some carriers a field or header of this name is, if any. */
  static @Nullable Carrier among(List<Carrier> carriers, String name) {
    Carrier carrier = BY_NAME.get(name);
    if (carrier == null
        && (name.startsWith(COLUMN.names.get(0)) || name.startsWith(COLUMN.names.get(1)))) {
      carrier = COLUMN;
    }
    return carrier != null && carriers.contains(carrier) ? carrier : null;
  }
}
