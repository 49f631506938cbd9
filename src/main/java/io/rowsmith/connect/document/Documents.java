package io.rowsmith.connect.document;

import static io.rowsmith.connect.schema.Containers.member;

import io.rowsmith.connect.envelope.Debezium;
import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.TableInput;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.json.JsonLeaves;
import io.rowsmith.type.json.JsonObject;
import io.rowsmith.type.json.JsonText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Opens the records of one form, so that a plan sees rows without a schema and a key that has the
 * row's names.
 */
public final class Documents {
  private final DocumentForm form;
  private final SpreadPaths spreadPaths = new SpreadPaths();

  /** That of the latest plan. Read and written without a lock, since it never changes. */
  private @Nullable ChangeTrail trail;

  public Documents(DocumentForm form) {
    this.form = form;
  }

  /**
   * Throws a {@link RuleFailure} for malformed text, and for an update that a rule cannot decide.
   */
  public OpenedDocument open(ConnectRecord<?> record, Plan plan) {
    Plan.Summary summary = plan.summary();
    Object value = record.value();
    if (form == DocumentForm.MONGO
        && (record.key() instanceof String || record.key() instanceof byte[])) {
      refuseUnreachableId(summary);
    }
    try {
      SchemaAndValue key = DocumentKeys.open(form, record.keySchema(), record.key());
      if (value instanceof String text) {
        JsonObject row = object(text, form.leaves());
        if (DocumentForm.isMongoEnvelope(row)) {
          throw new BindFault(
              "the value is the text of a MongoDB change event. Use JsonConverter for keys and values");
        }
        return new OpenedRow(form, record, key, new SchemaAndValue(null, row));
      }
      if (value != null && summary.layout().kind() == TableInput.Wrapping.ENVELOPE) {
        return new OpenedEnvelope(record, key, plan, trail(summary));
      }
      if (value != null) {
        spreadPaths.check(summary.rules(), Containers.names(value));
      }
      return new OpenedRow(
          form,
          record,
          key,
          new SchemaAndValue(form == DocumentForm.UNWRAPPED ? record.valueSchema() : null, value));
    } catch (DataFault malformed) {
      throw new RuleFailure(summary.rules().get(0), "", malformed);
    }
  }

  private static void refuseUnreachableId(Plan.Summary plan) {
    for (Rule rule : plan.hides(DocumentForm.ID) ? plan.rules() : List.<Rule>of()) {
      if (!rule.step().hides().isEmpty()
          && !rule.policy().valueOnly()
          && rule.policy().keyColumn() == null) {
        throw new RuleFailure(
            rule,
            DocumentForm.ID,
            new BindFault(
                "the key is text that holds the document's id, where no rule can reach it. Use a key converter that gives a Struct or Map, such as JsonConverter, or set apply.to=value to leave the key as it is"));
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private ChangeTrail trail(Plan.Summary plan) {
    ChangeTrail known = trail;
    if (known == null || known.plan() != plan) {
      known = new ChangeTrail(plan);
      trail = known;
    }
    return known;
  }

  /** Throws a {@link DataFault} unless the value is the text of an object. */
  static JsonObject object(Object value, JsonLeaves leaves) {
    if (value instanceof String text && JsonText.parse(text, leaves) instanceof JsonObject object) {
      return object;
    }
    throw new DataFault("the document is not the JSON text of an object. Correct it at the source");
  }

  /**
   * The fields that a MongoDB update sets or removes, as a nested document; empty for any other
   * value.
   */
  public static Map<String, ?> changedFields(@Nullable Object value) {
    Object description = member(value, Debezium.UPDATE_DESCRIPTION);
    try {
      return new UpdateDescription(description).addTo(new PatchTree(Set.of())).over(null);
    } catch (DataFault malformed) {
      return Map.of();
    }
  }

  /** A record's key for people to read. MongoDB's is shown as the {@code _id} that it spells. */
  public static SchemaAndValue shownKey(ConnectRecord<?> record) {
    boolean isMongo =
        (record.value() == null ? DocumentForm.ofTombstone(record.key()) : formOf(record))
            == DocumentForm.MONGO;
    try {
      return DocumentKeys.open(
          isMongo ? DocumentForm.MONGO : DocumentForm.NONE, record.keySchema(), record.key());
    } catch (DataFault pastALimit) {
      return new SchemaAndValue(record.keySchema(), record.key());
    }
  }

  /** A record's value for people to read, with each document in it parsed if it can be. */
  public static SchemaAndValue shownValue(ConnectRecord<?> record) {
    DocumentForm form = formOf(record);
    Object value = record.value();
    if (value == null || (form != DocumentForm.TEXT && form != DocumentForm.MONGO)) {
      return new SchemaAndValue(record.valueSchema(), value);
    }
    return new SchemaAndValue(
        null, value instanceof String ? form.parsed(value) : withParsedTexts(value));
  }

  private static Map<String, @Nullable Object> withParsedTexts(Object holder) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (String name : Containers.names(holder)) {
      Object part = member(holder, name);
      fields.put(
          name,
          part != null && name.equals(Debezium.UPDATE_DESCRIPTION)
              ? withParsedTexts(part)
              : DocumentForm.MONGO.parsed(part));
    }
    return fields;
  }

  private static DocumentForm formOf(ConnectRecord<?> record) {
    return DocumentForm.of(
        record.key(),
        record.value() instanceof Struct struct ? struct.schema() : record.valueSchema(),
        record.value());
  }
}
