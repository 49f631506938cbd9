package io.rowsmith.dev.bench;

import io.rowsmith.dev.bench.Stopwatch.Side;
import io.rowsmith.dev.bench.Workloads.Workload;
import java.time.Duration;
import java.util.List;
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

/**
 * The time to add one scripted column to a row of twenty: RunPython with its deadline on, and a
 * compiled Groovy script through JSR-223 with fresh bindings and no deadline.
 */
final class PythonBenchmark {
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

  private static final SourceRecord[] RECORDS = Rows.plain(1, 20);

  /** The work is in another process, so this reads the wall clock. Python is slow to warm up. */
  private static final Stopwatch STOPWATCH =
      new Stopwatch(System::nanoTime, Duration.ofMillis(200), 45);

  private PythonBenchmark() {}

  static void run(String filter) throws ScriptException {
    Side integer = Side.of(python("retvalue = record_value['c0'] * 12"));
    Side decimal = Side.of(python("retvalue = record_value['c4'] * 12"));
    Side quantized =
        Side.of(
            python(
                "from decimal import Decimal\nretvalue = (record_value['c4'] * 12).quantize(Decimal('0.1'))"));
    Comparison.print(
        List.of(
            besideGroovy("A small script", SMALL_PYTHON, SMALL_GROOVY),
            besideGroovy("Four modules", MODULES_PYTHON, MODULES_GROOVY),
            new Comparison("A decimal product", decimal, "an integer's", integer),
            new Comparison("A quantized product", quantized, "an integer's", integer)),
        filter,
        STOPWATCH);
  }

  private static Workload python(String script) {
    return new Workload(RECORDS, Job.transform("RunPython", "script", script, "target", "out"));
  }

  private static Comparison besideGroovy(String work, String python, String groovy)
      throws ScriptException {
    return Comparison.ofEqual(
        work,
        python(python),
        "Groovy",
        new Workload(RECORDS, groovy(groovy, RECORDS[0].valueSchema())));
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
}
