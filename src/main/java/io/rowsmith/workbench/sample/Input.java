package io.rowsmith.workbench.sample;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of records. A failure of the whole stream is a {@link ConfigFault}. */
public interface Input extends AutoCloseable {
  /** Null at the end. */
  @Nullable Item next();

  /** How much has been read, from 0 to 1, or a negative number if that is not known. */
  double progress();

  /** Those that the input declares, among the tables that have been read. */
  default List<ForeignKey> foreignKeys() {
    return List.of();
  }

  @Override
  void close();
}
