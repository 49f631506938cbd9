package io.rowsmith.bind.edit;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.KeyView;
import io.rowsmith.bind.scope.PathValues;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.builtin.Operators;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Condition;
import io.rowsmith.plan.Frame;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The columns that one formula or condition reads. */
public final class Inputs {
  private final RuleScope scope;
  private final ColumnResolver resolver;
  private final Map<ColumnPath, BoundExpression> expressions = new HashMap<>();
  private final Map<ColumnReader, Column> columns = new LinkedHashMap<>();
  private final List<String> required = new ArrayList<>();
  private boolean anyMissing;

  public Inputs(RuleScope scope) {
    this.scope = scope;
    this.resolver = new ColumnResolver(scope);
  }

  public BoundExpression bind(Expression expression, Type expected) {
    refuseQuotedNames(expression);
    return expression.bind(
        expected,
        path -> expressions.computeIfAbsent(path, this::column),
        scope.commonOptions().environment().withKey(this::key));
  }

  /** The key as this rule found it, so that it shows no value that an earlier rule has hidden. */
  private BoundExpression key(@Nullable String name) {
    KeyView key = scope.draft().key();
    if (key == null) {
      // A truncate has no key, and must still get the schema of its table's other events.
      Column same = name == null ? null : scope.columns().get(name);
      return new BoundExpression(same == null ? Type.STRING : same.type(), true, context -> null);
    }
    if (name != null && !key.names().contains(name)) {
      throw new BindFault(
          "the key has no column '"
              + name
              + "'."
              + (key.names().isEmpty()
                  ? " Write key() for a key that is one value"
                  : Suggestions.didYouMean(name, key.names())));
    }
    // What is computed from the key counts as computed from its columns in the row.
    for (String source : name != null ? List.of(name) : scope.draft().keyColumns()) {
      if (scope.columns().get(source) != null) {
        read(source, scope.columns().existing(source).closed());
      }
    }
    ColumnReader reader =
        scope.reader(
            name == null ? "key()" : name,
            name == null ? key.whole() : key.columns().existing(name).closed());
    BoundExpression value =
        new BoundExpression(
            reader.type(),
            true,
            context -> {
              Frame stored = ((Frame) context).event.key;
              return stored == null ? null : reader.evaluate(stored);
            });
    return reader.type().kind() == Kind.ANY && scope.hasSchema()
        ? value.map(Type.STRING, Text::of)
        : value;
  }

  private BoundExpression column(ColumnPath path) {
    List<SelectedColumn> selection = resolver.required(path);
    if (selection.isEmpty()) {
      if (scope.isKey()) {
        throw notFromKey(path.toString());
      }
      anyMissing = true;
      return BoundExpression.constant(Type.NULL, null);
    }
    Column column = new PathValues(scope).one(selection);
    ColumnReader reader = read(path.toString(), column);
    return new BoundExpression(
        reader.type(), column.storage().isOptional() || !selection.get(0).columns.isTop(), reader);
  }

  /** Applies {@code missing.column} to a top-level column that {@link #row} is to hold. */
  public void require(String name) {
    required.add(name);
    anyMissing |= resolver.required(ColumnPath.exactly(name)).isEmpty();
  }

  /**
   * The top-level columns of these names, or all of them for null, as one {@code Map} from names to
   * values. Columns that a row lacks are left out of it, except that a {@linkplain #require
   * required} one is null under {@code missing.column=ignore} or {@code null}.
   */
  public BoundExpression row(@Nullable Collection<String> names) {
    Columns columns = scope.columns();
    List<ColumnReader> readers = new ArrayList<>();
    if (names == null && scope.isKey()) {
      throw notFromKey("the whole row");
    }
    for (String name :
        names == null
            ? scope.everything(columns).stream().map(SelectedColumn::name).toList()
            : names) {
      if (columns.get(name) != null) {
        readers.add(read(name, columns.existing(name).closed()));
      } else if (scope.isKey()) {
        throw notFromKey(name);
      }
    }
    ColumnReader[] all = readers.toArray(ColumnReader[]::new);
    Type type =
        Type.struct(
            readers.stream().map(reader -> new Type.Member(reader.name(), reader.type())).toList());
    List<String> nullIfAbsent =
        scope.commonOptions().ignoreMissing() || scope.readsMissingAsNull()
            ? List.copyOf(required)
            : List.of();
    return new BoundExpression(
        type,
        false,
        context -> {
          Map<String, @Nullable Object> row = new LinkedHashMap<>();
          for (ColumnReader reader : all) {
            Object value = reader.read((Frame) context);
            if (!Frame.isAbsent(value)) {
              row.put(reader.name(), value);
            }
          }
          nullIfAbsent.forEach(name -> row.putIfAbsent(name, null));
          return row;
        });
  }

  public List<ColumnReader> reads() {
    return List.copyOf(columns.keySet());
  }

  /**
   * Whether the table has none of the columns, so that {@code missing.column=ignore} skips the
   * rule.
   */
  public boolean allMissing() {
    // What a deleted row lacks is not NULL, but unknown.
    return anyMissing
        && (scope.input().isPartial() || (columns.isEmpty() && !scope.readsMissingAsNull()));
  }

  /** The same for an envelope without a schema, where only the row can tell; null if never. */
  @Nullable Predicate<Frame> allMissingInRow() {
    if (!scope.commonOptions().ignoreMissing()
        || !scope.columns().isOpen()
        || columns.isEmpty()
        || (expressions.isEmpty() && required.isEmpty())) {
      return null;
    }
    List<ColumnReader> all = reads();
    return frame ->
        frame.event.envelopeOp() != null && all.stream().allMatch(read -> read.isAbsent(frame));
  }

  /**
   * Refuses {@code "status"} beside a column of that name: it is text here, and a column in SQL.
   */
  void refuseQuotedNames(Expression expression) {
    for (String text : expression.doubleQuotedTexts()) {
      for (SelectedColumn selected : resolver.find(ColumnPath.exactly(text))) {
        scope.refuse(
            selected,
            "\""
                + text
                + "\" in double quotes is text, but a column has that name. Write `"
                + text.replace("`", "``")
                + "` for the column, or '"
                + text.replace("'", "''")
                + "' for the text");
      }
    }
  }

  /** Binds the conditions that are ANDed; null if {@code missing.column=ignore} leaves none. */
  static @Nullable Condition condition(RuleScope scope, List<Expression> conjuncts) {
    List<BoundExpression> expressions = new ArrayList<>();
    List<ColumnReader> reads = new ArrayList<>();
    for (Expression conjunct : conjuncts) {
      Inputs inputs = new Inputs(scope);
      BoundExpression expression = inputs.bind(conjunct, Type.BOOLEAN);
      Predicate<Frame> skipped = inputs.allMissingInRow();
      if (!inputs.allMissing()) {
        expressions.add(
            skipped == null
                ? expression
                : new BoundExpression(
                    Type.BOOLEAN,
                    true,
                    context ->
                        skipped.test((Frame) context)
                            ? Boolean.TRUE
                            : expression.evaluator().evaluate(context)));
        reads.addAll(inputs.reads());
      }
    }
    if (expressions.isEmpty()) {
      return null;
    }
    BoundExpression all =
        expressions.size() == 1
            ? expressions.get(0)
            : Operators.AND.bind(expressions, scope.commonOptions().environment());
    return new Condition(scope.site(reads), all.evaluator());
  }

  /**
   * The column that an expression gives as it is, or null if it computes or reinterprets anything.
   */
  @Nullable Column wholeColumn(BoundExpression expression) {
    return expression.evaluator() instanceof ColumnReader reader && !reader.isDeclared()
        ? columns.get(reader)
        : null;
  }

  private ColumnReader read(String name, Column column) {
    ColumnReader reader = scope.reader(name, column);
    columns.put(reader, column);
    return reader;
  }

  static BindFault notFromKey(String source) {
    return new BindFault(
        "a key column can be computed from key columns alone, even with key.changes=allow, because a tombstone holds nothing else. This reads '"
            + source
            + "'");
  }
}
