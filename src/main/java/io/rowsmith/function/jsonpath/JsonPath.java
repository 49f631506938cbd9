package io.rowsmith.function.jsonpath;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.rowsmith.type.Json;
import io.rowsmith.type.Json.Spelled;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed path, which any number of threads may use. Each method reads the whole document, and
 * throws a {@link DataFault} if any of it is malformed.
 */
public final class JsonPath {
  public static final JsonPath ROOT = parse("$");

  private final Query query;

  /** The names and indexes of a path that can be followed while streaming, or null. */
  private final @Nullable List<PathSelector> plain;

  private JsonPath(Query query) {
    this.query = query;
    List<PathSelector> steps =
        query.segments().stream().map(segment -> segment.selectors().get(0)).toList();
    boolean forward =
        steps.stream()
            .noneMatch(step -> step instanceof PathSelector.Index index && index.index() < 0);
    this.plain = forward && query.isSingular() ? steps : null;
  }

  /** Throws a {@link ConfigFault} if the path is not valid. */
  public static JsonPath parse(String text) {
    return new JsonPath(PathParser.parse(text));
  }

  public boolean isRoot() {
    return query.segments().isEmpty();
  }

  /** Every match, with numbers and nulls as {@link Json.Spelled}. */
  public List<Object> all(String json) {
    return select(SpellingReader.parse(json)).stream().map(PathMatch::value).toList();
  }

  /** The first of {@link #all}, or null. */
  public @Nullable Object first(String json) {
    List<PathMatch> matches = select(SpellingReader.parse(json));
    return matches.isEmpty() ? null : matches.get(0).value();
  }

  public boolean exists(String json) {
    return (plain == null ? first(json) : stream(json, plain, JsonParser::skipChildren)) != null;
  }

  /** The first match as text: a string unquoted, null for JSON's null, and the rest as JSON. */
  public @Nullable String text(String json) {
    if (plain != null) {
      return JsonPath.<@Nullable String>stream(json, plain, JsonPath::textAt);
    }
    Object value = first(json);
    if (value == null || value.equals(Spelled.NULL)) {
      return null;
    }
    return value instanceof String text ? text : Json.write(value);
  }

  /** The document without what any of the paths selects in it. */
  public static String remove(String json, List<JsonPath> paths) {
    PathEvaluation run = new PathEvaluation(SpellingReader.parse(json));
    List<PathMatch> matches = new ArrayList<>();
    paths.forEach(path -> matches.addAll(path.query.select(run.root, run)));
    PathMatch.remove(matches);
    return Json.write(run.root);
  }

  private List<PathMatch> select(Object root) {
    return query.select(root, new PathEvaluation(root));
  }

  private static @Nullable String textAt(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      return Json.limitedText(out -> Json.copy(parser, out));
    }
    return token == JsonToken.VALUE_NULL ? null : parser.getText();
  }

  private static <T extends @Nullable Object> @Nullable T stream(
      String json, List<PathSelector> steps, Json.Reader<T> reader) {
    return Json.<@Nullable T>stream(json, parser -> follow(parser, steps, 0, reader));
  }

  /** Reads to the end of the parser's value, since a later member of the same name wins. */
  private static <T extends @Nullable Object> @Nullable T follow(
      JsonParser parser, List<PathSelector> steps, int depth, Json.Reader<T> reader)
      throws IOException {
    if (depth == steps.size()) {
      return reader.read(parser);
    }
    T found = null;
    PathSelector step = steps.get(depth);
    if (step instanceof PathSelector.Name wanted && parser.isExpectedStartObjectToken()) {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        if (name.equals(wanted.name())) {
          found = follow(parser, steps, depth + 1, reader);
        } else {
          parser.skipChildren();
        }
      }
    } else if (step instanceof PathSelector.Index wanted && parser.isExpectedStartArrayToken()) {
      for (long index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
        if (index == wanted.index()) {
          found = follow(parser, steps, depth + 1, reader);
        } else {
          parser.skipChildren();
        }
      }
    } else {
      parser.skipChildren();
    }
    return found;
  }
}
