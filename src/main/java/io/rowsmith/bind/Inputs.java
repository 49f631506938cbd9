package io.rowsmith.bind;

import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.Columns;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Frame;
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
  private final RuleScope binding;
  private final ColumnResolver lookup;
  private final Map<ColumnPath, BoundExpression> terms = new HashMap<>();
  private final List<ColumnReader> reads = new ArrayList<>();
  private final List<String> required = new ArrayList<>();
  private boolean anyMissing;

  public Inputs(RuleScope binding) {
    this.binding = binding;
    this.lookup = new ColumnResolver(binding);
  }

  public BoundExpression bind(Expression expression, Type expected) {
    QuotedNames.refuse(binding, expression);
    return expression.bind(
        expected,
        path -> terms.computeIfAbsent(path, this::column),
        binding.policy().environment());
  }

  private BoundExpression column(ColumnPath path) {
    List<SelectedColumn> places = lookup.required(path);
    if (places.isEmpty()) {
      if (binding.isKey()) {
        throw RuleScope.notFromKey(path.toString());
      }
      anyMissing = true;
      return BoundExpression.constant(Type.NULL, null);
    }
    ColumnReader reader = binding.reader(path.toString(), binding.oneOf(places));
    reads.add(reader);
    return new BoundExpression(
        reader.type(),
        reader.column().format().isOptional() || !places.get(0).shape.prefix().isEmpty(),
        reader);
  }

  /** Applies {@code missing.column} to a top-level column that {@link #row} is to hold. */
  public void require(String name) {
    required.add(name);
    anyMissing |= lookup.required(ColumnPath.exactly(name)).isEmpty();
  }

  /**
   * The top-level columns of these names, or all of them for null, as one {@code Map} from names to
   * values. Columns that a row lacks are left out of it, except that a {@linkplain #require
   * required} one is null under {@code missing.column=ignore}.
   */
  public BoundExpression row(@Nullable Collection<String> names) {
    Columns shape = binding.shape();
    List<ColumnReader> readers = new ArrayList<>();
    if (names == null && binding.isKey()) {
      throw RuleScope.notFromKey("the whole row");
    }
    for (String name :
        names == null
            ? lookup.everything(shape).stream().map(SelectedColumn::name).toList()
            : names) {
      if (shape.get(name) != null) {
        readers.add(binding.reader(new SelectedColumn(shape, name, null)));
      } else if (binding.isKey()) {
        throw RuleScope.notFromKey(name);
      }
    }
    reads.addAll(readers);
    ColumnReader[] all = readers.toArray(ColumnReader[]::new);
    Type type =
        Type.struct(
            readers.stream().map(reader -> new Type.Member(reader.name(), reader.type())).toList());
    List<String> nullIfAbsent =
        binding.policy().ignoreMissing() ? List.copyOf(required) : List.of();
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
    return List.copyOf(reads);
  }

  /**
   * Whether the table has none of the columns, so that {@code missing.column=ignore} skips the
   * rule.
   */
  public boolean allMissing() {
    return anyMissing && reads.isEmpty();
  }

  /** The same for an envelope without a schema, where only the row can tell; null if never. */
  public @Nullable Predicate<Frame> allMissingInRow() {
    if (!binding.policy().ignoreMissing()
        || !binding.shape().isOpen()
        || reads.isEmpty()
        || (terms.isEmpty() && required.isEmpty())) {
      return null;
    }
    List<ColumnReader> all = reads();
    return frame ->
        frame.event.envelopeOp() != null && all.stream().allMatch(read -> read.isAbsent(frame));
  }
}
