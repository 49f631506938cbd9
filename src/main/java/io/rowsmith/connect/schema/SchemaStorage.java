package io.rowsmith.connect.schema;

import static io.rowsmith.connect.schema.ColumnParameters.ENCRYPTED;
import static io.rowsmith.connect.schema.ColumnParameters.HASHED;
import static io.rowsmith.connect.schema.ColumnParameters.RANDOMISED;
import static io.rowsmith.connect.schema.ColumnParameters.SOURCE_LENGTH;
import static io.rowsmith.connect.schema.ColumnParameters.SOURCE_NAME;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A column that has a Connect schema, and the schemas that rules make of that one. */
public final class SchemaStorage implements Storage {
  private static final Cache<Schema, Storage> SHARED =
      Caffeine.newBuilder().weakKeys().maximumSize(10_000).executor(Runnable::run).build();

  private final Schema schema;
  private final Codec codec;

  /** The schema that this one was made from, which stored Structs may still hold. */
  private final Schema stamp;

  public SchemaStorage(Schema schema) {
    this(Codec.of(schema), schema);
  }

  private SchemaStorage(Codec codec, Schema stamp) {
    this.schema = codec.schema();
    this.codec = codec;
    this.stamp = stamp;
  }

  /** How values of a schema, or of none, are typed, decoded and encoded. */
  public static Storage of(@Nullable Schema schema) {
    return schema == null ? SchemalessStorage.FORMAT : SHARED.get(schema, SchemaStorage::new);
  }

  /** The schema of a plan's output, which is the input's if the plan changes nothing. */
  public static @Nullable Schema schemaOf(@Nullable Storage output, @Nullable Schema input) {
    return output == null ? input : output.hasSchema() ? schemaOf(output) : null;
  }

  private static Schema schemaOf(Storage storage) {
    return ((SchemaStorage) storage).schema;
  }

  private static Map<String, Schema> schemasOf(List<StoredField> fields) {
    Map<String, Schema> schemas = new LinkedHashMap<>();
    fields.forEach(field -> schemas.put(field.name(), schemaOf(field.storage())));
    return schemas;
  }

  private SchemaCopy copy() {
    return new SchemaCopy(schema);
  }

  /** The same stored values under another schema. */
  private Storage under(SchemaCopy other) {
    return new SchemaStorage(Codec.of(other.build()), schema);
  }

  private Storage part(int index) {
    Codec part = codec.parts().get(index);
    return new SchemaStorage(part, part.schema());
  }

  @Override
  public Type type() {
    return codec.type();
  }

  @Override
  public Object decode(Object stored) {
    return codec.decode(stored);
  }

  @Override
  public Object encode(Object decoded) {
    return codec.encode(decoded);
  }

  @Override
  public boolean hasSchema() {
    return true;
  }

  @Override
  public boolean isOptional() {
    return schema.isOptional();
  }

  @Override
  public @Nullable Object defaultValue() {
    return schema.defaultValue();
  }

  @Override
  public boolean isPlain() {
    return schema.name() == null;
  }

  @Override
  public boolean isLogicalStruct() {
    return Schemas.isStruct(schema)
        && String.valueOf(schema.name()).matches("io\\.debezium\\.(data|time)\\..*");
  }

  @Override
  public boolean isHashed() {
    return Schemas.parameter(schema, HASHED) != null;
  }

  @Override
  public Storage hashed(boolean is) {
    return is == isHashed() ? this : under(copy().parameter(HASHED, is ? "true" : null));
  }

  @Override
  public @Nullable Storage plaintext() {
    String original = Schemas.parameter(schema, ENCRYPTED);
    return original == null ? null : new SchemaStorage(SchemaText.read(original));
  }

  @Override
  public Storage encrypted(Storage plaintext, boolean isRandomised) {
    Schema original =
        new SchemaCopy(plaintext.hasSchema() ? schemaOf(plaintext) : Schema.STRING_SCHEMA)
            .optional(true)
            .defaultValue(null)
            .withoutParameters(ColumnParameters::outlivesChange)
            .build();
    SchemaCopy marked = copy().parameter(ENCRYPTED, SchemaText.write(original));
    return under(isRandomised ? marked.parameter(RANDOMISED, "true") : marked);
  }

  @Override
  public boolean isRandomised() {
    return Schemas.parameter(schema, RANDOMISED) != null;
  }

  @Override
  public Storage as(Storage other) {
    SchemaCopy typed = new SchemaCopy(schemaOf(other)).optional(isOptional()).defaultValue(null);
    return new SchemaStorage(typed.notesOf(schema, ColumnParameters::outlivesChange).build());
  }

  @Override
  public Storage changed(Type newType, boolean optional, @Nullable Object defaultValue) {
    Schema bare = LogicalTypes.builder(newType).build();
    SchemaCopy typed = new SchemaCopy(bare).optional(optional);
    if (codec.encoding() != Encoding.VARIABLE_DECIMAL) {
      typed.notesOf(schema, ColumnParameters::outlivesChange);
    }
    // Converters write the default for a null, which would hide the nulls that the rule brings in.
    if (defaultValue != null && bare.type().isPrimitive() && optional == isOptional()) {
      typed.defaultValue(Codec.of(bare).encode(defaultValue));
    }
    return new SchemaStorage(typed.build());
  }

  @Override
  public Storage added(Type newType) {
    return new SchemaStorage(LogicalTypes.builder(newType).optional().build());
  }

  @Override
  public Storage renamed() {
    boolean hasOldName = Schemas.parameter(schema, SOURCE_NAME) != null;
    return hasOldName ? under(copy().parameter(SOURCE_NAME, null)) : this;
  }

  @Override
  public Storage optional() {
    return isOptional() ? this : under(copy().optional(true));
  }

  @Override
  public Storage omissible() {
    return schema.type().isPrimitive()
        ? under(copy().optional(true).defaultValue(defaultValue()))
        : optional();
  }

  @Override
  public Storage withoutDefault() {
    return under(copy().defaultValue(null));
  }

  @Override
  public Storage withAnyLength() {
    return type().kind() == Kind.STRING ? under(copy().parameter(SOURCE_LENGTH, null)) : this;
  }

  @Override
  public Storage inKey() {
    String name = schema.name() == null ? null : schema.name().replaceFirst("\\.Value$", ".Key");
    return Schemas.items(schema) != null
        ? this
        : under(copy().name(name).optional(false).defaultValue(null).parameter(HASHED, null));
  }

  @Override
  public @Nullable List<StoredField> fields(Accessor struct) {
    if (codec.encoding() != Encoding.STRUCT) {
      return null;
    }
    List<StoredField> fields = new ArrayList<>();
    for (Field field : schema.fields()) {
      Accessor accessor = FieldAccessor.of(struct, Schemas.withoutDefault(field));
      fields.add(new StoredField(field.name(), part(field.index()), accessor));
    }
    return fields;
  }

  @Override
  public @Nullable Storage entry() {
    return codec.encoding() == Encoding.MAP && part(0).type().isText() ? part(1) : null;
  }

  @Override
  public @Nullable Storage contents() {
    return type().kind() == Kind.ARRAY
        ? part(0)
        : type().isText() ? SchemalessStorage.FORMAT : null;
  }

  @Override
  public Storage withItems(Storage item) {
    Object kept = List.of().equals(defaultValue()) ? List.of() : null;
    return type().kind() == Kind.ARRAY
        ? under(copy().items(schemaOf(item)).defaultValue(kept))
        : this;
  }

  @Override
  public Storage withEntries(boolean nullable) {
    return under(copy().items(schemaOf(nullable ? part(1).optional() : part(1))));
  }

  @Override
  public Stored withFields(Accessor original, List<StoredField> fields) {
    Schema built = copy().fields(ProtobufTags.unique(schema, schemasOf(fields))).build();
    List<Accessor> accessors =
        fields.stream().map(field -> restamped(field, built.field(field.name()).schema())).toList();
    return new Stored(new SchemaStorage(built), new StructAssembly(built, original, accessors));
  }

  /** A Struct holds its own schema, so it must be copied to be written under another. */
  private static Accessor restamped(StoredField field, Schema target) {
    Schema held = ((SchemaStorage) field.storage()).stamp;
    return Schemas.isStruct(target) && !held.equals(target)
        ? field.accessor().map(Reshaping.of(held, target))
        : field.accessor();
  }

  @Override
  public Stored emptyStruct(String name, boolean optional) {
    return codec.encoding() == Encoding.STRUCT
        ? empty(copy().fields(Map.of()).build())
        : SchemalessStorage.FORMAT.emptyStruct(name, optional);
  }

  static Stored empty(Schema struct) {
    Struct row = new Struct(struct);
    return new Stored(new SchemaStorage(struct), Accessor.ROW.map(input -> row));
  }

  @Override
  public Stored structOf(List<StoredField> members) {
    Struct start = new Struct(Schemas.isStruct(schema) ? schema : SchemaBuilder.struct().build());
    return new SchemaStorage(start.schema()).withFields(frame -> start, members);
  }

  @Override
  public List<StoredField> withDistinctNames(List<StoredField> earlier, List<StoredField> fields) {
    StructNames names = new StructNames(schemasOf(earlier).values(), schemasOf(fields).values());
    List<StoredField> renamed = new ArrayList<>();
    for (StoredField field : fields) {
      Schema old = schemaOf(field.storage());
      Schema named = names.named(old, StructNames.legal(field.name()));
      if (!named.equals(old)) {
        Accessor accessor = field.accessor().map(Reshaping.of(old, named));
        renamed.add(new StoredField(field.name(), new SchemaStorage(named), accessor));
      }
    }
    return renamed;
  }

  @Override
  public Object blank(Object stored, Predicate<String> kept) {
    if (stored instanceof Map<?, ?> map) {
      return Containers.only(map, kept);
    }
    Struct blank = new Struct(schema);
    for (Field field : schema.fields()) {
      Codec part = codec.parts().get(field.index());
      blank.put(
          field,
          kept.test(field.name()) ? Containers.member(stored, field.name()) : part.standIn());
    }
    return blank;
  }
}
