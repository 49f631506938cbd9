package io.rowsmith.connect.metrics;

/** What one transform has done to the records of one topic since its task started. */
public interface TableMXBean {
  long getRecordsSeen();

  long getRecordsKept();

  long getRecordsFiltered();

  long getRecordsTurnedIntoDeletes();

  long getRecordsRejected();

  long getRecordsFailed();

  long getValuesNulled();

  long getValuesDefaulted();

  long getValuesTruncated();

  long getPythonTimeouts();

  /** How many different columns were dropped because the pipeline does not list them. */
  long getUnlistedColumnsDropped();
}
