package io.rowsmith.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.rule.ColumnList;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NestedTypesTest {
  private static final List<Type> SCALARS =
      List.of(Type.STRING, Type.INT32, Type.decimal(18, 2), Type.LOCAL_MICROS, Type.JSON);
  private static final List<String> NAMES = List.of("w", "Note", "a,b", "x:y", "<`>", "map", "é (");

  @Test
  void readsAnySpacingAndLetterCaseButKeepsTheCaseOfFields() {
    assertThat(
            TypeNames.spell(
                TypeNames.parse(
                    " STRUCT < Id : BigInt , m : Map<text, Array<numeric( 5, 2 )>> > ")))
        .isEqualTo("struct<Id:int64,m:map<array<decimal(5,2)>>>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "array | array<string>",
        "array<> | needs a type",
        "array<strng> | string",
        "array<string | '>'",
        "array<string>> | the end",
        "list<string> | takes no",
        "map<int32,string> | keys of a map",
        "struct<a> | a name and ':'",
        "struct<a:int32,a:date> | two fields named 'a'",
        "struct<`a:int32> | closing backtick"
      },
      quoteCharacter = '"')
  void saysWhatIsWrong(String type, String words) {
    assertThatThrownBy(() -> TypeNames.parse(type))
        .isInstanceOf(ConfigFault.class)
        .hasMessageContaining(words);
  }

  @Test
  void refusesDeepNestingWithoutOverflow() {
    assertThatThrownBy(() -> TypeNames.parse("array<".repeat(10_000)))
        .hasMessageContaining("50 levels");
  }

  @Test
  void readsBackRandomTypesAloneAndInLists() {
    Random random = new Random(14);
    for (int i = 0; i < 2_000; i++) {
      Type type = randomType(random, 4);
      String text = TypeNames.spell(type);
      assertThat(TypeNames.parse(text)).as(text).isEqualTo(type);
      assertThat(ColumnList.split("a:" + text + ",b<c:date", ','))
          .containsExactly("a:" + text, "b<c:date");
      assertThat(ColumnList.split("a:" + text, ':')).containsExactly("a", text);
    }
  }

  @Test
  void readsOrRefusesEveryDamagedType() {
    Random random = new Random(15);
    int refused = 0;
    for (int i = 0; i < 5_000; i++) {
      StringBuilder text = new StringBuilder(TypeNames.spell(randomType(random, 3)));
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        text.replace(at, at + random.nextInt(3), "" + "<>,:`() a9\n".charAt(random.nextInt(11)));
      }
      try {
        Type type = TypeNames.parse(text.toString());
        assertThat(TypeNames.parse(TypeNames.spell(type))).as("%s", text).isEqualTo(type);
      } catch (ConfigFault fault) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1_000, 4_999);
  }

  private static Type randomType(Random random, int depth) {
    int choice = depth == 0 ? 0 : random.nextInt(4);
    if (choice == 0) {
      return SCALARS.get(random.nextInt(SCALARS.size()));
    }
    if (choice < 3) {
      Type element = randomType(random, depth - 1);
      return choice == 1 ? Type.array(element) : Type.map(Type.STRING, element);
    }
    List<Type.Member> members = new ArrayList<>();
    for (int i = random.nextInt(NAMES.size()); i < NAMES.size(); i += 1 + random.nextInt(4)) {
      members.add(new Type.Member(NAMES.get(i), randomType(random, depth - 1)));
    }
    return Type.struct(members);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[1, null, \"2\"] | array<int32> | [1,null,2]",
        "{\"a\": 1.5} | map<decimal(4,2)> | {\"a\":1.50}",
        "{\"d\": \"2026-01-15\"} | struct<n:int8,d:date> | {\"n\":null,\"d\":\"2026-01-15\"}",
        "[\"a\", {\"b\": 1}] | array<json> | [\"\\\"a\\\"\",\"{\\\"b\\\":1}\"]"
      })
  void castsJsonTextExactly(String json, String type, String expected) {
    assertThat(Text.of(Casts.exact(json, TypeNames.parse(type)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[1.5] | array<int32> | decimal places",
        "{} | array<int32> | not an array",
        "[\"[1]\"] | array<array<int32>> | not an array",
        "{\"b\": 1} | struct<a:int32> | b",
        "{\"kim@x.example\": 1} | struct<a:int32> | has a key,",
        "null | map<string> | from_json",
        "[1 | array<int32> | not valid JSON"
      })
  void reportsWhatDoesNotFit(String json, String type, String words) {
    assertThatThrownBy(() -> Casts.exact(json, TypeNames.parse(type)))
        .isInstanceOf(DataFault.class)
        .hasMessageContaining(words);
  }
}
