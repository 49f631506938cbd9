package io.rowsmith.type.json;

/**
 * A single value that a dialect of JSON spells as an object. It keeps its spelling for as long as
 * rules only move it.
 *
 * @param value what it means, decoded
 */
public record JsonLeaf(Object value, String text) {}
