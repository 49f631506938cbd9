package io.rowsmith.rule;

import io.rowsmith.error.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A step, with the place where it was written and the common options that govern it.
 *
 * @param transform the transform's simple class name
 * @param files those that its options name, which every worker needs
 */
public record Rule(
    String transform,
    Location location,
    Placement placement,
    List<Path> files,
    CommonOptions commonOptions,
    StepDescription step) {
  /** A rule that is a transform of its own and names no file. */
  public Rule(String transform, CommonOptions commonOptions, StepDescription step) {
    this(transform, Location.UNKNOWN, Placement.ALONE, List.of(), commonOptions, step);
  }

  /** How errors and logs name it. */
  public String label() {
    return placement instanceof Placement.InPipeline
        ? "Pipeline's " + name()
        : placement instanceof Placement.InMapping ? "MapColumns (" + name() + ")" : name();
  }

  /** What tells it from the other rules of the pipeline or the list of mappings that it is in. */
  public String name() {
    if (placement instanceof Placement.InPipeline in) {
      return transform
          + " (line "
          + location.line()
          + ", "
          + location.path()
          + (in.merged() == 0 ? "" : " and " + in.merged() + " more")
          + (in.afterFlatten() ? ") after flatten" : ")");
    }
    return placement instanceof Placement.InMapping in
        ? in.type() + " to '" + in.target() + "'"
        : transform;
  }

  /** Its name with only the line of a pipeline file, which other rules may share. */
  public String shortName() {
    return placement instanceof Placement.InPipeline
        ? transform + " (line " + location.line() + ")"
        : name();
  }

  /** A word for what it does. */
  public String kind() {
    return placement instanceof Placement.InMapping && is(RuleTrait.ONLY_RENAMES)
        ? "One to one"
        : step.kind();
  }

  public boolean is(RuleTrait trait) {
    return step.traits().contains(trait);
  }

  /**
   * A pipeline runs its drop, hash and encryption before its flattening and, with their globs,
   * again after. This tells the second run, whose globs see only the columns that flattening has
   * made.
   */
  public boolean isAfterFlatten() {
    return placement instanceof Placement.InPipeline in && in.afterFlatten();
  }

  /** For the first run: the columns of JSON text whose keys the second will meet as paths. */
  public Set<String> leftForLater() {
    return placement instanceof Placement.InPipeline in ? in.leftForLater() : Set.of();
  }

  /** The rules that do the work: its entries or, if it has none, this one. */
  public List<Rule> parts() {
    return step.entries().isEmpty()
        ? List.of(this)
        : step.entries().stream().map(MappedColumn::rule).toList();
  }

  /** This rule for other tables. */
  public Rule on(TableGlobs tables) {
    return under(commonOptions.with(tables, commonOptions.onMissing()));
  }

  /** This rule as it is under {@code missing.column=ignore}. */
  public Rule ignoringMissing() {
    return under(commonOptions.with(commonOptions.tables(), CommonOptions.OnMissing.IGNORE));
  }

  /** This rule under other common options. */
  public Rule under(CommonOptions others) {
    return new Rule(transform, location, placement, files, others, step);
  }

  /** This rule in another place. */
  public Rule at(Location where, Placement within) {
    return new Rule(transform, where, within, files, commonOptions, step);
  }

  /** A step that works on the value of a record that this rule rejected. */
  public Rule concealing(StepDescription other) {
    return under(commonOptions.forRejectedRecords()).with(other);
  }

  /** Another step that goes by this rule's name and options. */
  public Rule with(StepDescription other) {
    return new Rule(transform, location, placement, files, commonOptions, other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Rule that
        && transform.equals(that.transform)
        && location.equals(that.location)
        && placement.equals(that.placement)
        && files.equals(that.files)
        && commonOptions.equals(that.commonOptions)
        && step.equals(that.step);
  }

  /** It leaves the step out, which may hold a lookup table of any size. */
  @Override
  public int hashCode() {
    return Objects.hash(transform, location, placement);
  }

  /** Whether it decides where a record goes or what form it has, rather than what its key holds. */
  public boolean delivers() {
    return is(RuleTrait.ROUTES) || is(RuleTrait.SOFTENS_DELETES) || is(RuleTrait.UNWRAPS);
  }

  /** The name of a key that is one value, if one of some rules gives it. */
  public static @Nullable String keyColumn(List<Rule> rules) {
    return rules.stream()
        .map(rule -> rule.commonOptions().keyColumn())
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
