package io.rowsmith.document;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionException;
import io.rowsmith.option.StepType;
import io.rowsmith.type.Json;
import io.rowsmith.type.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;

/**
 * A value in a JSON or YAML document that knows its place, so that a fault can give its path and
 * line. Scalars keep their spelling: YAML's {@code NO} and {@code 007} stay text.
 */
public final class Document {
  private static final String JSON_NUMBER = "-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?";
  private static final String STANDARD_TAGS = "tag:yaml.org,2002:";
  private static final JsonFactory JSON = new JsonFactory();

  private final @Nullable Document parent;
  private final String step;
  private final int line;
  private @Nullable Map<String, Document> entries;
  private @Nullable List<Document> items;
  private @Nullable String text;

  /** Whether the text is a JSON number or boolean. */
  private boolean bare;

  /** Whether the text is true or false without quotes, in any letter case that YAML allows. */
  private boolean truth;

  private Document(@Nullable Document parent, String step, int line) {
    this.parent = parent;
    this.step = step;
    this.line = line;
  }

  public static Document json(String text) {
    return read(JSON, "JSON", text);
  }

  /** JSON if it starts with a brace, a bracket or a C-style comment, and otherwise YAML. */
  public static Document jsonOrYaml(String text) {
    if (Stream.of("{", "[", "//", "/*").anyMatch(text.stripLeading()::startsWith)) {
      return json(text);
    }
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    SyntaxFaults.checkYaml(text, options);
    return read(
        YAMLFactory.builder()
            .loaderOptions(options)
            .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
            .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
            .build(),
        "YAML",
        text);
  }

  private static Document read(JsonFactory factory, String language, String text) {
    try (JsonParser parser = factory.createParser(text)) {
      if (parser.nextToken() == null) {
        throw new ConfigFault("it is empty");
      }
      Document root =
          new Document(null, "", parser.currentTokenLocation().getLineNr()).fill(parser, 0);
      if (parser.nextToken() != null && parser.currentToken() != JsonToken.VALUE_NULL) {
        throw new ConfigFault(
            "line "
                + parser.currentTokenLocation().getLineNr()
                + ": more follows the end of the "
                + language);
      }
      return root;
    } catch (JsonProcessingException malformed) {
      throw new ConfigFault(SyntaxFaults.describe(malformed, language, text));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private Document fill(JsonParser parser, int depth) throws IOException {
    if (depth > Limits.DEPTH) {
      throw fault("it is nested more than " + Limits.DEPTH + " levels deep");
    }
    if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
      throw fault(
          "YAML aliases are not supported. Write the value out, or put it in quotes if it is a glob");
    }
    if (parser instanceof YAMLParser yaml
        && yaml.getTypeId() != null
        && !yaml.getTypeId().startsWith(STANDARD_TAGS)) {
      throw fault(
          "YAML reads text that starts with ! as a tag, and would leave it out. Put it in quotes");
    }
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      entries = new LinkedHashMap<>();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String name = parser.currentName();
        Document value =
            new Document(
                this,
                name.matches("[\\w-]+") ? "." + name : "[\"" + name + "\"]",
                parser.currentTokenLocation().getLineNr());
        parser.nextToken();
        Document earlier = entries.put(name, value.fill(parser, depth + 1));
        if (earlier != null && !earlier.toJson().equals(value.toJson())) {
          throw value.fault(
              "'"
                  + name
                  + "' is given twice, with different values (first on line "
                  + earlier.line
                  + "). Remove one");
        }
      }
    } else if (token == JsonToken.START_ARRAY) {
      items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(
            new Document(this, "[" + items.size() + "]", parser.currentTokenLocation().getLineNr())
                .fill(parser, depth + 1));
      }
    } else if (token != JsonToken.VALUE_NULL) {
      text = parser.getText();
      truth = token.isBoolean();
      bare =
          token.isBoolean()
              ? text.equals("true") || text.equals("false")
              : token.isNumeric() && text.matches(JSON_NUMBER);
    }
    return this;
  }

  /** Such as {@code tables["public.orders"].columns[2]}. */
  public String path() {
    String path = parent == null ? "" : parent.path() + step;
    return path.startsWith(".") ? path.substring(1) : path;
  }

  public int line() {
    return line;
  }

  public ConfigFault fault(String problem) {
    return new ConfigFault(
        "line " + line + (parent == null ? "" : ", at " + path()) + ": " + problem);
  }

  /** Runs code that reads this value, and gives any fault of it this place. */
  public <T> T locate(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (OptionException bad) {
      Document option = entries == null ? this : entries.getOrDefault(bad.option(), this);
      throw option.fault(Objects.requireNonNullElse(bad.getMessage(), ""));
    } catch (Fault fault) {
      throw fault(fault.getMessage());
    }
  }

  public boolean isNull() {
    return entries == null && items == null && text == null;
  }

  public boolean isObject() {
    return entries != null;
  }

  public boolean isList() {
    return items != null;
  }

  /** An object's entries; none for null, which is how YAML reads a key with nothing under it. */
  public Map<String, Document> entries() {
    if (entries == null && !isNull()) {
      throw fault("expected an object of keys and values");
    }
    return entries == null ? Map.of() : Collections.unmodifiableMap(entries);
  }

  /** An object's entries, where any other key than these is a fault. */
  public Map<String, Document> entries(Collection<String> known) {
    entries()
        .forEach(
            (name, value) -> {
              if (!known.contains(name)) {
                throw value.fault(
                    "unknown key '" + name + "'." + Suggestions.didYouMean(name, known));
              }
            });
    return entries();
  }

  public Document required(String name) {
    Document value = entries().get(name);
    if (value == null || value.isNull()) {
      throw fault("'" + name + "' is missing");
    }
    return value;
  }

  /** A list's items; none for null. */
  public List<Document> items() {
    if (items == null && !isNull()) {
      throw fault("expected a list");
    }
    return items == null ? List.of() : Collections.unmodifiableList(items);
  }

  /** A scalar as it was spelled. */
  public String text() {
    if (text == null) {
      throw fault("expected text, a number or a boolean");
    }
    return text;
  }

  public @Nullable String textOrNull() {
    return isNull() ? null : text();
  }

  public boolean flag() {
    if (!text().equalsIgnoreCase("true") && !text().equalsIgnoreCase("false")) {
      throw fault("expected true or false");
    }
    return text().equalsIgnoreCase("true");
  }

  /** A scalar as a string, boolean, Long or BigDecimal. */
  public Object value() {
    return bare ? requireNonNull(locate(() -> Json.parse(text()))) : text();
  }

  /** As {@link Json#parse} would give it, where YAML's {@code FALSE} is a boolean too. */
  public @Nullable Object data() {
    if (entries != null) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      entries.forEach((name, value) -> object.put(name, value.data()));
      return object;
    }
    if (items != null) {
      List<@Nullable Object> list = new ArrayList<>();
      items.forEach(item -> list.add(item.data()));
      return list;
    }
    return text == null ? null : truth ? (Object) flag() : value();
  }

  /** An object as options: scalars as they are, and lists and objects as JSON text. */
  public Map<String, String> asOptions() {
    Map<String, String> options = new LinkedHashMap<>();
    entries()
        .forEach(
            (name, value) -> {
              // One of on.error's choices is spelled null.
              if (!value.isNull() || name.equals(Common.ON_ERROR.name())) {
                options.put(name, value.text != null ? value.text : value.toJson());
              }
            });
    return options;
  }

  /** The same for a step, where a key that it does not know is kept even if it has no value. */
  public Map<String, String> asOptions(StepType type) {
    Map<String, String> options = asOptions();
    List<String> known = type.allOptions().stream().map(Option::name).toList();
    entries().keySet().stream()
        .filter(name -> !known.contains(name))
        .forEach(name -> options.putIfAbsent(name, ""));
    return options;
  }

  public String toJson() {
    return Json.text(this::write);
  }

  private void write(JsonGenerator out) throws IOException {
    if (entries != null) {
      out.writeStartObject();
      for (Map.Entry<String, Document> entry : entries.entrySet()) {
        out.writeFieldName(entry.getKey());
        entry.getValue().write(out);
      }
      out.writeEndObject();
    } else if (items != null) {
      out.writeStartArray();
      for (Document item : items) {
        item.write(out);
      }
      out.writeEndArray();
    } else if (bare) {
      out.writeRawValue(text);
    } else {
      out.writeString(text);
    }
  }
}
