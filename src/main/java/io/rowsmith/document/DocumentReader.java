package io.rowsmith.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.type.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;

/** Builds a {@link Document} from the tokens of a JSON or YAML parser. */
final class DocumentReader {
  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");
  private static final String STANDARD_TAGS = "tag:yaml.org,2002:";
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();
  private static final int MAX_VALUES = 1_000_000;

  private final JsonParser parser;
  private final String text;

  /** Takes what the outermost object or list holds, which is then not kept. */
  private final @Nullable BiConsumer<@Nullable String, Document> outermost;

  private int values;

  /** The last offset that YAML gave, in its own unit and in characters. */
  private int codePoints;

  private int characters;

  private DocumentReader(
      JsonParser parser, String text, @Nullable BiConsumer<@Nullable String, Document> outermost) {
    this.outermost = outermost;
    this.parser = parser;
    this.text = text;
  }

  static Document json(String text, @Nullable BiConsumer<@Nullable String, Document> outermost) {
    return read(JSON, text, outermost);
  }

  static Document yaml(String text) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    SyntaxFaults.checkYaml(text, options);
    return read(
        YAMLFactory.builder()
            .loaderOptions(options)
            .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
            .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
            .build(),
        text,
        null);
  }

  private static Document read(
      JsonFactory factory,
      String text,
      @Nullable BiConsumer<@Nullable String, Document> outermost) {
    try (JsonParser parser = factory.createParser(text)) {
      if (parser.nextToken() == null) {
        throw new ConfigFault("it is empty");
      }
      DocumentReader reader = new DocumentReader(parser, text, outermost);
      Document root = reader.fill(reader.begin(null, ""), 0);
      if (parser.nextToken() != null && parser.currentToken() != JsonToken.VALUE_NULL) {
        throw reader
            .begin(null, "")
            .fault("more follows the end of the " + factory.getFormatName());
      }
      return root;
    } catch (JsonProcessingException malformed) {
      throw SyntaxFaults.of(malformed, factory.getFormatName(), text);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private Document begin(@Nullable Document parent, Object step) {
    JsonLocation token = parser.currentTokenLocation();
    return new Document(parent, step, token.getLineNr(), token.getColumnNr());
  }

  private Document fill(Document value, int depth) throws IOException {
    if (++values > MAX_VALUES) {
      throw new ConfigFault("it holds more than 1,000,000 values, which is the limit");
    }
    if (depth > Limits.DEPTH) {
      throw value.fault("it is nested more than " + Limits.DEPTH + " levels deep");
    }
    if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
      throw value.fault(
          "YAML aliases are not supported. Write the value out, or put it in quotes if it is a glob");
    }
    if (parser instanceof YAMLParser yaml
        && yaml.getTypeId() != null
        && !yaml.getTypeId().startsWith(STANDARD_TAGS)) {
      throw value.fault(
          "YAML reads text that starts with ! as a tag, and would leave it out. Put it in quotes");
    }
    value.start = offset(parser.currentTokenLocation());
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      value.entries = entries(value, depth + 1);
    } else if (token == JsonToken.START_ARRAY) {
      value.items = items(value, depth + 1);
    } else if (token != JsonToken.VALUE_NULL) {
      String spelling = parser.getText();
      value.text = spelling;
      value.truth = token.isBoolean();
      value.bare =
          token.isBoolean()
              ? spelling.equals("true") || spelling.equals("false")
              : token.isNumeric() && JSON_NUMBER.matcher(spelling).matches();
    }
    // No character closes a YAML block, which ends where its last value does.
    int start = offset(parser.currentTokenLocation());
    int end = tokenEnd(start);
    if (end > start || token.isScalarValue()) {
      value.end = end;
    }
    if (value.parent != null) {
      value.parent.end = value.end;
    }
    return value;
  }

  private Map<String, Document> entries(Document object, int depth) throws IOException {
    Map<String, Document> entries = new LinkedHashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      Document value = begin(object, name);
      value.keyStart = offset(parser.currentTokenLocation());
      value.keyEnd = tokenEnd(value.keyStart);
      parser.nextToken();
      Document earlier = isKept(name, fill(value, depth), depth) ? entries.put(name, value) : null;
      if (earlier != null && !earlier.toJson().equals(value.toJson())) {
        throw value.fault(
            "'"
                + name
                + "' is given twice, with different values (first on line "
                + earlier.line
                + "). Remove one");
      }
    }
    return entries;
  }

  private List<Document> items(Document list, int depth) throws IOException {
    List<Document> items = new ArrayList<>();
    for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
      Document item = fill(begin(list, index), depth);
      if (isKept(null, item, depth)) {
        items.add(item);
      }
    }
    return items;
  }

  private boolean isKept(@Nullable String key, Document value, int depth) {
    if (outermost == null || depth > 1) {
      return true;
    }
    outermost.accept(key, value);
    values = 0;
    return false;
  }

  private int tokenEnd(int start) throws IOException {
    if (parser instanceof YAMLParser) {
      return offset(parser.currentLocation());
    }
    // The JSON parser reads ahead, so its own position does not tell.
    if (text.charAt(start) != '"') {
      return start + parser.getTextLength();
    }
    int at = start + 1;
    while (text.charAt(at) != '"') {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return at + 1;
  }

  private int offset(JsonLocation location) {
    int given = (int) location.getCharOffset();
    if (!(parser instanceof YAMLParser)) {
      return given;
    }
    characters = text.offsetByCodePoints(characters, given - codePoints);
    codePoints = given;
    return characters;
  }
}
