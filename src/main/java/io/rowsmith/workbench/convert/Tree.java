package io.rowsmith.workbench.convert;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import io.rowsmith.document.Document;
import io.rowsmith.type.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A document that can be edited and written again: maps, lists, strings, null, and numbers and
 * booleans with their spelling.
 */
public final class Tree {
  private Tree() {}

  /** A number or boolean. Its spelling matters, since an option may read it as text. */
  record Bare(String text) {}

  static @Nullable Object of(Document document) {
    if (document.isObject()) {
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      document.entries().forEach((name, value) -> entries.put(name, of(value)));
      return entries;
    }
    if (document.isList()) {
      List<@Nullable Object> items = new ArrayList<>();
      document.items().forEach(item -> items.add(of(item)));
      return items;
    }
    return document.isNull()
        ? null
        : document.value() instanceof String text ? text : new Bare(document.text());
  }

  static String compact(@Nullable Object tree) {
    return Json.text(out -> write(out, tree));
  }

  public static String json(Object tree) {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    return Json.text(
        out -> {
          out.setPrettyPrinter(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                  .withObjectIndenter(indenter)
                  .withArrayIndenter(indenter));
          write(out, tree);
        });
  }

  public static String yaml(Object tree) {
    StringWriter text = new StringWriter();
    YAMLFactory factory =
        YAMLFactory.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .enable(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
            .enable(YAMLGenerator.Feature.LITERAL_BLOCK_STYLE)
            .build();
    try (JsonGenerator out = factory.createGenerator(text)) {
      write(out, tree);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString().stripTrailing();
  }

  private static void write(JsonGenerator out, @Nullable Object tree) throws IOException {
    if (tree instanceof Map<?, ?> entries) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        out.writeFieldName(String.valueOf(entry.getKey()));
        write(out, entry.getValue());
      }
      out.writeEndObject();
    } else if (tree instanceof List<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(out, item);
      }
      out.writeEndArray();
    } else if (tree instanceof Bare bare) {
      // Both formats write this text as it is, so it serves for true and false too.
      out.writeNumber(bare.text());
    } else {
      out.writeString((String) tree);
    }
  }
}
