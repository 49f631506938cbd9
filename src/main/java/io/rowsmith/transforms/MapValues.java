package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Translates codes through a lookup table. */
public final class MapValues<R extends ConnectRecord<R>> extends RowTransform<R> {}
