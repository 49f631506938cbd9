package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Replaces values with their hashes. */
public final class HashColumns<R extends ConnectRecord<R>> extends RowTransform<R> {}
