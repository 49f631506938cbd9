package io.rowsmith.connect;

import io.rowsmith.connect.schema.TableDefaults;
import io.rowsmith.plan.RowFit;

/** What a topic's records have shown so far, which all of its plans share. */
final class TopicHistory {
  final TableDefaults defaults = new TableDefaults();
  volatile RowFit rowFit;

  TopicHistory(RowFit rowFit) {
    this.rowFit = rowFit;
  }
}
