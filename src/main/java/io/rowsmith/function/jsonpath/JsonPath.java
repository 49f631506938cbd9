package io.rowsmith.function.jsonpath;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Json;
import io.rowsmith.type.Json.Spelled;
import io.rowsmith.type.JsonValues;
import io.rowsmith.type.json.JsonArray;
import io.rowsmith.type.json.JsonContainer;
import io.rowsmith.type.json.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A parsed path, which any number of threads may use. Each method reads the whole document, and
 * throws a {@link DataFault} if any of it is malformed.
 */
public final class JsonPath {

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

  /**
   * The first match or null, with numbers and nulls as {@link Json.Spelled}.
   *
   * @param documents the source of the view that a path of names and positions reads, so that
   *     several paths parse one text once
   */
  public @Nullable Object first(String json, Function<String, @Nullable Object> documents) {
    return plain == null
        ? firstOfAll(json)
        : locate(json, plain, documents, parser -> new SpellingReader().read(parser));
  }

  public boolean exists(String json, Function<String, @Nullable Object> documents) {
    return (plain == null
            ? firstOfAll(json)
            : locate(json, plain, documents, JsonParser::skipChildren))
        != null;
  }

  /** The first match as text: a string unquoted, null for JSON's null, and the rest as JSON. */
  public @Nullable String text(String json, Function<String, @Nullable Object> documents) {
    Object value =
        plain == null ? firstOfAll(json) : locate(json, plain, documents, JsonPath::textAt);
    if (value == null || value instanceof String) {
      return (String) value;
    }
    if (value instanceof Spelled spelled) {
      return spelled.equals(Spelled.NULL) ? null : spelled.text();
    }
    return value instanceof JsonContainer view
        ? textOf(view)
        : value instanceof Boolean ? value.toString() : Json.write(value);
  }

  private static @Nullable String textOf(JsonContainer view) {
    return Json.<@Nullable String>stream(view.members().text(), JsonPath::textAt);
  }

  private @Nullable Object firstOfAll(String json) {
    List<PathMatch> matches = select(SpellingReader.parse(json));
    return matches.isEmpty() ? null : matches.get(0).value();
  }

  /** Follows names and positions in the view or, if the document has none, while streaming it. */
  private static @Nullable Object locate(
      String json,
      List<PathSelector> steps,
      Function<String, @Nullable Object> documents,
      Json.Reader<? extends @Nullable Object> streamed) {
    Object value = view(json, documents);
    if (value == null) {
      return Json.<@Nullable Object>stream(json, parser -> follow(parser, steps, 0, streamed));
    }
    for (PathSelector step : steps) {
      long position =
          step instanceof PathSelector.Name wanted
              ? value instanceof JsonObject object ? object.positionOf(wanted.name()) : -1
              : value instanceof JsonArray ? ((PathSelector.Index) step).index() : -1;
      if (!(value instanceof JsonContainer parent)
          || position < 0
          || position >= parent.members().count()) {
        return null;
      }
      value = parent.members().value((int) position);
      if (value == null || value instanceof Number) {
        value = new Spelled(parent.members().text((int) position));
      }
    }
    return value;
  }

  /** Null for a scalar, or for text past a view's limits. Streaming finds malformed text again. */
  private static @Nullable JsonContainer view(
      String json, Function<String, @Nullable Object> documents) {
    try {
      return documents.apply(json) instanceof JsonContainer view ? view : null;
    } catch (DataFault unviewable) {
      return null;
    }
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
      return Json.limitedText(out -> JsonValues.copy(parser, out));
    }
    return token == JsonToken.VALUE_NULL ? null : parser.getText();
  }

  /** Reads to the end of the parser's value, since a later member of the same name wins. */
  private static @Nullable Object follow(
      JsonParser parser,
      List<PathSelector> steps,
      int depth,
      Json.Reader<? extends @Nullable Object> reader)
      throws IOException {
    if (depth == steps.size()) {
      return reader.read(parser);
    }
    Object found = null;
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
