package io.rowsmith.plan;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.Term;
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
  private final Binding binding;
  private final Lookup lookup;
  private final Map<ColumnPath, Term> terms = new HashMap<>();
  private final List<ColumnReader> reads = new ArrayList<>();
  private final List<String> required = new ArrayList<>();
  private boolean anyMissing;

  Inputs(Binding binding) {
    this.binding = binding;
    this.lookup = new Lookup(binding);
  }

  Term bind(Expression expression, Type expected) {
    QuotedNames.refuse(binding, expression);
    return expression.bind(
        expected,
        path -> terms.computeIfAbsent(path, this::column),
        binding.policy().environment());
  }

  private Term column(ColumnPath path) {
    List<Place> places = lookup.required(path);
    if (places.isEmpty()) {
      if (binding.isKey()) {
        throw Binding.notFromKey(path.toString());
      }
      anyMissing = true;
      return Term.constant(Type.NULL, null);
    }
    ColumnReader reader = binding.reader(path.toString(), binding.oneOf(places));
    reads.add(reader);
    return new Term(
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
  public Term row(@Nullable Collection<String> names) {
    Shape shape = binding.shape();
    List<ColumnReader> readers = new ArrayList<>();
    if (names == null && binding.isKey()) {
      throw Binding.notFromKey("the whole row");
    }
    for (String name :
        names == null ? lookup.everything(shape).stream().map(Place::name).toList() : names) {
      if (shape.get(name) != null) {
        readers.add(binding.reader(new Place(shape, name, null)));
      } else if (binding.isKey()) {
        throw Binding.notFromKey(name);
      }
    }
    reads.addAll(readers);
    ColumnReader[] all = readers.toArray(ColumnReader[]::new);
    Type type =
        Type.struct(
            readers.stream().map(reader -> new Type.Member(reader.name(), reader.type())).toList());
    List<String> nullIfAbsent =
        binding.policy().ignoreMissing() ? List.copyOf(required) : List.of();
    return new Term(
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

  List<ColumnReader> reads() {
    return List.copyOf(reads);
  }

  /**
   * Whether the table has none of the columns, so that {@code missing.column=ignore} skips the
   * rule.
   */
  boolean allMissing() {
    return anyMissing && reads.isEmpty();
  }

  /** The same for an envelope without a schema, where only the row can tell; null if never. */
  @Nullable Predicate<Frame> allMissingInRow() {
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
