package io.rowsmith.python;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @Test
  void findsTheColumnsThatAreNamedAndThoseThatEveryRowNeeds() {
    Script script =
        Script.check(
            """
            row = record_value
            if record_value['tested'] or row['unless']:
                retvalue = record_value['branch']
            try:
                x = record_value['tried']
            except KeyError:
                x = record_value.get('got', 1)
            record_value['written'] = f"{row['a.b']['inner']}" + record_value['written']
            x = 'asked' in record_value, [record_value['each'] for _ in x]
            """);
    assertThat(script.columns())
        .containsExactlyInAnyOrder(
            "tested", "unless", "branch", "tried", "got", "written", "a.b", "asked", "each");
    assertThat(script.required()).isEqualTo(Map.of("tested", 2, "a.b", 8));
  }

  @Test
  void aScriptMayReadNoColumn() {
    assertThat(Script.check("retvalue = 'record_value'").columns()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "retvalue = len(record_value)",
        "k = 'a'; retvalue = record_value[k]",
        "retvalue = record_value.get('a' + 'b')",
        "get = record_value.get",
        "print('a', record_value.get)",
        "retvalue = '{a}'.format(**record_value)",
        "for name in record_value: pass",
        "retvalue = 1 if record_value else 0",
        "row = record_value; other = row",
        "row = record_value; row = {}",
        "record_value = {'a': 1}; record_value['a']",
        "f = lambda record_value: record_value['a']",
        "retvalue = eval('record_value')",
        "retvalue = globals()['record_value']",
        "retvalue = getattr(lambda: 1, '__globals__')",
        "match record_value:\n case {'a': a}: pass"
      })
  void anyOtherUseOfTheRowMayReadEveryColumn(String source) {
    Script script = Script.check(source + "\nretvalue = 1");
    assertThat(script.columns()).isNull();
    assertThat(script.required()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          import hashlib, datetime; retvalue = datetime.date(2026, 1, 1) | true
          from random import choice | false
          import time | false
          from datetime import date; retvalue = date.today() | false
          """)
  void knowsWhetherTheRowAloneDecides(String source, boolean repeatable) {
    assertThat(Script.check(source + "; retvalue = 1").repeatable()).isEqualTo(repeatable);
  }

  @Test
  void countsTheLinesThatHoldOnlyImports() {
    assertThat(
            Script.check(
                    "# why\nimport re\nfrom json import (\n  dumps)\nretvalue = 1\nimport math")
                .importLines())
        .isEqualTo(4);
    assertThat(Script.check("'''Why.\n'''\nimport re\nretvalue = 1").importLines()).isEqualTo(3);
    assertThat(Script.check("import re\nimport json; retvalue = 1").importLines()).isZero();
    assertThat(Script.check("import re\n@staticmethod\ndef f(): pass\nretvalue = 1").importLines())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ret_value = 1",
        "retvalue == 1",
        "retvalue: int",
        "record_value['retvalue'] = 1",
        "def main():\n retvalue = 1\nmain()"
      })
  void aScriptThatNeverSetsItsResultIsRefused(String source) {
    assertThatThrownBy(() -> Script.check(source)).hasMessageContaining("never sets retvalue");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if False: retvalue = 1",
        "_, retvalue = 1, 2",
        "for retvalue in [1]: pass",
        "(retvalue := 1)",
        "from math import pi as retvalue",
        "match 1:\n case retvalue: pass",
        "def main():\n global retvalue\n retvalue = 1\nmain()",
        "globals()['ret' + 'value'] = 1"
      })
  void anyWayToSetTheResultCounts(String source) {
    assertThat(Script.check(source).source()).isEqualTo(source);
  }

  @Test
  void checksEachSourceOnce() {
    assertThat(Script.check("retvalue = 1\r\npass")).isSameAs(Script.check("retvalue = 1\npass"));
  }
}
