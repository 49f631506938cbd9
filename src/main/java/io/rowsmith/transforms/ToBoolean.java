package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Turns codes such as Y and N into booleans. */
public final class ToBoolean<R extends ConnectRecord<R>> extends RowTransform<R> {}
