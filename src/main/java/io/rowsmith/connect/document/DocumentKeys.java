package io.rowsmith.connect.document;

import static io.rowsmith.connect.envelope.DocumentForm.ID;
import static io.rowsmith.connect.envelope.DocumentForm.KEY_ID;
import static io.rowsmith.connect.schema.Containers.member;
import static io.rowsmith.connect.schema.SchemalessStorage.FORMAT;
import static java.util.Objects.requireNonNull;

import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.SchemaCopy;
import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.type.Json;
import io.rowsmith.type.json.ExtendedJson;
import io.rowsmith.type.json.JsonObject;
import io.rowsmith.type.json.JsonText;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Shows rules the {@code id} of a MongoDB key as the {@code _id} that it is, and puts it back. */
public final class DocumentKeys {
  private DocumentKeys() {}

  /** The schema of an opened key. */
  public static @Nullable Schema schema(DocumentForm form, @Nullable Schema key) {
    if (key == null || key.type() != Schema.Type.STRUCT || !form.isMongoDb()) {
      return key;
    }
    return form == DocumentForm.MONGO ? null : withOnlyField(key, ID);
  }

  /** The names in an opened key that is a map, and otherwise null. */
  public static @Nullable List<String> names(
      DocumentForm form, @Nullable Schema key, @Nullable List<String> names) {
    List<String> given =
        form == DocumentForm.MONGO && Schemas.isStruct(key) ? Schemas.names(key) : names;
    return form.isMongoDb() && List.of(KEY_ID).equals(given) ? List.of(ID) : given;
  }

  /** The key as rules see it. */
  public static SchemaAndValue open(
      DocumentForm form, @Nullable Schema schema, @Nullable Object key) {
    List<String> names = Containers.names(key);
    if (!form.isMongoDb() || names.isEmpty()) {
      return new SchemaAndValue(schema, key);
    }
    if (form == DocumentForm.UNWRAPPED) {
      return renamed(schema, requireNonNull(key), KEY_ID, ID);
    }
    StringJoiner object = new StringJoiner(",", "{", "}");
    for (String name : names) {
      Object part = member(key, name);
      object.add(
          Json.compact(names.equals(List.of(KEY_ID)) ? ID : name)
              + ":"
              + (part instanceof String text && Json.isValid(text) ? text : Json.compact(part)));
    }
    return new SchemaAndValue(null, JsonText.parse(object.toString(), ExtendedJson.LEAVES));
  }

  /**
   * The key that rules gave, in the form that the input's had. One that they gave a schema stays as
   * it is, since its value has no Extended JSON left either.
   */
  @SuppressWarnings("ReferenceEquality")
  static SchemaAndValue close(
      DocumentForm form, ConnectRecord<?> input, SchemaAndValue opened, ConnectRecord<?> written) {
    if (written.key() == opened.value() && Objects.equals(written.keySchema(), opened.schema())) {
      return new SchemaAndValue(input.keySchema(), input.key());
    }
    SchemaAndValue key = new SchemaAndValue(written.keySchema(), written.key());
    if (form == DocumentForm.UNWRAPPED && Containers.names(key.value()).equals(List.of(ID))) {
      return renamed(key.schema(), key.value(), ID, KEY_ID);
    }
    if (form != DocumentForm.MONGO || !(key.value() instanceof Map<?, ?> parts)) {
      // A key that was made of a document's fields may hold values that no converter knows.
      return key.schema() != null || key.value() == null || form == DocumentForm.UNWRAPPED
          ? key
          : new SchemaAndValue(null, FORMAT.encode(FORMAT.decode(key.value())));
    }
    Map<String, String> texts = new LinkedHashMap<>();
    parts.forEach(
        (name, part) ->
            texts.put(
                parts.size() == 1 && ID.equals(name) ? KEY_ID : "" + name,
                parts instanceof JsonObject object
                    ? object.members().text(object.positionOf(name))
                    : JsonText.write(part, ExtendedJson.LEAVES)));
    if (!(input.key() instanceof Struct given)) {
      return new SchemaAndValue(null, texts);
    }
    Schema schema = given.schema();
    if (!Containers.names(given).equals(List.copyOf(texts.keySet()))
        || schema.fields().stream()
            .anyMatch(field -> field.schema().type() != Schema.Type.STRING)) {
      SchemaBuilder other = SchemaBuilder.struct().name(schema.name());
      texts.keySet().forEach(name -> other.field(name, Schema.STRING_SCHEMA));
      schema = other.build();
    }
    Struct struct = new Struct(schema);
    texts.forEach(struct::put);
    return new SchemaAndValue(schema, struct);
  }

  private static SchemaAndValue renamed(
      @Nullable Schema schema, Object key, String from, String to) {
    if (!(key instanceof Struct struct)) {
      return new SchemaAndValue(schema, Collections.singletonMap(to, member(key, from)));
    }
    Schema other = withOnlyField(struct.schema(), to);
    return new SchemaAndValue(other, new Struct(other).put(to, member(key, from)));
  }

  private static Schema withOnlyField(Schema key, String name) {
    return new SchemaCopy(key).fields(Map.of(name, key.fields().get(0).schema())).build();
  }
}
