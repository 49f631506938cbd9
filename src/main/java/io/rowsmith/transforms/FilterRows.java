package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Keeps the rows that match. */
public final class FilterRows<R extends ConnectRecord<R>> extends RowTransform<R> {}
