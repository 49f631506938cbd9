package io.rowsmith.connect.schema;

import java.util.Set;
import java.util.regex.Pattern;

/** The parameters of a column's schema, and which of them still hold once its values change. */
final class ColumnParameters {
  private static final String SOURCE_COLUMN = "__debezium.source.column.";

  static final String SOURCE_NAME = SOURCE_COLUMN + "name";
  static final String SOURCE_LENGTH = SOURCE_COLUMN + "length";
  static final String HASHED = "io.rowsmith.hashed";
  static final String ENCRYPTED = "io.rowsmith.encrypted";
  static final String RANDOMISED = ENCRYPTED + ".randomised";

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

  private ColumnParameters() {}

  static boolean outlivesChange(String parameter) {
    return OF_THE_COLUMN.contains(parameter)
        || !(parameter.startsWith(ENCRYPTED) || OF_THE_TYPE.matcher(parameter).matches());
  }
}
