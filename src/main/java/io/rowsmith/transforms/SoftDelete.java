package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Turns deletes into updates that set a flag. */
public final class SoftDelete<R extends ConnectRecord<R>> extends RowTransform<R> {}
