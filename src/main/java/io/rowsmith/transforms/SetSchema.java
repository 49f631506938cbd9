package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Gives rows and keys a declared schema. */
public final class SetSchema<R extends ConnectRecord<R>> extends RowTransform<R> {}
