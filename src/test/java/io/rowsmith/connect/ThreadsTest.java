package io.rowsmith.connect;

import static io.rowsmith.connect.Changes.after;
import static io.rowsmith.connect.Changes.columns;
import static io.rowsmith.connect.Changes.pipeline;
import static io.rowsmith.connect.Changes.schemaless;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.transforms.Pipeline;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.security.GeneralSecurityException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Eight threads share one transform, from its first record on, and each checks its own results. */
class ThreadsTest {
  private static final int THREADS = 8;
  private static final int RECORDS = 2_000;
  private static final String SECRET = "only-for-this-test";

  /** What one thread does, with numbers of its own. */
  private interface Work {
    void run(Random random) throws Exception;
  }

  private static void together(Work work) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    CyclicBarrier start = new CyclicBarrier(THREADS);
    try {
      List<Callable<Void>> tasks = new ArrayList<>();
      for (int thread = 0; thread < THREADS; thread++) {
        Random random = new Random(thread);
        tasks.add(
            () -> {
              start.await();
              work.run(random);
              return null;
            });
      }
      for (Future<Void> done : pool.invokeAll(tasks)) {
        done.get();
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static String hmac(Object value) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), "HmacSHA256"));
    return HexFormat.of().formatHex(mac.doFinal(value.toString().getBytes(UTF_8)));
  }

  @Test
  void changesOfManyTablesComeOutRightAndAreAllCounted() throws Exception {
    List<Changes> tables = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      // Tables have their columns at different positions, so another table's plan would show.
      Map<String, Schema> columns = columns("id", Schema.INT32_SCHEMA);
      IntStream.range(0, i)
          .forEach(filler -> columns.put("filler" + filler, Schema.OPTIONAL_STRING_SCHEMA));
      columns.putAll(
          columns(
              "email",
              Schema.STRING_SCHEMA,
              "day",
              Schema.STRING_SCHEMA,
              "n",
              Schema.INT32_SCHEMA));
      tables.add(new Changes("threads.t" + i % 3, columns));
    }
    String rules =
        """
        filters: n % 3 != 0
        columns: [{source: id, hash: {algorithm: SHA-256}}]
        computed: {signed: 'hmac_sha256(email)', user: "regex_replace(email, '@.*', '')", half: n * 0.5}
        steps: [{type: ConvertDate, columns: day, from: iso, to: YYYYMMDD}]
        """;
    try (Pipeline<SourceRecord> pipeline = pipeline(rules, "secret", SECRET)) {
      together(
          random -> {
            for (int i = 0; i < RECORDS; i++) {
              Changes table = tables.get(random.nextInt(tables.size()));
              int n = random.nextInt(50_000);
              String day = LocalDate.ofEpochDay(n).toString();
              Struct row =
                  table.row(n).put("email", n + "@example.com").put("day", day).put("n", n);
              SourceRecord output = pipeline.apply(table.change("c", null, row));
              if (n % 3 == 0) {
                assertThat(output).isNull();
                continue;
              }
              assertThat(((Struct) output.key()).get("id")).isEqualTo(hmac(n));
              assertThat(Stream.of("id", "signed", "user", "half", "day").map(after(output)::get))
                  .containsExactly(
                      hmac(n),
                      hmac(n + "@example.com"),
                      "" + n,
                      BigDecimal.valueOf(n * 5L, 1),
                      day.replace("-", ""));
            }
          });

      MBeanServer server = ManagementFactory.getPlatformMBeanServer();
      long seen = 0;
      for (ObjectName bean :
          server.queryNames(new ObjectName("io.rowsmith:topic=\"threads.t*\",*"), null)) {
        seen += (Long) server.getAttribute(bean, "RecordsSeen");
      }
      assertThat(seen).isEqualTo(THREADS * RECORDS);
    }
  }

  @Test
  void anInferredSchemaOnlyGrowsAndLosesNoValue() throws Exception {
    Changes table =
        new Changes("t", columns("id", Schema.INT32_SCHEMA, "json", Schema.STRING_SCHEMA));
    try (Pipeline<SourceRecord> pipeline = pipeline("columns: [{source: json, flatten: true}]")) {
      together(
          random -> {
            List<Field> earlier = List.of();
            for (int i = 0; i < RECORDS; i++) {
              String key = "k" + random.nextInt(1 + i / 20);
              long value = random.nextLong();
              Struct row =
                  after(pipeline.apply(table.create(i, "{\"" + key + "\": " + value + "}")));
              List<Field> fields = row.schema().fields();
              assertThat(fields.subList(0, earlier.size())).isEqualTo(earlier);
              assertThat(row.get("json." + key)).isEqualTo(value);
              assertThat(fields.stream().map(row::get).filter(Objects::nonNull))
                  .containsExactly(i, value);
              earlier = fields;
            }
          });
    }
  }

  /** Among 40 keys the plan settles; among a million it keeps starting over. */
  @ParameterizedTest
  @ValueSource(ints = {40, 1_000_000})
  void sparseRowsWithoutASchemaKeepExactlyTheirOwnKeys(int keys) throws Exception {
    String rules =
        "columns: [{source: 'mail*', hash: {algorithm: SHA-256}}, {source: 'ssn*', drop: true}, {source: more, flatten: true}]";
    try (Pipeline<SourceRecord> pipeline = pipeline(rules, "secret", SECRET)) {
      together(
          random -> {
            for (int i = 0; i < RECORDS / 4; i++) {
              Map<String, Object> row = new HashMap<>();
              Map<String, Object> expected = new HashMap<>();
              for (String family : List.of("mail", "ssn", "plain", "more")) {
                String key = family + random.nextInt(keys);
                long value = random.nextLong();
                if (random.nextInt(4) > 0) {
                  boolean nested = family.equals("more");
                  row.put(nested ? family : key, nested ? Map.of(key, value) : value);
                  expected.put(
                      nested ? "more." + key : key, family.equals("mail") ? hmac(value) : value);
                }
              }
              expected.keySet().removeIf(key -> key.startsWith("ssn"));
              assertThat(pipeline.apply(schemaless("t", row)).value()).isEqualTo(expected);
            }
          });
    }
  }
}
