package io.rowsmith.connect.document;

import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.plan.Event;
import io.rowsmith.type.json.JsonMembers;
import io.rowsmith.type.json.JsonObject;
import io.rowsmith.type.json.JsonSplice;
import java.util.Map;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.SchemaAndValue;

/** A value that is JSON text, an unwrapped document or a tombstone. */
record OpenedRow(
    DocumentForm form, ConnectRecord<?> input, SchemaAndValue key, SchemaAndValue value)
    implements OpenedDocument {
  @Override
  public SchemaAndValue closeKey(ConnectRecord<?> written) {
    return DocumentKeys.close(form, input, key, written);
  }

  @Override
  public SchemaAndValue closeValue(ConnectRecord<?> written, Event event) {
    if (written.valueSchema() != null || form == DocumentForm.UNWRAPPED) {
      return new SchemaAndValue(written.valueSchema(), written.value());
    }
    if (!(written.value() instanceof Map<?, ?> row)) {
      return input.value() == null
          ? new SchemaAndValue(input.valueSchema(), null)
          : SchemaAndValue.NULL;
    }
    return new SchemaAndValue(input.valueSchema(), text(row));
  }

  /** An envelope comes back as a plain map, whose entries take their places in the text. */
  private String text(Map<?, ?> row) {
    if (row instanceof JsonObject edited) {
      return edited.members().text();
    }
    if (!(value.value() instanceof JsonObject original)) {
      return form.leaves().write(row);
    }
    JsonMembers members = original.members();
    JsonSplice text = new JsonSplice(original);
    for (int i = 0; i < members.count(); i++) {
      String name = members.name(i);
      if (row.containsKey(name) && original.positionOf(name) == i) {
        text.set(i, name, row.get(name));
      } else {
        text.remove(i);
      }
    }
    row.forEach(
        (name, member) -> {
          if (!original.containsKey(name)) {
            text.add(String.valueOf(name), member);
          }
        });
    return text.result().members().text();
  }
}
