package io.rowsmith.rule;

import io.rowsmith.expression.ColumnPath;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a step says of itself before it has met any table. The engine's guards and every command ask
 * this, and never the name of a transform or the text of an option.
 */
public interface StepDescription {
  /** A word for people, such as {@code Hash}. */
  String kind();

  default Set<RuleTrait> traits() {
    return Set.of();
  }

  /** The columns that it selects, or that its expressions name. */
  default ColumnList reads() {
    return ColumnList.NONE;
  }

  /** The columns that it adds or changes. */
  default ColumnList writes() {
    return ColumnList.NONE;
  }

  /**
   * The columns that it hides in any table that has them: those that it drops, hashes, encrypts, or
   * overwrites with an expression or a script.
   */
  default ColumnList hides() {
    return ColumnList.NONE;
  }

  /** The columns that it is about, as a user would list them; empty if it is about whole rows. */
  default String subject() {
    return reads().text();
  }

  /** The options that reports quote and compare, if they say best how it works. */
  default StepSettings settings() {
    return StepSettings.NONE;
  }

  /** How it has one of its effects, such as {@code to int64}; empty if its kind says it all. */
  default String how(Effect effect) {
    return settings().written();
  }

  /** Whether one of its effects leaves a hash in the target. */
  default boolean hashes(Effect effect) {
    return false;
  }

  /** Whether one of its effects leaves nothing in the target that shows the values it read. */
  default boolean conceals(Effect effect) {
    return hashes(effect);
  }

  /** Whether it makes readable again what an earlier rule concealed. */
  default boolean reveals() {
    return false;
  }

  /** What a record must satisfy to be kept, as an expression; empty if it drops no records. */
  default String condition() {
    return "";
  }

  /** Sentences about what it does to whole records. */
  default List<Phrase> rowFacts() {
    return List.of();
  }

  /** What becomes of a NULL, or null if the step never looks at a value. */
  default @Nullable Phrase onNull() {
    return Phrase.of("Stays NULL");
  }

  /** What becomes of a value that is in none of its lists. */
  default Phrase onUnlisted() {
    return Phrase.of("");
  }

  /** What it holds that a reviewer has to read in full. */
  default List<Exhibit> exhibits() {
    return List.of();
  }

  /** The rules that do its work, if it builds a row out of several. */
  default List<MappedColumn> entries() {
    return List.of();
  }

  /** The names that it spells out for its results, which a naming convention leaves alone. */
  default List<ColumnPath> givenNames() {
    return writes().named().stream().filter(name -> !reads().named().contains(name)).toList();
  }

  /** The topic that it gives to records, as it was written; empty if they keep theirs. */
  default String topic() {
    return "";
  }

  /** Where the records of a topic go, or null if that depends on each record or is no topic. */
  default @Nullable String topicFor(String topic) {
    return topic;
  }

  /** The columns of the key that it builds; none if records keep their key. */
  default ColumnList key() {
    return ColumnList.NONE;
  }
}
