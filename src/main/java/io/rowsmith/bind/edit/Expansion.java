package io.rowsmith.bind.edit;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnEdits;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.UnavailableFault;
import io.rowsmith.function.Op;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.schemaless.MapAssembly;
import io.rowsmith.plan.schemaless.SeenFields;
import io.rowsmith.plan.schemaless.StalePlan;
import io.rowsmith.rule.Effect;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Storable;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spreads one column's contents over new, optional columns beside it. */
public final class Expansion {
  private final RuleScope scope;
  private final SelectedColumn source;
  private final Column whole;
  private final ColumnReader reader;
  private final ErrorSite site;
  private final ColumnEdits edits;

  public Expansion(RuleScope scope, SelectedColumn source) {
    this.scope = scope;
    this.source = source;
    this.whole = source.column();
    this.reader = scope.reader(source.path(), whole);
    this.site = scope.site(source.path(), List.of(reader));
    this.edits = new ColumnEdits(scope);
  }

  public Type sourceType() {
    return reader.type();
  }

  public String topic() {
    return scope.input().table().topic();
  }

  /** The names of the columns beside the source, as far as a schema tells them. */
  public Predicate<String> takenNames() {
    Set<String> awaited = scope.draft().awaited();
    return source.columns.takenNames().or(name -> awaited.contains(source.columns.prefix() + name));
  }

  /** Refuses to expand a key column, unless the user allows it. */
  public void checkKeyChange() {
    scope.checkKeyChange(source);
  }

  /** Fails the records that have the source. */
  public void refuse(String reason) {
    scope.refuse(source, reason);
  }

  /**
   * Adds a column for each field of a struct, down to a depth, each with its own schema.
   *
   * @param naming gives a column's name from the field names that lead to it
   */
  public void liftFields(int depth, Function<List<String>, String> naming) {
    lift(whole, List.of(), depth, naming);
  }

  private void lift(
      Column column, List<String> path, int depth, Function<List<String>, String> naming) {
    List<Storage.StoredField> fields =
        path.size() < depth && column.type().kind() == Kind.STRUCT
            ? column.storage().fields(column.storedAccessor())
            : null;
    if (fields == null) {
      Column lifted = scope.inSlot(column.renamed().optional()).at(source.columns.end());
      insert(naming.apply(path), lifted, String.join(".", path));
      return;
    }
    for (Storage.StoredField field : fields) {
      List<String> longer = Stream.concat(path.stream(), Stream.of(field.name())).toList();
      lift(Column.of(field.storage(), field.accessor(), column.position()), longer, depth, naming);
    }
  }

  /** Takes the source's value apart once for each image, for {@link Parts#add} to pick from. */
  public Parts parse(Function<Object, Map<String, @Nullable Object>> parser) {
    Accessor parse =
        frame -> {
          Object value = reader.read(frame);
          return value == null || Frame.isAbsent(value) ? value : parser.apply(value);
        };
    // As a string result, it is the marker when the source is.
    return new Parts(scope.compute(site, parse, Type.STRING, !scope.isKeyColumn(source), null));
  }

  /** The parts of the source, by the names that the parser gave them. */
  public final class Parts {
    private final Accessor accessor;

    private Parts(Accessor accessor) {
      this.accessor = accessor;
    }

    /**
     * Adds a column for one part.
     *
     * @param always whether a row without a schema gets null, rather than no entry, if it lacks the
     *     part
     */
    public void add(
        String name, String part, Type type, boolean always, UnaryOperator<Object> conversion) {
      Accessor value =
          frame -> {
            Object parts = accessor.get(frame);
            if (parts instanceof String) {
              throw new UnavailableFault(source.path());
            }
            Object found =
                parts instanceof Map<?, ?> map ? MapAssembly.get(map, part) : Frame.ABSENT;
            if (Frame.isAbsent(found)) {
              return always && !Frame.isAbsent(parts) ? null : found;
            }
            return found == null ? null : Storable.check(conversion.apply(found), type);
          };
      insert(name, edits.added(source.columns, name, List.of(reader), type, value), part);
    }

    /** Fails an update whose {@code before} image does not show what the source held. */
    public void requireBefore(Supplier<String> reason) {

      scope.add(
          event -> {
            Frame after = event.after;
            if (after != null
                && event.op().equals(Op.UPDATE.letter())
                && !reader.isAbsent(after)
                && !reader.isUnavailable(after)
                && !showsSource(event.before)) {
              throw site.failure(new BindFault(reason.get()), after);
            }
          });
    }

    /** Empty text is no JSON, and so stands in for a value that the database did not log. */
    private boolean showsSource(@Nullable Frame before) {
      return before != null
          && !reader.isUnavailable(before)
          && !(reader.type().kind() == Kind.JSON && "".equals(reader.peek(before)));
    }

    /** Makes the marker a data error even if no column is added that could carry it. */
    public void refuseUnavailable() {
      scope.compute(
          site,
          frame -> {
            if (accessor.get(frame) instanceof String) {
              throw new UnavailableFault(source.path());
            }
            return null;
          },
          Type.NULL,
          false,
          null);
    }

    /**
     * For rows without a schema: the parts seen so far. A row with another has the plan bound
     * again.
     */
    public List<String> sighted() {
      return scope.sighted("parts of " + source.path(), accessor);
    }
  }

  /**
   * Has the plan bound again, before each record, if the test says that it is out of date.
   *
   * @param names the columns that the next plan will have, which later rules must leave free
   */
  public void rebindWhen(BooleanSupplier stale, Supplier<Set<String>> names) {
    SeenFields seenFields = scope.draft().seenFields();
    Set<String> awaited = scope.draft().awaited();
    scope.add(
        event -> {
          if (stale.getAsBoolean()) {
            names.get().forEach(name -> awaited.add(source.columns.prefix() + name));
            throw new StalePlan(seenFields);
          }
        });
  }

  /** Reports the {@code keys} option that would fix the columns inferred so far. */
  public void reportInferred(String keys) {
    scope.draft().listener().inferred(scope.rule(), source.path(), keys);
  }

  public void removeSource() {
    scope.effect(Effect.Action.DROP, List.of(reader), "");
    edits.remove(source, ColumnResolver.FLATTENED);
  }

  private void insert(String name, Column column, String part) {
    edits.insert(source.columns, name, column, source.path() + "." + part);
    scope.effect(Effect.Action.ADD, List.of(reader), source.columns.prefix() + name);
    scope.draft().hidden().made(source.columns.prefix() + name, source.path());
  }
}
