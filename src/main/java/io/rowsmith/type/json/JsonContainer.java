package io.rowsmith.type.json;

/** An object or array in JSON text. */
public sealed interface JsonContainer permits JsonObject, JsonArray {
  JsonMembers members();
}
