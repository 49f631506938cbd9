package io.rowsmith.function.builtin;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Context;
import io.rowsmith.function.Environment;
import io.rowsmith.function.EventFacts;
import io.rowsmith.function.Notice;
import io.rowsmith.function.ResultBudget;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The update that function examples run on, and a way to evaluate expressions in tests. */
public final class Sample implements Context, EventFacts {
  public static final Environment ENVIRONMENT =
      new Environment("pepper", Instant.parse("2026-01-15T09:00:00Z"))
          .withKey(name -> column(Type.INT64, 7L));

  private static final Map<String, Type> TYPES =
      Map.of("id", Type.INT32, "status", Type.STRING, "amount", Type.decimal(2));
  private static final Sample BEFORE =
      new Sample(Map.of("id", 7L, "status", "open", "amount", new BigDecimal("100.00")), null);

  public final List<Notice> notices = new ArrayList<>();
  private final Map<String, Object> row;
  private final Sample before;
  private long spent;

  public Sample() {
    this(Map.of("id", 7L, "status", "paid", "amount", new BigDecimal("125.50")), BEFORE);
  }

  private Sample(Map<String, Object> row, Sample before) {
    this.row = row;
    this.before = before;
  }

  /** A column that holds one value, which the binder cannot see. */
  public static BoundExpression column(Type type, Object value) {
    return new BoundExpression(type, value == null, context -> value);
  }

  /** Binds with the given columns, and the sample's own. */
  public static BoundExpression bind(Expression expression, Map<String, BoundExpression> columns) {
    return expression.bind(
        Type.ANY,
        path -> {
          String name = path.toString();
          return columns.containsKey(name)
              ? columns.get(name)
              : new BoundExpression(
                  requireNonNull(TYPES.get(name), name),
                  false,
                  context -> ((Sample) context).row.get(name));
        },
        ENVIRONMENT);
  }

  /**
   * The result as canonical text, or null, after checking that it is of the type that was promised.
   */
  public static String text(Expression expression, Map<String, BoundExpression> columns) {
    BoundExpression bound = bind(expression, columns);
    Object value = bound.evaluator().evaluate(new Sample());
    if (value == null) {
      assertThat(bound.nullable()).as("%s is declared nullable", expression.text()).isTrue();
      return null;
    }
    assertThat(Casts.implicit(value, bound.type()))
        .as("a value of type %s", bound.type())
        .isEqualTo(value);
    return Text.of(value);
  }

  public static String text(String expression, Map<String, BoundExpression> columns) {
    return text(Expression.parse(expression), columns);
  }

  public static String text(String expression) {
    return text(expression, Map.of());
  }

  @Override
  public EventFacts event() {
    return this;
  }

  @Override
  public Context previous() {
    return before;
  }

  @Override
  public void notice(Notice notice) {
    notices.add(notice);
  }

  @Override
  public void spend(long size) {
    spent = ResultBudget.add(spent, size);
  }

  @Override
  public String op() {
    return "u";
  }

  @Override
  public String topic() {
    return "shop.public.orders";
  }

  @Override
  public String header(String name) {
    return name.equals("region") ? "eu" : null;
  }

  @Override
  public String source(String field) {
    return field.equals("table") ? "orders" : null;
  }

  @Override
  public Long timestamp() {
    return Instant.parse("2026-01-15T10:00:00Z").toEpochMilli();
  }

  @Override
  public Long sourceTime() {
    return timestamp() - 2_000;
  }
}
