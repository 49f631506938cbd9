package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Converts dates and times between formats, types and zones. */
public final class ConvertDate<R extends ConnectRecord<R>> extends RowTransform<R> {}
