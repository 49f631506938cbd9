package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Changes the types of columns without changing any value. */
public final class CastColumns<R extends ConnectRecord<R>> extends RowTransform<R> {}
