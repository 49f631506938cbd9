package io.rowsmith.bind.delivery;

import io.rowsmith.bind.edit.Dependence;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.expression.Expression;
import io.rowsmith.function.BoundExpression;
import io.rowsmith.function.Environment;
import io.rowsmith.function.Evaluator;
import io.rowsmith.function.Op;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.TableListener;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A topic's name with expressions in braces.
 *
 * @param literals the text before each expression, and after the last
 */
public record TopicTemplate(
    String text, List<String> literals, List<Expression> parts, Environment environment) {
  private static final int LONGEST = 249;
  private static final String LEGAL =
      "up to " + LONGEST + " letters from a to z in either case, digits, '.', '_' and '-'";

  public static TopicTemplate parse(String text, Environment environment) {
    List<String> literals = new ArrayList<>();
    List<Expression> parts = new ArrayList<>();
    int from = 0;
    for (int open = text.indexOf('{'); open >= 0; open = text.indexOf('{', from)) {
      int close = closingBrace(text, open);
      literals.add(text.substring(from, open));
      parts.add(Expression.parse(text.substring(open + 1, close)).check(Type.ANY, environment));
      from = close + 1;
    }
    literals.add(text.substring(from));
    if (!isLegal(String.join("x", literals))) {
      throw new ConfigFault(
          "outside its braces this is not the name of a topic, which has " + LEGAL);
    }
    return new TopicTemplate(text, literals, parts, environment);
  }

  private static int closingBrace(String text, int open) {
    char quote = 0;
    for (int at = open + 1; at < text.length(); at++) {
      char character = text.charAt(at);
      if (quote != 0) {
        quote = character == quote ? 0 : quote;
      } else if (character == '}') {
        return at;
      } else if (character == '\'' || character == '"' || character == '`') {
        quote = character;
      }
    }
    throw new ConfigFault("the brace at character " + (open + 1) + " is not closed");
  }

  private static boolean isLegal(String topic) {
    for (int i = 0; i < topic.length(); i++) {
      char c = topic.charAt(i);
      if (c > 'z' || !(Character.isLetterOrDigit(c) || c == '.' || c == '_' || c == '-')) {
        return false;
      }
    }
    return !topic.isEmpty()
        && topic.length() <= LONGEST
        && !topic.equals(".")
        && !topic.equals("..");
  }

  public List<ColumnPath> columns() {
    return parts.stream().flatMap(part -> part.columns().stream()).distinct().toList();
  }

  Dependence dependence(Set<String> keyColumns) {
    return Dependence.TOPIC.and(parts.stream().map(Expression::root), keyColumns);
  }

  /** Gives the name from the bound parts, or throws a {@link DataFault} that holds none of it. */
  Accessor over(List<BoundExpression> bound) {
    Evaluator[] evaluators =
        bound.stream().map(BoundExpression::evaluator).toArray(Evaluator[]::new);
    return frame -> {
      StringBuilder name = new StringBuilder(literals.get(0));
      for (int i = 0; i < evaluators.length; i++) {
        Object value = evaluators[i].evaluate(frame);
        if (value == null) {
          throw new DataFault(
              "{"
                  + parts.get(i).text()
                  + "} is NULL, so the record has no topic. Give it a value with coalesce()");
        }
        name.append(Text.of(value)).append(literals.get(i + 1));
      }
      String topic = name.toString();
      if (!isLegal(topic)) {
        throw new DataFault(
            text
                + " does not give the name of a topic, which has "
                + LEGAL
                + ". Replace other characters with regex_replace()");
      }
      return topic;
    };
  }

  /** Where the records of a topic go, or null if that depends on each record or is no topic. */
  public @Nullable String topicFor(String topic) {
    if (dependence(Set.of()) != Dependence.TOPIC) {
      return null;
    }
    try {
      return (String)
          over(parts.stream()
                  .map(
                      part ->
                          part.bind(
                              Type.ANY,
                              path -> BoundExpression.constant(Type.NULL, null),
                              environment))
                  .toList())
              .get(Frame.empty(new BareTopic(topic), 0));
    } catch (DataFault | BindFault illegal) {
      return null;
    }
  }

  /** A record of which nothing but its topic is known. */
  private static final class BareTopic extends Event {
    BareTopic(String topic) {
      super(topic, null, true, TableListener.UNHEARD);
    }

    @Override
    public String op() {
      return Op.DELETE.letter();
    }

    @Override
    public @Nullable String header(String name) {
      return null;
    }

    @Override
    public @Nullable String source(String field) {
      return null;
    }

    @Override
    public @Nullable Long sourceTime() {
      return null;
    }

    @Override
    public @Nullable Long timestamp() {
      return null;
    }
  }
}
