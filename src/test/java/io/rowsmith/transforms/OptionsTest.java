package io.rowsmith.transforms;

import static io.rowsmith.transforms.Chain.refuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rowsmith.option.TransformType;
import io.rowsmith.pipeline.TransformTypes;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad options are refused when a transform is configured, and before that by the worker. */
class OptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      RenameColumns | renames=a | renames
      RenameColumns | renames=a:c,b:c | would both be named 'c'
      RenameColumns | renames=a*:b | pattern
      RenameColumns | tables=a | renames
      DropColumns | tables=a | columns
      DropColumns | columns=a & keep=b | not both
      DropColumns | columns=`a | backtick
      DropColumns | columns=type(txt) | txt
      DropColumns | columns=a & tables=public\\.(a) | regular expression
      DropColumns | columns=a & on.error=skip | on.error
      DropColumns | columns=a & on.error=reject | reject.topic
      DropColumns | columns=a & error.values=maybe | error.values
      DropColumns | columns=a & column.types=a:day | column.types
      DropColumns | columns=a & unavailable.value.placeholder=hex:z | hex digits
      HashColumns | columns=a,b & target=c | exactly one column
      HashColumns | columns=a & algorithm=CRC | algorithm
      HashColumns | columns=a & secret= | empty
      CastColumns | casts=a:int32,a:int64 | cast to both
      CastColumns | casts=a:timestamp[s] | casts
      ToBoolean | columns=a & truthy=["Y"] | could never match
      ToBoolean | columns=a & truthy=y,yes | JSON list
      ToBoolean | columns=a & truthy=["y"] & falsy=["y"] | falsy
      MapValues | columns=a & mapping={"a": 1, "a": 2} | twice
      MapValues | columns=a & mapping={"a": "x", "A": "y"} & case.sensitive=false | duplicate
      MapValues | columns=a & mapping={"a": "x"} & result.type=int32 | int32
      MapValues | columns=a & mapping={"a": "x"} & default=y & unmatched=keep | not both
      MapValues | columns=a & mapping.file=no-such-file.csv | no file
      FlattenJson | columns=a & depth=0 | depth
      FlattenJson | columns=a & keys=a.b:string,a_b:string & delimiter=_ | same name
      FilterRows | where=a = | where
      FilterRows | where=op() = 'u' | event.where
      FilterRows | where=at > now() | event.where
      FilterRows | conditions=[{"column": "a", "op": "==", "value": 1}] | not an operator
      FilterRows | conditions=[{"column": "a", "op": "=", "value": null}] | is null
      FilterRows | conditions=[{"column": "a", "op": "in", "value": 1}] | list
      FilterRows | conditions=[{"column": "a", "op": "is null", "or": true}] | first
      ComputeColumns | expressions=a = uper(b) | upper
      ComputeColumns | expressions=a = hmac_sha256(b) | secret
      ValidateRows | tables=a | required
      MapColumns | mappings=[{"source": "a", "type": "bool"}] | boolean
      MapColumns | mappings=[{"source": "a"}, {"source": "b", "target": "a"}] | would both be named 'a'
      MapColumns | mappings=[{"source": "a", "type": "hash", "args": {"secret": "s"}}] | secret
      Pipeline | tables=a | pipeline
      """)
  void areRefused(String transform, String options, String words) {
    refuses(transform, List.of(options.split(" & ")), words);
  }

  @Test
  void anUnknownOptionGetsTheNearestName() {
    assertThatThrownBy(() -> Chain.of("DropColumns", "colums=a"))
        .hasMessageContainingAll("'colums'", "'columns'");
  }

  @Test
  void goodOptionsPassWithTheWorkersOwn() {
    List<String> options =
        List.of("casts=a:decimal(18,2), b:string", "on.error=NULL", "type=x", "plugin.version=1");
    assertThat(Chain.validate("CastColumns", options)).isEmpty();
    Chain.of("CastColumns", options.toArray(String[]::new))
        .apply(Table.of("a int32, b int32").plain("{a: 1, b: 2}"))
        .hasRow("{a: 1.00, b: '2'}");
  }

  @Test
  void theWorkerSeesASecretAsAPasswordAndNoReservedName() {
    for (TransformType type : TransformTypes.ALL) {
      assertThat(Chain.create(type.name()).config().configKeys().values())
          .noneMatch(
              key -> Set.of("type", "predicate", "negate", "plugin.version").contains(key.name))
          .allMatch(key -> key.name.matches(".*secret|keyset") == key.type.isSensitive());
    }
    assertThat(
            Chain.validate("ComputeColumns", List.of("expressions=a = hmac_sha256(b)", "secret=s")))
        .isEmpty();
  }

  @Test
  void aWorkerThatLoadsServicesFindsEveryTransform() {
    assertThat(
            ServiceLoader.load(Transformation.class).stream()
                .map(provider -> provider.type().getName())
                .filter(name -> name.startsWith("io.rowsmith.")))
        .containsExactlyInAnyOrderElementsOf(
            TransformTypes.ALL.stream()
                .map(type -> "io.rowsmith.transforms." + type.name())
                .toList());
  }
}
