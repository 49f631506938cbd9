package io.rowsmith.connect.schema;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Storage;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** A column that has a Connect schema. */
public final class SchemaStorage implements Storage {
  private static final String SOURCE_COLUMN = "__debezium.source.column.";
  private static final String SOURCE_NAME = SOURCE_COLUMN + "name";

  private static final String HASHED = "io.rowsmith.hashed";
  private static final String ENCRYPTED = "io.rowsmith.encrypted";
  private static final String RANDOMISED = ENCRYPTED + ".randomised";

  /**
   * Parameters that describe the old type's values: Debezium's, and whatever lies in a converter's
   * namespace. Any other is the user's own note on the column.
   */
  private static final Pattern OF_THE_TYPE =
      Pattern.compile(
          "scale|precision|length|allowed|logicalType"
              + "|(__debezium\\.source\\.column|connect|avro|protobuf|io\\.confluent\\.connect|io\\.apicurio"
              + "|org\\.apache\\.kafka\\.connect\\.data)\\..*");

  /** Those among them that describe the column itself. */
  private static final Set<String> OF_THE_COLUMN =
      Set.of(SOURCE_NAME, SOURCE_COLUMN + "comment", ProtobufTags.TAG);

  private static final Cache<Schema, Storage> SHARED =
      Caffeine.newBuilder().weakKeys().maximumSize(10_000).executor(Runnable::run).build();

  private final Schema schema;
  private final Type type;
  private final Encoding encoding;
  private final List<SchemaStorage> parts;

  /** The schema that stored values carry, if a rule renamed the column or made it optional. */
  private final @Nullable Schema stamp;

  public SchemaStorage(Schema schema) {
    this(schema, null);
  }

  private SchemaStorage(Schema schema, @Nullable Schema stamp) {
    this.schema = schema;
    this.stamp = stamp;
    LogicalTypes.Logical logical = LogicalTypes.of(schema);
    this.parts =
        switch (schema.type()) {
          case ARRAY -> List.of(new SchemaStorage(schema.valueSchema()));
          case MAP ->
              List.of(
                  new SchemaStorage(schema.keySchema()), new SchemaStorage(schema.valueSchema()));
          case STRUCT ->
              schema.fields().stream().map(field -> new SchemaStorage(field.schema())).toList();
          default -> List.of();
        };
    this.encoding =
        logical != null
            ? logical.encoding()
            : switch (schema.type()) {
              case INT64, FLOAT32, FLOAT64, BOOLEAN, STRING -> Encoding.SAME;
              default -> Encoding.valueOf(schema.type().name());
            };
    this.type =
        logical != null
            ? logical.type()
            : switch (schema.type()) {
              case ARRAY -> Type.array(parts.get(0).type);
              case MAP -> Type.map(parts.get(0).type, parts.get(1).type);
              case STRUCT ->
                  Type.struct(
                      schema.fields().stream()
                          .map(
                              field -> new Type.Member(field.name(), parts.get(field.index()).type))
                          .toList());
              default -> new Type(Kind.valueOf(schema.type().name()), 0, 0, List.of());
            };
  }

  /** How values of a schema, or of none, are typed, decoded and encoded. */
  public static Storage of(@Nullable Schema schema) {
    return schema == null ? SchemalessStorage.FORMAT : SHARED.get(schema, SchemaStorage::new);
  }

  /** The schema of a plan's output, which is the input's if the plan changes nothing. */
  public static @Nullable Schema schemaOf(@Nullable Storage output, @Nullable Schema input) {
    return output == null ? input : output.hasSchema() ? schemaOf(output) : null;
  }

  public static Schema schemaOf(Storage format) {
    return ((SchemaStorage) format).schema;
  }

  /**
   * The cell, fit to be written under this format's schema. A Struct holds its own schema, so one
   * that a rule renamed or made optional must be copied into the new one.
   */
  Accessor restamped(Accessor cell) {
    return stamp == null ? cell : cell.map(Reshaping.of(stamp, schema));
  }

  @Override
  public Type type() {
    return type;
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
  public boolean isPlain() {
    return schema.name() == null;
  }

  @Override
  public boolean isLogicalStruct() {
    return schema.type() == Schema.Type.STRUCT
        && schema.name() != null
        && schema.name().matches("io\\.debezium\\.(data|time)\\..*");
  }

  @Override
  public boolean isHashed() {
    return schema.parameters() != null && schema.parameters().containsKey(HASHED);
  }

  @Override
  public Storage hashed(boolean is) {
    if (is == isHashed()) {
      return this;
    }
    if (!is) {
      return variant(Schemas.copy(schema, false, name -> !name.equals(HASHED)));
    }
    SchemaBuilder builder = Schemas.shell(schema, name -> true).parameter(HASHED, "true");
    return new SchemaStorage(
        (schema.defaultValue() == null ? builder : builder.defaultValue(schema.defaultValue()))
            .build());
  }

  @Override
  public @Nullable Storage plaintext() {
    String original = schema.parameters() == null ? null : schema.parameters().get(ENCRYPTED);
    return original == null ? null : new SchemaStorage(SchemaText.read(original));
  }

  @Override
  public Storage encrypted(Storage plaintext, boolean isRandomised) {
    Schema original =
        plaintext.hasSchema()
            ? Schemas.typeOf(schemaOf(plaintext), true, name -> !outlivesChange(name)).build()
            : Schema.OPTIONAL_STRING_SCHEMA;
    Schema marked = Schemas.withParameter(schema, ENCRYPTED, SchemaText.write(original));
    return new SchemaStorage(
        isRandomised ? Schemas.withParameter(marked, RANDOMISED, "true") : marked);
  }

  @Override
  public boolean isRandomised() {
    return schema.parameters() != null && schema.parameters().containsKey(RANDOMISED);
  }

  @Override
  public Storage as(Storage other) {
    SchemaBuilder builder = Schemas.typeOf(schemaOf(other), schema.isOptional(), name -> true);
    return new SchemaStorage(
        Schemas.describe(builder, schema, false, SchemaStorage::outlivesChange).build());
  }

  @Override
  public Object decode(Object stored) {
    // Kept short, so that the compiler inlines the cases that need no work.
    boolean same =
        encoding == Encoding.SAME
            || (encoding == Encoding.DECIMAL && ((BigDecimal) stored).scale() == type.scale());
    return same ? stored : convertStored(stored);
  }

  private Object convertStored(Object stored) {
    if (encoding != Encoding.STRUCT) {
      return type.members().isEmpty()
          ? encoding.decode(stored, type)
          : convertParts(stored, SchemaStorage::decode);
    }
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (Field field : schema.fields()) {
      Object value = ((Struct) stored).get(Schemas.withoutDefault(field));
      members.put(field.name(), value == null ? null : parts.get(field.index()).decode(value));
    }
    return members;
  }

  @Override
  public Object encode(Object decoded) {
    if (encoding == Encoding.SAME) {
      return decoded;
    }
    if (encoding != Encoding.STRUCT) {
      return type.members().isEmpty()
          ? encoding.encode(decoded, type, schema)
          : convertParts(decoded, SchemaStorage::encode);
    }
    Struct struct = new Struct(schema);
    for (Field field : schema.fields()) {
      SchemaStorage part = parts.get(field.index());
      Object value = ((Map<?, ?>) decoded).get(field.name());
      struct.put(field, value == null ? part.standIn() : part.encode(value));
    }
    return struct;
  }

  private Object convertParts(Object container, BiFunction<SchemaStorage, Object, Object> convert) {
    SchemaStorage element = parts.get(parts.size() - 1);
    if (encoding == Encoding.ARRAY && element.encoding == Encoding.SAME) {
      // No rule changes a list in place, so this one needs no copy.
      return container;
    }
    return Containers.convert(
        container, key -> convert.apply(parts.get(0), key), item -> convert.apply(element, item));
  }

  private @Nullable Object standIn() {
    return schema.isOptional() ? null : encode(Types.zero(type));
  }

  @Override
  public @Nullable Object defaultValue() {
    return schema.defaultValue();
  }

  @Override
  public Storage renamed() {
    boolean stale = schema.parameters() != null && schema.parameters().containsKey(SOURCE_NAME);
    return stale ? variant(Schemas.copy(schema, false, name -> !name.equals(SOURCE_NAME))) : this;
  }

  @Override
  public Storage optional() {
    return schema.isOptional() ? this : variant(Schemas.copy(schema, true, name -> true));
  }

  @Override
  public Storage omissible() {
    return schema.isOptional() || schema.defaultValue() == null || !schema.type().isPrimitive()
        ? optional()
        : new SchemaStorage(
            Schemas.shell(schema, name -> true)
                .optional()
                .defaultValue(schema.defaultValue())
                .build());
  }

  @Override
  public Storage inKey() {
    if (schema.type() == Schema.Type.ARRAY || schema.type() == Schema.Type.MAP) {
      return this;
    }
    String name = schema.name();
    SchemaBuilder builder =
        SchemaBuilder.type(schema.type())
            .name(name == null ? null : name.replaceFirst("\\.Value$", ".Key"))
            .version(schema.version());
    Schemas.describe(builder, schema, false, parameter -> !parameter.equals(HASHED));
    if (schema.type() == Schema.Type.STRUCT) {
      schema.fields().forEach(field -> builder.field(field.name(), field.schema()));
    }
    return variant(builder.build());
  }

  /** The same values under a schema that differs in its parameters or in being optional. */
  Storage variant(Schema other) {
    return new SchemaStorage(other, other.type() == Schema.Type.STRUCT ? schema : null);
  }

  @Override
  public Storage changed(Type newType, boolean optional, @Nullable Object defaultValue) {
    SchemaBuilder builder = LogicalTypes.builder(newType);
    if (encoding != Encoding.VARIABLE_DECIMAL) {
      Schemas.describe(builder, schema, false, SchemaStorage::outlivesChange);
    }
    if (optional) {
      builder.optional();
    }
    // Converters write the default for a null, which would hide the nulls that the rule brings in.
    if (defaultValue != null && builder.type().isPrimitive() && optional == schema.isOptional()) {
      builder.defaultValue(new SchemaStorage(builder).encode(defaultValue));
    }
    return new SchemaStorage(builder.build());
  }

  private static boolean outlivesChange(String parameter) {
    return OF_THE_COLUMN.contains(parameter)
        || !(parameter.startsWith(ENCRYPTED) || OF_THE_TYPE.matcher(parameter).matches());
  }

  @Override
  public Storage added(Type newType) {
    return new SchemaStorage(LogicalTypes.builder(newType).optional().build());
  }

  @Override
  public Stored emptyStruct(String name, boolean optional) {
    return encoding == Encoding.STRUCT
        ? empty(Schemas.shell(schema, parameter -> true).build())
        : SchemalessStorage.FORMAT.emptyStruct(name, optional);
  }

  static Stored empty(Schema struct) {
    Struct row = new Struct(struct);
    return new Stored(new SchemaStorage(struct), Accessor.ROW.map(input -> row));
  }

  @Override
  public @Nullable List<StoredField> fields(Accessor struct) {
    if (encoding != Encoding.STRUCT) {
      return null;
    }
    return schema.fields().stream()
        .map(
            field ->
                new StoredField(
                    field.name(),
                    parts.get(field.index()),
                    FieldAccessor.of(struct, Schemas.withoutDefault(field))))
        .toList();
  }

  @Override
  public @Nullable Storage entry() {
    return encoding == Encoding.MAP && parts.get(0).type.isText() ? parts.get(1) : null;
  }

  @Override
  public @Nullable Storage contents() {
    return encoding == Encoding.ARRAY
        ? parts.get(0)
        : type.isText() ? SchemalessStorage.FORMAT : null;
  }

  @Override
  public Storage withItems(Storage item) {
    if (encoding != Encoding.ARRAY) {
      return this;
    }
    Schema array = Schemas.withItems(schema, schemaOf(item));
    boolean keepsDefault = schema.defaultValue() instanceof List<?> items && items.isEmpty();
    return new SchemaStorage(
        keepsDefault ? Schemas.shell(array, name -> true).defaultValue(List.of()).build() : array);
  }

  @Override
  public Storage withoutDefault() {
    return new SchemaStorage(Schemas.shell(schema, name -> true).build());
  }

  @Override
  public Storage withAnyLength() {
    return type.kind() == Kind.STRING
        ? variant(Schemas.withParameter(schema, SOURCE_COLUMN + "length", null))
        : this;
  }

  @Override
  public Stored withFields(Accessor original, List<StoredField> fields) {
    List<StoredField> members = ProtobufTags.unique(schema, fields);
    SchemaBuilder builder = Schemas.shell(schema, name -> true);
    members.forEach(member -> builder.field(member.name(), schemaOf(member.format())));
    Schema built = builder.build();
    return new Stored(new SchemaStorage(built), new StructAssembly(built, original, members));
  }

  @Override
  public Stored structOf(List<StoredField> members) {
    Schema empty = schema.type() == Schema.Type.STRUCT ? schema : SchemaBuilder.struct().build();
    Struct start = new Struct(empty);
    return new SchemaStorage(empty).withFields(frame -> start, members);
  }

  @Override
  public List<StoredField> withDistinctNames(List<StoredField> earlier, List<StoredField> fields) {
    return StructNames.distinguish(earlier, fields);
  }

  @Override
  public Storage withEntries(boolean nullable) {
    Schema values = nullable ? schemaOf(parts.get(1).optional()) : schema.valueSchema();
    return new SchemaStorage(
        Schemas.describe(
                SchemaBuilder.map(schema.keySchema(), values)
                    .name(schema.name())
                    .version(schema.version()),
                schema,
                schema.isOptional(),
                name -> true)
            .build());
  }

  @Override
  public Object blank(Object stored, Predicate<String> kept) {
    if (stored instanceof Map<?, ?> map) {
      Map<?, ?> blank = new LinkedHashMap<>(map);
      blank.keySet().removeIf(key -> !kept.test(String.valueOf(key)));
      return blank;
    }
    Struct blank = new Struct(schema);
    for (Field field : schema.fields()) {
      blank.put(
          field,
          kept.test(field.name())
              ? ((Struct) stored).get(Schemas.withoutDefault(field))
              : parts.get(field.index()).standIn());
    }
    return blank;
  }
}
