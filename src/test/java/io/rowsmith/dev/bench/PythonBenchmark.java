package io.rowsmith.dev.bench;

import io.rowsmith.transforms.RunPython;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import javax.script.Bindings;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The time to add one scripted column to a row of twenty: RunPython with its deadline on, and a
 * compiled Groovy script through JSR-223 with fresh bindings and no deadline.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Rows.COUNT)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms512m", "-Xmx512m", "-XX:+UseG1GC"})
@Warmup(iterations = 20, time = 1)
@Measurement(iterations = 7, time = 1)
public class PythonBenchmark {
  static final String SMALL_PYTHON =
      """
      if record_value['c0'] % 3 > 0:
          retvalue = record_value['c1'] + 's'
      else:
          retvalue = record_value['c1']
      """;
  private static final String SMALL_GROOVY =
      "row.get('c0') % 3 > 0 ? row.get('c1') + 's' : row.get('c1')";

  static final String MODULES_PYTHON =
      """
      import datetime, hashlib, json, re
      text = record_value['c1']
      due = record_value['c3'] + datetime.timedelta(days=30)
      retvalue = json.dumps({
          'digits': re.sub(r'[^0-9]', '', text),
          'hash': hashlib.sha256(text.encode()).hexdigest(),
          'due': due.strftime('%d/%m/%Y'),
      }, separators=(',', ':'))
      """;
  private static final String MODULES_GROOVY =
      """
      import com.fasterxml.jackson.databind.node.JsonNodeFactory
      import java.time.ZoneOffset
      import java.time.format.DateTimeFormatter
      def text = row.get('c1')
      def due = row.get('c3').toInstant().atOffset(ZoneOffset.UTC).plusDays(30)
      JsonNodeFactory.instance.objectNode()
          .put('digits', text.replaceAll('[^0-9]', ''))
          .put('hash', text.sha256())
          .put('due', due.format(DateTimeFormatter.ofPattern('dd/MM/yyyy')))
          .toString()
      """;

  private static final Map<String, String> PYTHON =
      Map.of(
          "small",
          SMALL_PYTHON,
          "modules",
          MODULES_PYTHON,
          "integer",
          "retvalue = record_value['c0'] * 12",
          "decimal",
          "retvalue = record_value['c4'] * 12",
          "quantize",
          "from decimal import Decimal\nretvalue = (record_value['c4'] * 12).quantize(Decimal('0.1'))");
  private static final Map<String, String> GROOVY =
      Map.of("small", SMALL_GROOVY, "modules", MODULES_GROOVY);

  private final SourceRecord[] records = Rows.plain(1, 20);
  private final RunPython<SourceRecord> python = new RunPython<>();
  private UnaryOperator<SourceRecord> groovy;

  @Setup
  public void setUp(BenchmarkParams run) throws ScriptException {
    String script = run.getBenchmark().replaceAll(".*\\.|Rowsmith$|Groovy$", "");
    python.configure(Map.of("script", PYTHON.get(script), "target", "out"));
    if (!GROOVY.containsKey(script)) {
      return;
    }
    groovy = groovy(GROOVY.get(script), records[0].valueSchema());
    for (SourceRecord record : records) {
      String ours = python.apply(record).value().toString();
      String theirs = groovy.apply(record).value().toString();
      if (!ours.equals(theirs)) {
        throw new AssertionError("Python gives " + ours + " where Groovy gives " + theirs);
      }
    }
  }

  @TearDown
  public void tearDown() {
    python.close();
  }

  private static UnaryOperator<SourceRecord> groovy(String source, Schema input)
      throws ScriptException {
    CompiledScript script =
        ((Compilable) new ScriptEngineManager().getEngineByName("groovy")).compile(source);
    SchemaBuilder builder = SchemaBuilder.struct();
    input.fields().forEach(field -> builder.field(field.name(), field.schema()));
    Schema output = builder.field("out", Schema.OPTIONAL_STRING_SCHEMA).build();
    return record -> {
      Struct row = (Struct) record.value();
      Struct result = new Struct(output);
      for (Field field : input.fields()) {
        result.put(output.fields().get(field.index()), row.get(field));
      }
      Bindings bindings = script.getEngine().createBindings();
      bindings.put("row", row);
      try {
        result.put("out", script.eval(bindings));
      } catch (ScriptException failure) {
        throw new IllegalStateException(failure);
      }
      return record.newRecord(record.topic(), null, null, null, output, result, null);
    };
  }

  private void apply(UnaryOperator<SourceRecord> transform, Blackhole sink) {
    for (SourceRecord record : records) {
      sink.consume(transform.apply(record));
    }
  }

  @Benchmark
  public void smallRowsmith(Blackhole sink) {
    apply(python::apply, sink);
  }

  @Benchmark
  public void smallGroovy(Blackhole sink) {
    apply(groovy, sink);
  }

  @Benchmark
  public void modulesRowsmith(Blackhole sink) {
    apply(python::apply, sink);
  }

  @Benchmark
  public void modulesGroovy(Blackhole sink) {
    apply(groovy, sink);
  }

  @Benchmark
  public void integerRowsmith(Blackhole sink) {
    apply(python::apply, sink);
  }

  @Benchmark
  public void decimalRowsmith(Blackhole sink) {
    apply(python::apply, sink);
  }

  @Benchmark
  public void quantizeRowsmith(Blackhole sink) {
    apply(python::apply, sink);
  }
}
