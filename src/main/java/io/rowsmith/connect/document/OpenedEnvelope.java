package io.rowsmith.connect.document;

import static io.rowsmith.connect.envelope.Debezium.AFTER;
import static io.rowsmith.connect.envelope.Debezium.BEFORE;
import static io.rowsmith.connect.envelope.Debezium.UPDATE_DESCRIPTION;
import static io.rowsmith.connect.envelope.DocumentForm.MONGO;
import static io.rowsmith.type.json.ExtendedJson.LEAVES;
import static java.util.Objects.requireNonNull;

import io.rowsmith.connect.document.Change.Cause;
import io.rowsmith.connect.document.ChangeTrail.Followed;
import io.rowsmith.connect.document.TrailStep.Sight;
import io.rowsmith.connect.envelope.Debezium;
import io.rowsmith.connect.schema.Containers;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.Op;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Plan;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleFailure;
import io.rowsmith.type.json.JsonObject;
import io.rowsmith.type.json.JsonText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A change event of MongoDB's. An update's changes are laid over whatever it shows of the document,
 * and the rules run on that. If the update has no {@code after}, that stands in for it while they
 * do.
 */
final class OpenedEnvelope implements OpenedDocument {
  private final ConnectRecord<?> input;
  private final SchemaAndValue key;
  private final Plan plan;
  private final Map<String, @Nullable Object> fields;
  private final @Nullable Update update;

  /** The document is as the update left it, which a later lookup of {@code after} may not be. */
  private record Update(
      UpdateDescription description, Sight sight, JsonObject document, Followed followed) {}

  OpenedEnvelope(ConnectRecord<?> input, SchemaAndValue key, Plan plan, ChangeTrail trail) {
    this.input = input;
    this.key = key;
    this.plan = plan;
    this.fields = Containers.members(input.value());
    if (fields.get("patch") != null || fields.get("filter") != null) {
      throw new BindFault(
          "the event has the 'patch' or 'filter' of capture.mode=oplog, where no rule can reach. Use change streams");
    }
    Object description = fields.remove(UPDATE_DESCRIPTION);
    JsonObject before = before();
    JsonObject after = image(AFTER);
    boolean isUpdate =
        Op.UPDATE.letter().equals(fields.get(Debezium.OP))
            && (description != null || after == null);
    this.update =
        isUpdate ? follow(new UpdateDescription(description), before, after, key, trail) : null;
    fields.put(BEFORE, before);
    fields.put(AFTER, after == null && update != null ? update.document() : after);
    if (update != null
        && update.followed().undecided() != null
        && !update.followed().mayBeDropped()) {
      throw update.followed().undecided();
    }
  }

  private @Nullable JsonObject image(String name) {
    Object text = fields.get(name);
    return text == null ? null : MONGO.object(text);
  }

  /** A {@code before} image never fails a record, and does not stay raw either. */
  private @Nullable JsonObject before() {
    try {
      return image(BEFORE);
    } catch (DataFault malformed) {
      return null;
    }
  }

  private static Update follow(
      UpdateDescription description,
      @Nullable JsonObject before,
      @Nullable JsonObject after,
      SchemaAndValue key,
      ChangeTrail trail) {
    Sight sight = after != null ? Sight.AFTER : before != null ? Sight.BEFORE : Sight.ONLY_CHANGES;
    List<Change> changes = new ArrayList<>(description.changes());
    JsonObject ids = key.value() instanceof JsonObject object ? object : null;
    Containers.names(ids)
        .forEach(name -> changes.add(0, new Change(List.of(name), Cause.KNOWN, -1)));
    PatchTree patch = description.addTo(new PatchTree(trail.namedPaths()));
    if (sight == Sight.ONLY_CHANGES) {
      // Without its parent the field would be a key with a dot, which later rules would pass by.
      trail.writtenInto().forEach(patch::assume);
    }
    JsonObject document = patch.over(after != null ? after : before != null ? before : ids);
    return new Update(description, sight, document, trail.follow(changes, sight));
  }

  @Override
  public SchemaAndValue key() {
    return key;
  }

  @Override
  public SchemaAndValue value() {
    return new SchemaAndValue(null, fields);
  }

  @Override
  public void describe(Event event) {
    if (update != null && update.sight() == Sight.ONLY_CHANGES) {
      event.showsOnlyChanges = true;
      event.dueChecks = update.followed().checks();
    }
  }

  @Override
  public void checkDecided(Event event) {
    RuleFailure undecided = update == null ? null : update.followed().undecided();
    if (undecided != null) {
      List<Rule> rules = plan.summary().rules();
      Rule dropping = event.droppedBy();
      int last = rules.indexOf(undecided.rule());
      if (dropping == null || (last >= 0 && rules.indexOf(dropping) >= last)) {
        throw undecided;
      }
    }
  }

  @Override
  public SchemaAndValue closeKey(ConnectRecord<?> written) {
    return DocumentKeys.close(MONGO, input, key, written);
  }

  @Override
  public SchemaAndValue closeValue(ConnectRecord<?> written, Event event) {
    if (written.valueSchema() != null || !(written.value() instanceof Map<?, ?> ruled)) {
      return new SchemaAndValue(written.valueSchema(), written.value());
    }
    Struct given = input.value() instanceof Struct struct ? struct : null;
    if (event.isUnwrapped()) {
      return new SchemaAndValue(
          given == null ? null : given.schema().field(AFTER).schema(), text(ruled));
    }
    Map<Object, @Nullable Object> output = new LinkedHashMap<>();
    Containers.names(input.value()).forEach(name -> output.put(name, ruled.get(name)));
    Object after = ruled.get(AFTER);
    // A create or delete that a filter made of an update must not show the changes.
    if (update != null && after != null && event.envelopeOp() != Op.CREATE) {
      Object description = rewrite(update, after, event);
      if (description != null) {
        output.put(UPDATE_DESCRIPTION, description);
      }
      after = update.sight() == Sight.AFTER ? after : null;
    }
    output.replace(BEFORE, text(ruled.get(BEFORE)));
    if (after != null || output.containsKey(AFTER)) {
      output.put(AFTER, text(after));
    }
    if (given == null) {
      return new SchemaAndValue(null, output.equals(input.value()) ? input.value() : output);
    }
    Struct envelope = new Struct(given.schema());
    for (Field field : given.schema().fields()) {
      envelope.put(field, output.get(field.name()));
    }
    return new SchemaAndValue(given.schema(), envelope.equals(given) ? given : envelope);
  }

  private @Nullable Object rewrite(Update changed, Object after, Event event) {
    JsonObject newest = parsed(after);
    JsonObject updated =
        changed.sight() == Sight.AFTER ? parsed(plan.otherRow(event, changed.document())) : newest;
    return changed
        .description()
        .rewrite(
            changed.followed().changes(),
            change -> change.cause() == Cause.OF_EVENT ? newest : updated,
            column -> {
              if (event.showsOnlyChanges) {
                List<Rule> rules = plan.summary().rules();
                throw ChangeTrail.undecided(
                    rules.stream()
                        .filter(rule -> rule.step().reads().selectsByType())
                        .findFirst()
                        .orElse(rules.get(0)),
                    column);
              }
            });
  }

  private static JsonObject parsed(@Nullable Object document) {
    return document instanceof JsonObject object
        ? object
        : MONGO.object(requireNonNull(text(document)));
  }

  private static @Nullable String text(@Nullable Object document) {
    return document == null ? null : JsonText.write(document, LEAVES);
  }
}
