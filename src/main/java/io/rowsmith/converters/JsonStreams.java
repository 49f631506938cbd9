package io.rowsmith.converters;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Opens Jackson's parsers and generators under the converter's limits, and words their faults. */
final class JsonStreams {
  /** Levels of nesting in a schema or a payload. */
  static final int DEPTH = 1_000;

  private static final int NAME_LENGTH = 50_000;

  /** Reads one value, starting at its first token and ending at its last. */
  interface Reading<T extends @Nullable Object> {
    T read(JsonParser json) throws IOException;
  }

  interface Writing {
    void write(JsonGenerator json) throws IOException;
  }

  private final JsonFactory factory;

  JsonStreams(int depth) {
    factory =
        new JsonFactoryBuilder()
            // Kafka's converter reads 007 as 7.
            .enable(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNestingDepth(depth)
                    .maxNumberLength(JsonNumbers.DIGITS)
                    .maxNameLength(NAME_LENGTH)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .streamWriteConstraints(StreamWriteConstraints.builder().maxNestingDepth(depth).build())
            .build();
  }

  /** Reads the only value in the range. The subject is what a fault calls that value. */
  <T extends @Nullable Object> T read(String subject, ByteRange range, Reading<T> reading) {
    try (JsonParser json = factory.createParser(range.bytes(), range.from(), range.length())) {
      json.nextToken();
      T value = reading.read(json);
      if (json.nextToken() != null) {
        throw new ConversionFault("holds more than one JSON value. Send each in its own record");
      }
      return value;
    } catch (ConversionFault fault) {
      throw fault.within(subject);
    } catch (StreamConstraintsException tooLarge) {
      throw new ConversionFault(
              "is past a limit: "
                  + DEPTH
                  + " levels of nesting, "
                  + JsonNumbers.DIGITS
                  + " digits in a number, or "
                  + NAME_LENGTH
                  + " bytes in a name")
          .within(subject);
    } catch (IOException | NumberFormatException malformed) {
      throw new ConversionFault("is not valid JSON. Check which converter or program wrote it")
          .within(subject);
    }
  }

  byte[] write(String subject, MessageBuffer bytes, Writing writing) {
    try (JsonGenerator json = factory.createGenerator(bytes)) {
      writing.write(json);
    } catch (ConversionFault fault) {
      throw fault.within(subject);
    } catch (IOException tooDeep) {
      throw new ConversionFault("is past the limit of " + DEPTH + " levels of nesting")
          .within(subject);
    }
    return bytes.finish();
  }
}
