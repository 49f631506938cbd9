package io.rowsmith.step.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.document.Document;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mapping files and documents as people save and paste them. */
class SavedFilesTest {
  private static List<String> pairs(String text) {
    return MappingFile.read(text, "codes.csv").toList().stream()
        .map(entry -> entry.from() + ">" + entry.to())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Source Value,Destination Value,Notes\nA,Active,\nold,new,kept\n",
        "Codes, 2026\nNotes,Target value,Source code\n,Active,A\n,new,old\n",
        "Codes\n\nNEW;OLD\nActive;A\nnew;old\n",
        "newStatus\told_status\nActive\tA\nnew\told\n",
        "Source Column,Source Value,Destination Column,Destination Value\ns,A,t,Active\ns,old,t,new\n",
        "to,source,from,target\nActive,x,A,y\nnew,x,old,y\n",
        "A,Active\nold,new\n"
      })
  void aMappingIsReadByItsHeader(String text) {
    assertThat(pairs(text)).containsExactly("A>Active", "old>new");
  }

  @Test
  void quotedBlanksAndLineBreaksStayAsTheyAre() {
    assertThat(pairs("\" \",\"\"\r\n\"a\r\nb\",c\r\n")).containsExactly(" >", "a\r\nb>c");
  }

  @Test
  void theSeparatorIsTheOneThatMakesPairs() {
    assertThat(pairs("A;1,5,6\nB;2,5,7\n")).containsExactly("A>1,5,6", "B>2,5,7");
    assertThat(pairs("A;1,5\nB;2\n")).containsExactly("A>1,5", "B>2");
  }

  @Test
  void aBadRowIsNamedByItsLine() {
    assertThatThrownBy(() -> pairs("A;1\n\n\"B;2\nC;3\n"))
        .hasMessageStartingWith("line 3: a quote");
    assertThatThrownBy(() -> pairs("A;1\nB\n"))
        .hasMessageStartingWith("line 2: it has no 'to' cell");
    assertThatThrownBy(() -> pairs("A" + ",".repeat(200_000) + "\n"))
        .hasMessageContaining("100,000 cells");
  }

  @Test
  void refusesWhatIsPastTheLimits() {
    Mapping.Entries endless =
        reader ->
            IntStream.range(0, Integer.MAX_VALUE)
                .forEach(i -> reader.accept(new Mapping.WrittenPair("k" + i, null, i)));
    assertThatThrownBy(() -> Mapping.of(endless, true, Type.STRING))
        .hasMessageContaining("1,000,000 entries");
    assertThatThrownBy(() -> Document.json("[" + "null,".repeat(1_000_000) + "null]"))
        .hasMessageContaining("1,000,000 values");
  }

  @Test
  void placesAreNoHeader() {
    assertThat(pairs("New York,Old Town\n")).containsExactly("New York>Old Town");
  }

  @Test
  void aHeaderThatCouldMeanTwoThingsIsRefusedUntilItSaysFromAndTo() {
    String rows = "\nA,Act,1,Active\n";
    assertThatThrownBy(() -> pairs("old code,old name,new code,new name" + rows))
        .hasMessageContainingAll("line 1", "from and to");
    assertThatThrownBy(() -> pairs("Label,Source Value\nActive,A"))
        .hasMessageContaining("from and to");
    assertThat(pairs("from,old name,new code,to" + rows)).containsExactly("A>Active");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a:\n~~b: c\n",
        "a:\n  b:~c\n",
        "a:\n  -~b\n",
        "a:\n  - {b: c,~d: e}\n",
        "a:\n  b: c~\n",
        "a: b\n~ c\nd: e\n  f: g",
        "{\n~\"a\": 1}"
      })
  void aNoBreakSpaceIsNamed(String text) {
    assertThatThrownBy(() -> Document.jsonOrYaml(text.replace('~', '\u00a0')))
        .hasMessageContainingAll("line 2", "no-break space");
  }

  @Test
  void aNoBreakSpaceMayBeData() {
    String text = "#~note\na: New~York\nb: \"~x:~\"\nc: |\n  ~y\n".replace('~', '\u00a0');

    assertThat(Document.jsonOrYaml(text).toJson().replace('\u00a0', '~'))
        .isEqualTo("{\"a\":\"New~York\",\"b\":\"~x:~\",\"c\":\"~y\\n\"}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\n// note\n{\"a\": 1}",
        "{\n\"a\": \"\\\"\" /* note */}",
        "{\n# note\n}",
        "{}\n// note"
      })
  void aCommentInJsonIsNamed(String text) {
    assertThatThrownBy(() -> Document.jsonOrYaml(text))
        .hasMessageContainingAll("line 2", "a comment");
  }

  @Test
  void booleansInCapitalsAreDataButKeepTheirSpellingAsOptions() {
    Document list = Document.jsonOrYaml("- FALSE\n- True\n- 'FALSE'\n- NO\n");

    assertThat(list.data()).isEqualTo(List.of(false, true, "FALSE", "NO"));
    assertThat(list.toJson()).isEqualTo("[\"FALSE\",\"True\",\"FALSE\",\"NO\"]");
  }
}
