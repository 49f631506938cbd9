package io.rowsmith.dev.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.dev.stack.ConnectClient;
import io.rowsmith.dev.stack.Connector;
import io.rowsmith.dev.stack.Database;
import io.rowsmith.dev.stack.Postgres;
import io.rowsmith.dev.stack.Wait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.awaitility.core.ConditionTimeoutException;

/**
 * The example in {@code config-examples/postgres-to-warehouse}: a snapshot and a series of changes,
 * after each of which the warehouse must equal the example's rules written in SQL over the source.
 */
public record Scenario(
    ConnectClient connect, Database origin, Database warehouse, Connector source, Connector sink)
    implements AutoCloseable {
  public static final Path FOLDER = Path.of("config-examples/postgres-to-warehouse");
  public static final String PIPELINE = "source.json";
  public static final String CHAIN = "source-chain.json";

  private static final String SECRET = "only-for-this-example";

  /** What the example's connectors expect to find on their worker. */
  public static final Map<String, String> ENVIRONMENT =
      Map.of("HASH_SECRET", SECRET, "DATABASE_PASSWORD", "unused");

  private static final String RULES_IN_SQL =
      """
      select id as customer_id,
             email,
             case status when 'A' then 'Active' when 'L' then 'Lapsed' end as status,
             lower(smoker) in ('yes', 'y') as smoker,
             to_date(joined, 'MM/DD/YYYY') as joined,
             premium,
             premium * 12 as annual_premium,
             metadata ->> 'plan' as metadata_plan,
             metadata ->> 'seats' as metadata_seats
      from customers where status <> 'X' order by id
      """;

  /** The example with its addresses and names changed to those of two new databases. */
  public static Scenario onNewDatabases(
      Postgres postgres, ConnectClient connect, String sourceFile) {
    Database origin = postgres.createDatabase("insurance");
    Database warehouse = postgres.createDatabase("warehouse");
    Connector source =
        Connector.read(FOLDER.resolve(sourceFile))
            .withName(origin.name())
            .readingFrom(origin)
            .with("topic.prefix", origin.name());
    String pipelineFile = source.config().get("transforms.rules.pipeline.file");
    if (pipelineFile != null) {
      source =
          source.with(
              "transforms.rules.pipeline.file", Path.of(pipelineFile).toAbsolutePath().toString());
    }
    Connector sink =
        Connector.read(FOLDER.resolve("sink.json"))
            .withName(warehouse.name())
            .writingTo(warehouse)
            .with("topics", origin.name() + ".public.customers");
    origin.execute(read("schema.sql"));
    return new Scenario(connect, origin, warehouse, source, sink);
  }

  /**
   * Starts both connectors and makes each change, telling {@code progress} as each one begins.
   *
   * @throws AssertionError if the warehouse does not come to hold the right rows
   */
  public void run(Consumer<String> progress) {
    progress.accept("Take a snapshot");
    connect.start(source);
    connect.start(sink);
    awaitRightWarehouse();
    for (String change : read("changes.sql").split("\\R\\R")) {
      progress.accept(change.lines().findFirst().orElseThrow().substring("-- ".length()));
      origin.execute(change);
      awaitRightWarehouse();
    }
  }

  public String topic() {
    return sink.config().get("topics");
  }

  public List<Map<String, String>> originRows() {
    return origin.query("select * from customers order by id");
  }

  public List<Map<String, String>> warehouseRows() {
    boolean created =
        warehouse.query("select to_regclass('customers') as name").get(0).get("name") != null;
    return created ? warehouse.query("select * from customers order by 1") : List.of();
  }

  @Override
  public void close() {
    connect.delete(source);
    connect.delete(sink);
  }

  private void awaitRightWarehouse() {
    List<Map<String, String>> expected = origin.query(RULES_IN_SQL);
    expected.forEach(row -> row.put("email", hmac(row.get("email"))));
    try {
      Wait.patiently("the warehouse")
          .atMost(Duration.ofSeconds(60))
          .until(
              () -> {
                connect.requireHealthy(source);
                connect.requireHealthy(sink);
                return warehouseRows().equals(expected);
              });
    } catch (ConditionTimeoutException e) {
      throw new AssertionError(
          "The warehouse is wrong.\nIt should hold "
              + expected
              + "\nbut it holds   "
              + warehouseRows(),
          e);
    }
  }

  private static String hmac(String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), mac.getAlgorithm()));
      return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String read(String file) {
    try {
      return Files.readString(FOLDER.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
