package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Replaces values with their ciphertexts. */
public final class EncryptColumns<R extends ConnectRecord<R>> extends RowTransform<R> {}
