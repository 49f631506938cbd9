package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Removes columns. */
public final class DropColumns<R extends ConnectRecord<R>> extends RowTransform<R> {}
