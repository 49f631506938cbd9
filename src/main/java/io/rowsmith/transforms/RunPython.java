package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Computes a column with a Python script. */
public final class RunPython<R extends ConnectRecord<R>> extends RowTransform<R> {}
