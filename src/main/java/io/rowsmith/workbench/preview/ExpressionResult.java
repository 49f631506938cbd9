package io.rowsmith.workbench.preview;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.rowsmith.connect.envelope.Images;
import io.rowsmith.connect.envelope.MadeEvents;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Environment;
import io.rowsmith.function.Op;
import io.rowsmith.plan.TableListener;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.transforms.ComputeColumns;
import io.rowsmith.type.DeclaredType;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.run.RecordView;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * The result of one expression.
 *
 * @param text the value as canonical text; null for NULL
 */
public record ExpressionResult(@Nullable String text, Type type) {
  private static final String TARGET = "result";
  private static final String TOPIC = "";

  /**
   * Runs a change event through ComputeColumns. A record without a schema can hold no date or
   * decimal, so the result comes back as text, and its type from the expression's type check.
   *
   * @param before the row before the change, which makes it an update; null for a new row
   * @param types what plain numbers and text mean, by column, as in {@code column.types}
   */
  public static ExpressionResult of(
      String expression,
      Map<?, ?> row,
      @Nullable Map<?, ?> before,
      Map<String, String> types,
      String secret) {
    Map<String, Type> declared = new HashMap<>();
    types.forEach((column, type) -> declared.put(column, DeclaredType.parse(type).type()));
    Environment environment = new Environment(secret.isEmpty() ? null : secret, Instant.now());
    Type type;
    try {
      type =
          Expression.parse(expression)
              .check(Type.ANY, environment)
              .bind(
                  Type.ANY,
                  path ->
                      new BoundExpression(
                          declared.getOrDefault(path.toString(), typeOf(path, row, before)),
                          true,
                          unused -> null),
                  environment)
              .type();
    } catch (BindFault misfit) {
      throw new ConfigFault(misfit.getMessage());
    }
    Map<String, String> options = new HashMap<>();
    options.put("expressions", TARGET + " = cast((" + expression + "\n) as string)");
    options.put(
        "column.types",
        types.entrySet().stream()
            .map(entry -> entry.getKey() + ":" + entry.getValue())
            .collect(joining(",")));
    options.put(Credential.SECRET.option(), secret);
    options.values().removeIf(String::isEmpty);
    Op op = before == null ? Op.CREATE : Op.UPDATE;
    Object event = MadeEvents.of(TOPIC, op, new Images(null, before, row)).value();
    try (ComputeColumns<SourceRecord> compute = new ComputeColumns<>()) {
      compute.configure(options, topic -> new PlainFailures());
      SourceRecord output = compute.apply(new SourceRecord(Map.of(), Map.of(), TOPIC, null, event));
      return new ExpressionResult(
          (String) RecordView.of(requireNonNull(output)).row().get(TARGET), type);
    } catch (DataException failed) {
      throw new DataFault(String.valueOf(failed.getMessage()));
    }
  }

  /**
   * The engine's message would name a transform, a topic and a column that the user never wrote.
   */
  private static final class PlainFailures implements TableListener {
    @Override
    public void failed(RuleFailure failure) {
      throw new DataFault(failure.reason());
    }
  }

  private static Type typeOf(ColumnPath path, Map<?, ?> row, @Nullable Map<?, ?> before) {
    String first = path.join(0, 1);
    if (!row.containsKey(first) && !row.containsKey(path.toString())) {
      throw new BindFault(
          "the row has no column '"
              + path
              + "'."
              + (row.isEmpty()
                  ? " Give one with --row, or put text in quotes"
                  : Suggestions.didYouMean(
                      first, row.keySet().stream().map(String::valueOf).toList())));
    }
    return requireNonNullElse(Types.common(typeIn(row, path), typeIn(before, path)), Type.ANY);
  }

  private static Type typeIn(@Nullable Map<?, ?> image, ColumnPath path) {
    Object value = image;
    for (String part :
        image != null && image.containsKey(path.toString())
            ? List.of(path.toString())
            : path.parts()) {
      value = value instanceof Map<?, ?> map ? map.get(part) : null;
    }
    return Types.of(value);
  }
}
