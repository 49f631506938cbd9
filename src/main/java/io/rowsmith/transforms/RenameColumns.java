package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Renames columns. */
public final class RenameColumns<R extends ConnectRecord<R>> extends RowTransform<R> {}
