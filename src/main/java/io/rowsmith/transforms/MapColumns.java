package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Builds each output row from a list of mappings. */
public final class MapColumns<R extends ConnectRecord<R>> extends RowTransform<R> {}
