package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Runs the rules of every table, from one file, in one pass. */
public final class Pipeline<R extends ConnectRecord<R>> extends RowTransform<R> {}
