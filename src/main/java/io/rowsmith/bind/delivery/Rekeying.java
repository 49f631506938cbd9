package io.rowsmith.bind.delivery;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.KeyView;
import io.rowsmith.bind.scope.PathValues;
import io.rowsmith.bind.scope.PlanDraft;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.Provenance;
import io.rowsmith.plan.RowAddress;
import io.rowsmith.plan.Storage;
import io.rowsmith.plan.TableInput;
import io.rowsmith.rule.Effect;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds a new key, so that all the records of a row get the same one and no two rows share it. */
public record Rekeying(RuleScope scope, KeyLayout layout, boolean fullBeforeImages) {
  private static final String PART = "key";

  public void bind() {
    KeyView old = scope.draft().key();
    List<String> names = layout.columns().stream().map(ColumnPath::toString).toList();
    boolean isFromKey = old != null && old.names().containsAll(names);
    RuleScope source = old != null && isFromKey ? scope.onKey(old) : scope;
    Map<ColumnPath, Column> columns = new LinkedHashMap<>();
    for (ColumnPath path : layout.columns()) {
      List<SelectedColumn> selection =
          isFromKey || !scope.isKey() ? new ColumnResolver(source).required(path) : List.of();
      if (selection.stream().anyMatch(selected -> selected.depth() > 0)) {
        throw new BindFault(
            "'"
                + path
                + "' lies in an array. Copy it to a column of its own with ComputeColumns, and make that the key");
      }
      if (selection.stream().anyMatch(selected -> selected.column().storage().isRandomised())) {
        throw new BindFault(
            "'"
                + path
                + "' was encrypted with a randomised keyset, which would give its row another key in every record. Use a deterministic (AES-SIV) keyset for it");
      }
      if (!selection.isEmpty()) {
        columns.put(path, new PathValues(source).one(selection));
      }
    }
    List<ColumnReader> readers = new ArrayList<>();
    columns.forEach((path, column) -> readers.add(source.reader(path.toString(), column)));
    ErrorSite site = scope.site(String.join(", ", names), readers);
    if (columns.size() < names.size()) {
      // Under missing.column=ignore, a table that lacks a column keeps its key.
      if (scope.isKey() || scope.input().isPartial()) {
        scope.add(new RowAddress(site, PART, fullBeforeImages, null, Event::replaceKey));
      }
      return;
    }
    if (old != null) {
      checkOldKey(old, names);
    }
    Storage.Stored key = build(source, columns, readers);
    if (isFromKey) {
      scope.add(new Rebuild(site, key.accessor()));
    } else {
      checkImages(scope, PART, fullBeforeImages);
      scope.add(new RowAddress(site, PART, fullBeforeImages, key.accessor(), Event::replaceKey));
    }
    boolean isStruct = layout.format() == KeyLayout.KeyFormat.STRUCT;
    List<String> mapKeys =
        isStruct && key.storage().entry() != null
            ? layout.columns().stream().map(KeyLayout::field).toList()
            : null;
    Provenance known = scope.input().provenance().withKeySources(isStruct ? List.of() : names);
    scope.draft().continueWith(scope.input().withKey(key.storage(), mapKeys).with(known));
  }

  /** Refuses a topic or key that reads more than the key, where deletes could not follow it. */
  static void checkImages(RuleScope scope, String part, boolean fullBeforeImages) {
    TableInput input = scope.input();
    if (input.kind() == TableInput.Wrapping.UNWRAPPED && !scope.isKey()) {
      throw new BindFault(
          "these rows were unwrapped from change events, so a "
              + part
              + " that depends on more than their key could not follow an update or a delete. Put this rule, with before.images=full, ahead of whatever unwraps them");
    }
    // A truncate has no key, so only the records of a table without one can tell.
    if (scope.draft().isEnvelope() && input.key() != null && !fullBeforeImages) {
      throw RowAddress.needsFullImages(part);
    }
  }

  private void checkOldKey(KeyView old, List<String> names) {
    List<String> columns = scope.draft().keyColumns();
    String left =
        columns.stream()
            .filter(column -> !names.contains(column))
            .collect(Collectors.joining("', '"));
    if (!scope.commonOptions().allowKeyChanges()
        && (!left.isEmpty() || (columns.isEmpty() && old.isValue()))) {
      throw new BindFault(
          (left.isEmpty()
                  ? "the new key replaces a plain value, so two rows could get the same key. Name that value's column in key.column and list it"
                  : "the new key leaves out the key column '"
                      + left
                      + "', so two rows could get the same key. List it")
              + ", or set key.changes=allow if that cannot happen");
    }
  }

  private Storage.Stored build(
      RuleScope source, Map<ColumnPath, Column> columns, List<ColumnReader> readers) {
    Storage holder = source.columns().storage();
    ColumnReader[] all = readers.toArray(ColumnReader[]::new);
    if (layout.format() == KeyLayout.KeyFormat.TEXT) {
      return new Storage.Stored(
          holder.added(Type.STRING).inKey(), frame -> layout.join(values(all, frame)));
    }
    // A struct tells NULL from every value, so a key that had one may keep it.
    boolean takesNull = source.isKey() && layout.format() == KeyLayout.KeyFormat.STRUCT;
    List<Storage.StoredField> fields = new ArrayList<>();
    columns.forEach(
        (path, column) -> {
          Storage storage = takesNull ? column.storage() : column.storage().inKey();
          fields.add(
              new Storage.StoredField(KeyLayout.field(path), storage, column.storedAccessor()));
        });
    Storage.Stored key =
        layout.format() == KeyLayout.KeyFormat.VALUE
            ? value(fields.get(0))
            : struct(holder, fields);
    return takesNull
        ? key
        : new Storage.Stored(
            key.storage(),
            frame -> {
              for (ColumnReader reader : all) {
                value(reader, frame);
              }
              return key.accessor().get(frame);
            });
  }

  private Storage.Stored value(Storage.StoredField column) {
    if (!column.storage().type().members().isEmpty()) {
      throw new BindFault(
          "'"
              + column.name()
              + "' is a "
              + column.storage().type()
              + ", which is not a plain value. Use format=struct or format=text");
    }
    return new Storage.Stored(column.storage(), column.accessor());
  }

  /** A struct takes the name of the old key's schema, by which later rules know the table. */
  private Storage.Stored struct(Storage holder, List<Storage.StoredField> fields) {
    if (!holder.hasSchema() || holder.entry() != null) {
      return new Storage.Stored(
          holder,
          frame -> {
            Map<String, @Nullable Object> key = new LinkedHashMap<>();
            fields.forEach(field -> key.put(field.name(), field.accessor().get(frame)));
            return key;
          });
    }
    Storage old = scope.input().key();
    return (old != null && old.type().kind() == Kind.STRUCT ? old : holder.inKey())
        .structOf(fields);
  }

  private static Object[] values(ColumnReader[] readers, Frame frame) {
    Object[] values = new Object[readers.length];
    for (int i = 0; i < readers.length; i++) {
      values[i] = value(readers[i], frame);
    }
    return values;
  }

  private static Object value(ColumnReader reader, Frame frame) {
    Object value = reader.evaluate(frame);
    if (value == null) {
      throw new DataFault(
          "'"
              + reader.name()
              + "' is NULL, and all such rows would share one key. Give it a value first, or choose other columns");
    }
    return value;
  }

  /**
   * Keeps track of the columns that a key was built from, under the names that a rule gives them.
   */
  public static void followRenames(PlanDraft draft, List<Effect> effects) {
    Provenance known = draft.input().provenance();
    if (!known.keySources().isEmpty() && !effects.isEmpty()) {
      List<String> sources =
          known.keySources().stream().map(source -> Effect.renamed(effects, source)).toList();
      draft.continueWith(draft.input().with(known.withKeySources(sources)));
    }
  }

  /** Builds a key from the old one. It also runs on the keys in headers. */
  private static final class Rebuild extends Operation.PerImage {
    private final ErrorSite site;
    private final Accessor key;

    Rebuild(ErrorSite site, Accessor key) {
      super(true);
      this.site = site;
      this.key = key;
    }

    @Override
    public void run(Frame frame) {
      frame.row = site.evaluate(key, frame);
    }
  }
}
