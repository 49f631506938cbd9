package io.rowsmith.document;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import io.rowsmith.type.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** Writes values, such as those of {@link Document#editable}, indented for people to read. */
public final class DocumentWriter {
  private DocumentWriter() {}

  public static String json(Object value) {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    return Json.text(
        out -> {
          out.setPrettyPrinter(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                  .withObjectIndenter(indenter)
                  .withArrayIndenter(indenter));
          Json.write(out, value);
        });
  }

  public static String yaml(Object value) {
    StringWriter text = new StringWriter();
    YAMLFactory factory =
        YAMLFactory.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .enable(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
            .enable(YAMLGenerator.Feature.LITERAL_BLOCK_STYLE)
            .build();
    try (JsonGenerator out = factory.createGenerator(text)) {
      Json.write(out, value);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString().stripTrailing();
  }

  /** Text as a YAML scalar on one line, which can also stand inside brackets. */
  public static String yamlScalar(String text) {
    return new Spelling(false, false, "").flow(text);
  }
}
