package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Builds a record's key from columns. */
public final class SetKey<R extends ConnectRecord<R>> extends RowTransform<R> {}
