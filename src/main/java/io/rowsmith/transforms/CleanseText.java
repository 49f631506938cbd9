package io.rowsmith.transforms;

import org.apache.kafka.connect.connector.ConnectRecord;

/** Trims and tidies text, by default in every text column outside the key. */
public final class CleanseText<R extends ConnectRecord<R>> extends RowTransform<R> {}
