package io.rowsmith.transforms;

import static io.rowsmith.transforms.MongoCollection.text;
import static io.rowsmith.transforms.MongoDocumentsTest.hash;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.dev.stack.Jars;
import java.io.File;
import java.lang.reflect.Executable;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Debezium's own classes turn change stream documents into events, and its ExtractNewDocumentState
 * unwraps them, before Rowsmith's rules and after. No server runs.
 */
class MongoConnectorIT {
  private static final String MONGO = "io.debezium.connector.mongodb.";
  private static final String HEX = "6500000000000000000000aa";
  private static final String ID = "'_id': {'$oid': '" + HEX + "'}";
  private static final String DOCUMENT =
      "{"
          + ID
          + ", 'ssn': 'CANARY', 'home': {'street': 'CANARY', 'zip': 150}, 'pets': [{'tag': 'CANARY'}],"
          + " 'n': {'$numberLong': '9007199254740993'}, 'at': {'$date': '2026-01-15T10:00:00Z'},"
          + " 'photo': {'$binary': {'base64': 'AQI=', 'subType': '00'}}}";
  private static final String CHANGES =
      "'updateDescription': {'updatedFields': {'home.street': 'CANARY', 'pets.0.tag': 'CANARY', 'ssn': 'CANARY'},"
          + " 'removedFields': ['old'], 'truncatedArrays': [{'field': 'pets', 'newSize': 1}]}";
  private static final String HASHED = "columns=_id,ssn,home.street,pets[*].tag,n,at,photo";
  private static URLClassLoader debezium;
  private static Object collection;
  private static Schema source;

  private final Chain hide = Chain.of("HashColumns", HASHED, "algorithm=SHA-256");

  @BeforeAll
  static void loadTheConnector() throws Exception {
    List<URL> jars = new ArrayList<>();
    for (File jar : Jars.debeziumMongoDbSource().toFile().listFiles()) {
      jars.add(jar.toURI().toURL());
    }
    debezium =
        new URLClassLoader(jars.toArray(URL[]::new), MongoConnectorIT.class.getClassLoader());
    Thread.currentThread().setContextClassLoader(debezium);
    Properties options = new Properties();
    options.put("topic.prefix", "db");
    options.put("mongodb.connection.string", "mongodb://127.0.0.1:1/");
    Object given = call(type("io.debezium.config.Configuration"), "from", options);
    Object config = make(MONGO + "MongoDbConnectorConfig", given);
    source = (Schema) call(call(config, "getSourceInfoStructMaker"), "schema");
    Object schemas =
        make(
            MONGO + "MongoDbSchema",
            config,
            make(MONGO + "MongoDbTaskContext", given),
            make("io.debezium.schema.DefaultTopicNamingStrategy", options),
            source,
            call(config, "schemaNameAdjuster"));
    collection = call(schemas, "schemaFor", make(MONGO + "CollectionId", "club", "members"));
  }

  @AfterAll
  static void unload() throws Exception {
    Thread.currentThread().setContextClassLoader(debezium.getParent());
    debezium.close();
  }

  /** The images that each {@code capture.mode} has the server send with an update. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "fullDocument",
        "fullDocumentBeforeChange",
        "fullDocument fullDocumentBeforeChange"
      })
  void unwrappingReadsAnUpdateOfEachCaptureMode(String images) throws Exception {
    StringBuilder parts = new StringBuilder(CHANGES);
    images
        .lines()
        .flatMap(line -> Arrays.stream(line.split(" ")))
        .forEach(name -> parts.append(", '" + name + "': " + DOCUMENT));
    SourceRecord ruled =
        hide.apply(event("UPDATE", parts.toString())).neverShows("CANARY", HEX).record();
    SourceRecord row = unwrap(ruled);
    assertThat(((Struct) row.key()).get("id")).isEqualTo(hash(HEX));
    assertThat(((Struct) row.value()).get("_id")).isEqualTo(hash(HEX));
    assertThat(((Struct) row.value()).get("ssn")).isEqualTo(hash("CANARY"));
  }

  @Test
  void rulesGiveTheSameRowAndKeyBeforeAndAfterUnwrapping() throws Exception {
    SourceRecord created = event("CREATE", "'fullDocument': " + DOCUMENT);
    Chain afterwards = Chain.of("HashColumns", HASHED, "algorithm=SHA-256");
    SourceRecord tombstone =
        created.newRecord(
            created.topic(), null, created.keySchema(), created.key(), null, null, null);
    for (SourceRecord record :
        List.of(tombstone, created, event("DELETE", "'txnNumber': null"), tombstone)) {
      SourceRecord first = unwrap(hide.apply(record).record());
      Output last = afterwards.apply(unwrap(record)).neverShows("CANARY", HEX);
      assertThat(last.key()).isEqualTo(Wire.write(first.keySchema(), first.key()));
      assertThat(last.value()).isEqualTo(Wire.write(first.valueSchema(), first.value()));
    }
  }

  @Test
  void unwrappingReadsComputedValuesWithTheirTypes() throws Exception {
    Chain compute =
        Chain.of(
            "ComputeColumns",
            "expressions=more = n + 1; day = date_trunc('day', at); fee = 1.50; copy = photo");
    Struct row =
        (Struct)
            unwrap(compute.apply(event("CREATE", "'fullDocument': " + DOCUMENT)).record()).value();
    assertThat(row.get("more")).isEqualTo(9007199254740994L);
    assertThat(((java.util.Date) row.get("day")).toInstant()).hasToString("2026-01-15T00:00:00Z");
    assertThat(row.get("fee")).isEqualTo("1.50");
    assertThat(row.getBytes("copy")).containsExactly(1, 2);
  }

  @Test
  void anUnwrappedDocumentMayLackAFieldButNotHideOne() throws Exception {
    SourceRecord bare = unwrap(event("CREATE", "'fullDocument': {" + ID + "}"));
    Chain.of("DropColumns", "columns=ssn").apply(bare).isUntouched();
    Chain.of("FilterRows", "event.where=agreed = true").apply(bare).isDropped();
    hide.fails(unwrap(event("UPDATE", CHANGES)), "capture.mode");
    SourceRecord full = event("UPDATE", CHANGES + ", 'fullDocument': " + DOCUMENT);
    hide.fails(unwrap(full, "flatten.struct=true"), "flatten.struct");
    hide.apply(
            unwrap(
                full,
                "add.fields=updateDescription.updatedFields,after",
                "add.headers=updateDescription.updatedFields"))
        .neverShows("CANARY", HEX);
  }

  private static SourceRecord event(String operation, String parts) throws Exception {
    Class<?> bson = type("org.bson.BsonDocument");
    Object registry = call(type("com.mongodb.MongoClientSettings"), "getDefaultCodecRegistry");
    Object codec =
        call(
            type("com.mongodb.client.model.changestream.ChangeStreamDocument"),
            "createCodec",
            bson,
            registry);
    String json = text("{'_id': {'_data': '0'}, 'operationType': 'update', " + parts + "}");
    Object context = call(call(type("org.bson.codecs.DecoderContext"), "builder"), "build");
    Object change = call(codec, "decode", make("org.bson.json.JsonReader", json), context);
    Object op = call(type("io.debezium.data.Envelope$Operation"), "valueOf", operation);
    Struct value = (Struct) call(collection, "valueFromDocumentChangeStream", change, op);
    Struct facts =
        new Struct(source).put("version", "3").put("connector", "mongodb").put("name", "db");
    facts.put("ts_ms", 1L).put("db", "club").put("collection", "members").put("ord", 1);
    value.put("source", facts).put("op", call(op, "code"));
    Struct key =
        (Struct) call(collection, "keyFromDocument", call(bson, "parse", text("{" + ID + "}")));
    return new SourceRecord(
        null, null, MongoCollection.TOPIC, key.schema(), key, value.schema(), value);
  }

  @SuppressWarnings("unchecked")
  private static SourceRecord unwrap(SourceRecord record, String... options) throws Exception {
    try (Transformation<SourceRecord> unwrap =
        (Transformation<SourceRecord>) make(MONGO + "transforms.ExtractNewDocumentState")) {
      Map<String, String> config = Chain.options(options);
      config.put("delete.tombstone.handling.mode", "rewrite-with-tombstone");
      unwrap.configure(config);
      return unwrap.apply(record);
    }
  }

  private static Class<?> type(String name) throws ClassNotFoundException {
    return debezium.loadClass(name);
  }

  private static Object make(String name, Object... arguments) throws Exception {
    return Arrays.stream(type(name).getConstructors())
        .filter(one -> takes(one, arguments))
        .findFirst()
        .orElseThrow()
        .newInstance(arguments);
  }

  /** Calls a public method of an object, or a static one of a class. */
  private static Object call(Object target, String name, Object... arguments) throws Exception {
    var method =
        Arrays.stream((target instanceof Class<?> type ? type : target.getClass()).getMethods())
            .filter(one -> one.getName().equals(name) && takes(one, arguments))
            .findFirst()
            .orElseThrow();
    method.setAccessible(true);
    return method.invoke(target, arguments);
  }

  private static boolean takes(Executable code, Object[] arguments) {
    return code.getParameterCount() == arguments.length
        && IntStream.range(0, arguments.length)
            .allMatch(i -> code.getParameterTypes()[i].isInstance(arguments[i]));
  }
}
