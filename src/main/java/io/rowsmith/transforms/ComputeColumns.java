package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Adds or replaces columns with SQL-like expressions. */
public final class ComputeColumns<R extends ConnectRecord<R>> extends RowTransform<R> {}
