package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Expands a JSON text, Struct or Map column into one column for each key. */
public final class FlattenJson<R extends ConnectRecord<R>> extends RowTransform<R> {}
