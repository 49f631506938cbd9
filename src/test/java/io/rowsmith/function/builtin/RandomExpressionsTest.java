package io.rowsmith.function.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.error.Fault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.expression.Syntax;
import io.rowsmith.expression.Syntax.Application;
import io.rowsmith.expression.Syntax.Literal;
import io.rowsmith.expression.Syntax.Reference;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Definition;
import io.rowsmith.function.Parameter;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Epochs;
import io.rowsmith.type.Iso;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.TypeNames;
import io.rowsmith.type.Types;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Calls every function and operator with extreme values, with and without a schema. Nothing but a
 * fault may be thrown, no fault may quote a value, and a result is exactly of its declared type.
 */
class RandomExpressionsTest {
  private static final int CALLS_OF_EACH = Integer.getInteger("calls", 250);
  private static final List<String> SECRETS = List.of("CANARY", "canary", "918273", "1987");
  private static final List<BoundExpression> VALUES = new ArrayList<>();
  private static final List<Definition> FUNCTIONS = new ArrayList<>();

  static {
    values(Type.BOOLEAN, true, false);
    values(Type.INT8, -128L, 3L);
    values(
        Type.INT32,
        0L,
        1L,
        -1L,
        2L,
        40L,
        918273L,
        (long) Integer.MAX_VALUE,
        (long) Integer.MIN_VALUE);
    values(Type.INT64, Long.MAX_VALUE, Long.MIN_VALUE, -918273918273L, 1L << 32);
    values(Type.FLOAT32, 1.1f, Float.MAX_VALUE, Float.NaN);
    values(
        Type.FLOAT64,
        -0.0,
        0.5,
        -918273.5,
        0x1p63,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        Double.NaN,
        Double.NEGATIVE_INFINITY);
    values(
        Type.decimal(9, 2),
        new BigDecimal("0.00"),
        new BigDecimal("-918273.45"),
        new BigDecimal("9999999.99"));
    values(Type.decimal(0), new BigDecimal("2"), new BigDecimal("9".repeat(40)));
    values(Type.decimal(-2), new BigDecimal("12E+2"));
    values(Type.NUMERIC, new BigDecimal("1e-400"), new BigDecimal("-1e400"), new BigDecimal("2.5"));
    values(
        Type.STRING,
        "",
        " ",
        "CANARY",
        "(CANARY[\\",
        "%CANARY%Q",
        "$.CANARY[",
        "é😀\u0000İß",
        "\uD83D",
        "918273",
        "1e999999999",
        "1987-06-05",
        "1987-13-05T25:00",
        "-infinity",
        "%zz",
        "==");
    values(
        Type.JSON,
        "{\"CANARY\":[1e999999999,null,{}],\"a\":\"\\ud83d\"}",
        "[]",
        "null",
        "{\"CANARY\":",
        "[".repeat(200));
    values(Type.BYTES, new byte[0], new byte[] {-1, 0, -61}, "CANARY".getBytes(UTF_8));
    values(
        Type.DATE,
        LocalDate.of(1987, 1, 31),
        LocalDate.of(-4713, 11, 24),
        LocalDate.of(5_874_897, 12, 31),
        LocalDate.MAX,
        LocalDate.MIN);
    values(Type.TIME, Iso.parse("00:00"), Iso.parse("24:00"));
    values(Type.TIMETZ, Iso.parse("23:59:59.999999999-18:00"));
    values(
        Type.TIMESTAMP,
        Iso.parse("1987-03-29T01:30:00.123Z"),
        Epochs.instant(9_000_000_000_000_000_000L, 3),
        OffsetDateTime.MIN);
    values(Type.LOCAL_MICROS, Iso.parse("0001-01-01T00:00:00.000001"), LocalDateTime.MAX);
    values(Type.LOCAL_NANOS, Iso.parse("2262-04-11T00:00:00.999999999"));
    values(Type.TIMESTAMPTZ, Iso.parse("1987-12-31T23:59:59.999999999-18:00"), OffsetDateTime.MAX);
    values(Type.array(Type.INT64), List.of(), Arrays.asList(Long.MAX_VALUE, null, 918273L));
    values(Type.array(Type.FLOAT32), List.of(1.5f, Float.NaN));
    values(Type.array(Type.FLOAT64), List.of(Double.MAX_VALUE, Double.MAX_VALUE, -1.0));
    values(Type.array(Type.decimal(-2)), List.of(new BigDecimal("12E+2")));
    values(Type.array(Type.STRING), Arrays.asList("CANARY", null, ""));
    values(Type.array(Type.BOOLEAN), Arrays.asList(null, true));
    values(Type.array(Type.DATE), List.of(LocalDate.MAX, LocalDate.of(1987, 1, 1)));
    values(Type.array(Type.array(Type.INT32)), Arrays.asList(List.of(1L), null, List.of()));
    values(Type.map(Type.STRING, Type.INT32), Map.of("CANARY", 918273L));
    values(Type.struct(List.of(new Type.Member("name", Type.STRING))), Map.of("name", "CANARY"));
    values(
        Type.ANY,
        List.of(1L, 2.5, new BigDecimal("0.1")),
        List.of("CANARY", 1L, List.of(), Map.of()));

    Functions.CATEGORIES.forEach(category -> FUNCTIONS.addAll(category.functions()));
    FUNCTIONS.addAll(new TreeMap<>(Arithmetic.BINARY).values());
    FUNCTIONS.addAll(new TreeMap<>(Comparisons.BINARY).values());
    Collections.addAll(
        FUNCTIONS,
        Arithmetic.NEGATE,
        Comparisons.IN,
        Comparisons.BETWEEN,
        Comparisons.POSITION,
        Comparisons.IS_DISTINCT,
        Operators.AND,
        Operators.OR,
        Operators.NOT,
        Operators.IS_NULL,
        Operators.IS_TRUE,
        Operators.LIKE,
        Operators.ILIKE,
        Operators.CONCAT);
    for (String type :
        "boolean int8 int64 float32 float64 decimal(9,2) decimal string json bytes date time timetz timestamp timestamp[ns] timestamptz"
            .split(" ")) {
      Collections.addAll(
          FUNCTIONS,
          Operators.cast(TypeNames.parse(type)),
          Operators.tryCast(TypeNames.parse(type)));
    }
  }

  private static void values(Type type, Object... values) {
    Stream.of(values).forEach(value -> VALUES.add(BoundExpression.constant(type, value)));
    VALUES.add(BoundExpression.constant(type, null));
  }

  @TestFactory
  Stream<DynamicTest> everyCallGivesItsTypeOrAFault() {
    return FUNCTIONS.stream()
        .map(
            function ->
                DynamicTest.dynamicTest(
                    function.name(),
                    () -> {
                      Random random =
                          new Random(Long.getLong("seed", 1) + function.name().hashCode());
                      int values = 0;
                      for (int i = 0; i < CALLS_OF_EACH; i++) {
                        Syntax call = call(function, random, 2);
                        values += check(call, column -> false) == null ? 0 : 1;
                        check(call, column -> true);
                        check(call, column -> column % 2 == 0);
                      }
                      if (!function.name().equals("fail")) {
                        assertThat(values)
                            .as("calls of %s that gave a value", function.name())
                            .isPositive();
                      }
                    }));
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Some arguments come from an example, so that units, formats and paths are often valid. */
  private static Syntax call(Definition function, Random random, int depth) {
    List<Syntax> shown = List.of();
    if (!function.examples().isEmpty()
        && Expression.parse(pick(function.examples(), random).expression()).root()
            instanceof Application example
        && example.function() == function) {
      shown = example.arguments();
    }
    int count =
        pick(
            IntStream.range(0, 9)
                .filter(n -> function.takes(n) && n <= function.parameters().size() + 2)
                .boxed()
                .toList(),
            random);
    int around = random.nextInt(VALUES.size());
    List<Syntax> arguments = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Parameter parameter = function.parameter(i);
      boolean picky = parameter.constant() || parameter.compiler() != null;
      if (i < shown.size() && random.nextInt(10) < (picky ? 8 : 3)) {
        arguments.add(shown.get(i));
      } else if (depth > 0 && random.nextInt(8) == 0) {
        arguments.add(call(pick(FUNCTIONS, random), random, depth - 1));
      } else {
        arguments.add(leaf(parameter, around, random));
      }
    }
    return new Application(function, arguments, -1);
  }

  /** Values next to each other in the list tend to have one type, which comparisons need. */
  private static Syntax leaf(Parameter parameter, int around, Random random) {
    if (random.nextInt(40) == 0) {
      return new Literal(BoundExpression.constant(Type.NULL, null), -1);
    }
    int index = (around + random.nextInt(random.nextBoolean() ? 2 : VALUES.size())) % VALUES.size();
    while (parameter.accepts().adapt(column(index, false)) == null && random.nextInt(50) > 0) {
      index = random.nextInt(VALUES.size());
    }
    BoundExpression value = VALUES.get(index);
    boolean mayBeLiteral =
        value.type().kind() != Kind.ANY && SECRETS.stream().noneMatch(describe(value)::contains);
    return mayBeLiteral && random.nextInt(4) == 0
        ? new Literal(value, -1)
        : new Reference(ColumnPath.exactly(String.valueOf(index)), -1);
  }

  private static BoundExpression column(int index, boolean schemaless) {
    BoundExpression value = VALUES.get(index);
    return Sample.column(schemaless ? Type.ANY : value.type(), value.constantValue());
  }

  /** The result, or null after a fault. */
  private static Object check(Syntax call, IntPredicate schemaless) {
    BoundExpression expression = null;
    try {
      expression =
          new Expression("", "a random call", call)
              .bind(
                  Type.ANY,
                  path -> {
                    if (!path.toString().matches("\\d+")) {
                      return Sample.bind(Expression.parse(path.toString()), Map.of());
                    }
                    int index = Integer.parseInt(path.toString());
                    return column(index, schemaless.test(index));
                  },
                  Sample.ENVIRONMENT);
      Object value = expression.evaluator().evaluate(new Sample());
      if (value == null ? !expression.nullable() : !isOfType(value, expression.type())) {
        throw new IllegalStateException("promised " + expression.type() + " but gave " + value);
      }
      return value;
    } catch (Fault fault) {
      assertThat(fault)
          .as(() -> describe(call))
          .isInstanceOf(expression == null ? BindFault.class : DataFault.class);
      assertThat(fault.getMessage()).as(() -> describe(call)).doesNotContain(SECRETS);
      return null;
    } catch (RuntimeException unexpected) {
      throw new AssertionError(describe(call) + ": " + unexpected, unexpected);
    }
  }

  private static boolean isOfType(Object value, Type type) {
    if (value instanceof List<?> items && (type.kind() == Kind.ARRAY || type.kind() == Kind.ANY)) {
      return items.stream()
          .allMatch(
              item ->
                  item == null || isOfType(item, type.kind() == Kind.ANY ? type : type.element()));
    }
    return switch (type.kind()) {
      case NULL, ARRAY -> false;
      case ANY -> value instanceof Map || Types.of(value).kind() != Kind.MAP;
      case JSON -> value instanceof String;
      case MAP, STRUCT -> value instanceof Map;
      default -> {
        try {
          yield Objects.deepEquals(Casts.implicit(value, type), value);
        } catch (DataFault doesNotFit) {
          yield false;
        }
      }
    };
  }

  private static String describe(BoundExpression value) {
    Object constant = value.constantValue();
    return value.type()
        + ":"
        + (constant instanceof byte[] bytes ? new String(bytes, UTF_8) : constant);
  }

  private static String describe(Syntax syntax) {
    if (syntax instanceof Application call) {
      return call.arguments().stream()
          .map(RandomExpressionsTest::describe)
          .collect(Collectors.joining(", ", call.function().name() + "(", ")"));
    }
    if (syntax instanceof Reference column) {
      String name = column.path().toString();
      return "column "
          + (name.matches("\\d+") ? describe(VALUES.get(Integer.parseInt(name))) : name);
    }
    return describe(((Literal) syntax).value());
  }
}
