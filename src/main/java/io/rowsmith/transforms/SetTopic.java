package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Sends records to another topic. */
public final class SetTopic<R extends ConnectRecord<R>> extends RowTransform<R> {}
