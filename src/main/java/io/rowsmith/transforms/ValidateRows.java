package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Makes a row that lacks a value or fails a check a data error. */
public final class ValidateRows<R extends ConnectRecord<R>> extends RowTransform<R> {}
