package io.rowsmith.workbench.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.run.RecordView;
import io.rowsmith.workbench.sample.TextInput.Hints;
import io.rowsmith.workbench.sample.TextInput.InputFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.json.JsonConverter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextInputTest {
  private static final Hints NONE = new Hints(InputFormat.AUTO, null, 0);

  @TempDir Path folder;
  private final List<String> losses = new ArrayList<>();
  private String properties = "";

  /** Each record as JSON, or the line and problem of one that could not be read. */
  private List<String> read(String name, byte[] content, Hints hints) throws IOException {
    Path config =
        Files.writeString(folder.resolve("config.properties"), "transforms=\n" + properties);
    JsonRecords json =
        new JsonRecords(Configuration.of(ConfigFile.read(config), Map.of(), Map.of()), losses::add);
    List<String> items = new ArrayList<>();
    String file = Files.write(folder.resolve(name), content).toString();
    try (Input input =
        TextInput.open(
            file, hints, new Origin("t", List.of(), false), json, System.in, note -> {})) {
      for (Item item = input.next(); item != null; item = input.next()) {
        items.add(
            item.record() == null
                ? item.place() + ": " + item.problem()
                : json.write(item.record(), item.form()));
      }
    }
    return items;
  }

  private List<String> csv(String text) throws IOException {
    return read("a.csv", text.getBytes(UTF_8), NONE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zip,price,note\n00123,\"1,5\",x\n00124,2,\n",
        "\uFEFFzip,price,note\r\n00123,\"1,5\",x\r\n00124,2,",
        "zip;price;note\r00123;1,5;x\r00124;2;\r",
        "zip\tprice\tnote\n00123\t1,5\tx\n00124\t2\t\n",
        "sep=|\nzip|price|note\n00123|1,5|x\n00124|2|\n",
        "\"zip\",\"price\",\"note\"\n\"00123\",\"1,5\",\"x\"\n\"00124\",\"2\",\"\"\n",
        "Prices, by region\n\nzip;price;note\n00123;1,5;x\n;;\n00124;2;\n\n",
        ",Prices,,,\n,zip,price,note,\n,00123,\"1,5\",x,\n,00124,2,,\n",
        "zip, price, note\n00123, \"1,5\", x\n00124, 2, \n",
        "zip,price,note\n00123,\"1,5\",x\nzip,price,note\n00124,2,\n"
      })
  void readsCsvAsSpreadsheetsSaveIt(String text) throws IOException {
    assertThat(csv(text))
        .containsExactly(
            "{\"zip\":\"00123\",\"price\":\"1,5\",\"note\":\"x\"}",
            "{\"zip\":\"00124\",\"price\":\"2\",\"note\":null}");
  }

  private List<String> json(String text) throws IOException {
    return read("a.json", text.getBytes(UTF_8), NONE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\n  \"a\": [\n1\n]\n}\nnull\n{\n  \"a\": \"}\"\n}\n",
        "\uFEFF[\r\n  {\"a\": [1]},\r\n  null,\r\n  {\"a\": \"}\"}\r\n]",
        "[{\"a\":[1]},null,{\"a\":\"}\"}]",
        "\n{\"a\":\n [1]}\n[null]\n[]\n{\"a\": \"}\"}"
      })
  void readsJsonInAnyLayout(String text) throws IOException {
    assertThat(json(text)).containsExactly("{\"a\":[1]}", "null", "{\"a\":\"}\"}");
  }

  @Test
  void namesTheLineAndCauseOfBadJsonAndQuotesNoValue() throws IOException {
    assertThat(json("[\n{\"a\": \"x//y\"},\n7,\n{\"a\": hush},\n{}]"))
        .containsExactly(
            "{\"a\":\"x//y\"}",
            "a.json, line 3: it is not a JSON object. Each must be one row or record",
            "a.json, line 4: the text is not valid JSON. The rest of the input was not read");
    assertThat(json("{\n\"a\": 1 // one\n}"))
        .singleElement()
        .asString()
        .contains("line 2: there is a comment");
    assertThat(json("{\n\u00a0\"a\": 1\n}"))
        .singleElement()
        .asString()
        .contains("line 2: there is a no-break space");

    assertThat(json("# rows\n{\"a\": \n{\"a\": 1}")).hasSize(3).endsWith("{\"a\":1}");
    assertThat(json("[\n" + "[".repeat(5000))).singleElement().asString().contains("100 levels");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"n\":18446744073709551615}",
        "{\"n\":0.12345678901234567890}",
        "{\"n\":[1.5,9007199254740993]}"
      })
  void readsASinksNumbersAsKafkasConverterDoes(String line) throws IOException {
    assertThat(json(line)).containsExactly(line);
    losses.clear();
    properties = "topics=t";
    try (JsonConverter kafka = new JsonConverter()) {
      kafka.configure(Map.of("schemas.enable", "false"), false);
      String expected = RecordView.json(kafka.toConnectData("t", line.getBytes(UTF_8)).value());

      assertThat(json(line)).containsExactly(expected);
      assertThat(losses)
          .hasSize(expected.equals(line) ? 0 : 1)
          .allMatch(loss -> loss.startsWith("a.json, line 1: 'n' has more digits"));
    }
    losses.forEach(loss -> properties += "\n" + loss.replaceFirst(".* Set ", ""));
    assertThat(json(line)).containsExactly(line);
  }

  @Test
  void aSinksNullBecomesTheDefaultUntilTheAdviceIsTaken() throws IOException {
    String line =
        "{\"schema\":{\"type\":\"struct\",\"fields\":[{\"type\":\"string\",\"optional\":true,\"default\":\"new\",\"field\":\"s\"}]},\"payload\":{\"s\":null}}\n";
    assertThat(json(line).get(0)).endsWith("{\"s\":null}}");
    properties = "topics=t\n";
    assertThat(json(line + line)).allMatch(read -> read.endsWith("{\"s\":\"new\"}}"));
    assertThat(losses).singleElement().asString().contains("line 1: payload.s is NULL");

    properties += losses.remove(0).replaceFirst(".* Set ", "").replace(" and ", "\n") + "\n";
    assertThat(json(line).get(0)).endsWith("{\"s\":null}}");
    assertThat(losses).isEmpty();

    json("{\"s\":null}");
    properties += losses.remove(0).replaceFirst(".* set ", "");
    json("{\"s\":null}");
    assertThat(losses).isEmpty();
    json(line);
    assertThat(losses).singleElement().asString().contains("for two columns");
  }

  @Test
  void aPayloadMustFitItsSchema() throws IOException {
    String line =
        """
        {"schema":{"type":"struct","fields":[{"type":"bytes","name":"org.apache.kafka.connect.data.Decimal","parameters":{"scale":"2"},"field":"n"}]},"payload":%s}
        """;
    assertThat(
            json(
                line.formatted("{\"n\":1}")
                    + line.formatted("{\"n\":1.005}")
                    + line.formatted("{\"n\":1,\"m\":2}")))
        .satisfiesExactly(
            read -> assertThat(read).endsWith("{\"n\":\"ZA==\"}}"),
            read -> assertThat(read).contains("line 2: payload.n has more decimal places"),
            read -> assertThat(read).endsWith("line 3: payload has 'm', which its schema lacks"));
  }

  @Test
  void readsPayloadsByTheConvertersOwnSchema() throws IOException {
    properties =
        """
        topics=t
        value.converter=org.apache.kafka.connect.json.JsonConverter
        value.converter.schema.content={"type":"struct","fields":[{"type":"double","field":"x"}]}
        """;
    assertThat(json("{\"x\":\"NaN\"}")).containsExactly("{\"x\":0.0}");

    properties += losses.remove(0).replaceFirst(".* Set ", "");
    assertThat(json("{\"x\":\"NaN\"}")).containsExactly("{\"x\":\"nan\"}");
    assertThat(losses).isEmpty();
  }

  @Test
  void aBadRowCostsNoOther() throws IOException {
    assertThat(csv("a,b\n1,\"two\n\nlines\"\n2,\"open\n3,\"x\"\n4\n5,x,y\n6,5\" pipe\n"))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("{\"a\":\"1\",\"b\":\"two\\n\\nlines\"}"),
            row -> assertThat(row).startsWith("a.csv, line 5: a quote is not closed"),
            row -> assertThat(row).isEqualTo("{\"a\":\"3\",\"b\":\"x\"}"),
            row -> assertThat(row).startsWith("a.csv, line 7: it has 1 cell, but the header has 2"),
            row -> assertThat(row).startsWith("a.csv, line 8: cell 3 has no name"),
            row -> assertThat(row).isEqualTo("{\"a\":\"6\",\"b\":\"5\\\" pipe\"}"));
  }

  @Test
  void aFileOfOneColumnKeepsItsHeader() throws IOException {
    assertThat(csv("name\nExample; Tess\n")).containsExactly("{\"name\":\"Example; Tess\"}");
  }

  @Test
  void aTitleMayHoldTheSeparator() throws IOException {
    assertThat(csv("Prices, by region\na,b,c\n1,2,3\n4,5,6\n"))
        .containsExactly(
            "{\"a\":\"1\",\"b\":\"2\",\"c\":\"3\"}", "{\"a\":\"4\",\"b\":\"5\",\"c\":\"6\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"amount\n1,5\n2,5\n", ",,,a\n1,2,3,x\n4,5,6,y\n", "a,b\n1,x,y\n2,x,y\n"})
  void takesNoRowOfDataForTheHeader(String text) {
    assertThatThrownBy(() -> csv(text)).hasMessageContaining("line 2 holds a number");
  }

  @Test
  void refusesWhatIsAmbiguous() throws IOException {
    assertThatThrownBy(
            () -> read("a.csv", "a\n1\n".getBytes(UTF_8), new Hints(InputFormat.AUTO, null, 9)))
        .hasMessageContaining("ends before line 9");
    assertThatThrownBy(() -> csv("a;b,c\n1;2,3\n")).hasMessageContaining("--separator");
    assertThatThrownBy(() -> csv("a,b,a\n1,2,3\n"))
        .hasMessageContaining("columns 1 and 3 have the same name");
    assertThatThrownBy(() -> read("a.csv", "a,b\n".getBytes(StandardCharsets.UTF_16), NONE))
        .hasMessageContaining("Save the file as UTF-8");

    assertThat(
            read(
                "a.csv",
                "x;y\na;b,c\n1;2,3\n".getBytes(UTF_8),
                new Hints(InputFormat.AUTO, ';', 2)))
        .containsExactly("{\"a\":\"1\",\"b,c\":\"2,3\"}");
  }

  @Test
  void aLineThatIsNotTextOrIsTooLongCostsNoOther() throws IOException {
    String text =
        "{\"a\":\"\u00e9\"}\n{\"a\":\"" + "x".repeat(Lines.MAX_BYTES) + "\"}\n7\n{\"a\":1.5}";

    assertThat(read("a", text.getBytes(StandardCharsets.ISO_8859_1), NONE))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("a, line 1: it is not UTF-8"),
            line -> assertThat(line).isEqualTo("a, line 2: it is longer than the limit of 16 MB"),
            line -> assertThat(line).startsWith("a, line 3: it is not a JSON object"),
            line -> assertThat(line).isEqualTo("{\"a\":1.5}"));
  }

  @Test
  void rowsThatLookLikeRecordsCanBeReadAsRows() throws IOException {
    byte[] line = "{\"topic\":\"news\",\"value\":1}".getBytes(UTF_8);

    assertThat(read("a", line, NONE))
        .containsExactly("{\"topic\":\"news\",\"key\":null,\"value\":1,\"headers\":{}}");
    assertThat(read("a", line, new Hints(InputFormat.ROWS, null, 0)))
        .containsExactly("{\"topic\":\"news\",\"value\":1}");
  }

  @Test
  void halfASurrogatePairGoesOutAsItCameIn() throws IOException {
    String line = "{\"cut\":\"\\ud83d\",\"whole\":\"\ud83d\ude00\"}";

    assertThat(read("a", line.getBytes(UTF_8), NONE)).containsExactly(line);
  }
}
