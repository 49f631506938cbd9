package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Takes rows out of their change events. */
public final class UnwrapRows<R extends ConnectRecord<R>> extends RowTransform<R> {}
