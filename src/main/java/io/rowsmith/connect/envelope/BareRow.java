package io.rowsmith.connect.envelope;

import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.connect.schema.Schemas;
import io.rowsmith.function.Op;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A value that is the row itself, plain or unwrapped. An unwrapped delete is a {@code before}
 * image.
 *
 * @param mayBeDelete whether the row can have a field that marks it as deleted
 */
record BareRow(@Nullable Schema rowSchema, boolean mayBeDelete) implements Envelope {
  static BareRow of(@Nullable Schema row) {
    boolean hasFlag =
        Schemas.member(row, Debezium.DELETED) != null
            || Schemas.member(row, Debezium.ICEBERG) != null;
    return new BareRow(row, hasFlag || !Schemas.isStruct(row));
  }

  /** The update or delete that a row of Iceberg's transform stands for, or null. */
  static @Nullable Op icebergOp(@Nullable Object row) {
    Object letter = member(member(row, Debezium.ICEBERG), Debezium.OP);
    return "D".equals(letter) ? Op.DELETE : "U".equals(letter) ? Op.UPDATE : null;
  }

  private static boolean isDelete(@Nullable Object row) {
    Object flag = member(row, Debezium.DELETED);
    return "true".equals(flag) || Boolean.TRUE.equals(flag) || icebergOp(row) == Op.DELETE;
  }

  @Override
  public @Nullable String letter(@Nullable Object value) {
    return null;
  }

  @Override
  public Images images(@Nullable Object value) {
    return mayBeDelete && isDelete(value)
        ? new Images(rowSchema, value, null)
        : new Images(rowSchema, null, value);
  }

  @Override
  public EnvelopeWriter writer() {
    return EnvelopeWriter.BARE;
  }
}
