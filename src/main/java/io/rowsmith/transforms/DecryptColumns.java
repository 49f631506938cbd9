package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Gives encrypted columns their values back. */
public final class DecryptColumns<R extends ConnectRecord<R>> extends RowTransform<R> {}
