package io.rowsmith.workbench.sample;

/** A column that holds another's values. Each table is named by its topic. */
public record ForeignKey(String topic, String column, String parentTopic, String parentColumn) {}
