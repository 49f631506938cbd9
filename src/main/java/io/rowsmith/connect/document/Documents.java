package io.rowsmith.connect.document;

import io.rowsmith.connect.envelope.DocumentForm;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.connect.schema.Latest;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.TableInput;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.json.JsonObject;
import java.util.List;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.SchemaAndValue;

/**
 * Opens the records of one form, so that a plan sees rows without a schema and a key that has the
 * row's names.
 */
public final class Documents {
  private final DocumentForm form;
  private final SpreadPaths spreadPaths = new SpreadPaths();
  private final Latest<Plan, ChangeTrail> trails =
      new Latest<>(plan -> new ChangeTrail(plan.summary()));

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
        JsonObject row = form.object(text);
        if (DocumentForm.isMongoEnvelope(row)) {
          throw new BindFault(
              "the value is the text of a MongoDB change event. Use JsonConverter for keys and values");
        }
        return new OpenedRow(form, record, key, new SchemaAndValue(null, row));
      }
      if (value != null && summary.tableInput().kind() == TableInput.Wrapping.ENVELOPE) {
        return new OpenedEnvelope(record, key, plan, trails.get(plan));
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
          && !rule.commonOptions().valueOnly()
          && rule.commonOptions().keyColumn() == null) {
        throw new RuleFailure(
            rule,
            DocumentForm.ID,
            new BindFault(
                "the key is text that holds the document's id, where no rule can reach it. Use a key converter that gives a Struct or Map, such as JsonConverter, or set apply.to=value to leave the key as it is"));
      }
    }
  }
}
