package io.rowsmith.bind.delivery;

import io.rowsmith.bind.edit.Dependence;
import io.rowsmith.bind.edit.Inputs;
import io.rowsmith.bind.guard.HashedColumns;
import io.rowsmith.bind.scope.KeyView;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.error.DataFault;
import io.rowsmith.function.Op;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.ErrorSite;
import io.rowsmith.plan.Event;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import io.rowsmith.plan.RowAddress;
import io.rowsmith.type.Type;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds a new topic, so that all the records of a row go to the same one. */
public record Routing(RuleScope scope, TopicTemplate template, boolean fullBeforeImages) {
  private static final String PART = "topic";

  public void bind() {
    KeyView key = scope.draft().key();
    Dependence dependence = template.dependence(scope.keyNames());
    if (dependence == Dependence.EVENT) {
      byRow();
      return;
    }
    Inputs inputs = new Inputs(key == null ? scope : scope.onKey(key));
    Accessor topic = topic(inputs);
    ErrorSite site = scope.site(inputs.reads());
    int slots = scope.draft().slotCount(true);
    Function<Event, String> route =
        event ->
            (String)
                site.evaluate(topic, event.key != null ? event.key : Frame.empty(event, slots));
    scope.add(
        dependence == Dependence.TOPIC
            ? new ByTopic(route)
            : event -> event.moveTo(route.apply(event)));
  }

  private void byRow() {

    Inputs inputs = new Inputs(scope);
    Accessor topic = scope.isKey() ? null : topic(inputs);
    if (inputs.allMissing() && !scope.input().isPartial()) {
      return;
    }
    ErrorSite site = scope.site(inputs.reads());
    scope.refuseRecords(
        "",
        new DataFault(
            "a truncate has no row to tell its topic, and the rows that it removes may be in several. Have the connector skip truncates with skipped.operations=t"),
        event -> event.envelopeOp() == Op.TRUNCATE);
    Rekeying.checkImages(scope, PART, fullBeforeImages);
    scope.add(
        new RowAddress(
            site,
            PART,
            fullBeforeImages,
            inputs.allMissing() ? null : topic,
            (event, name) -> event.moveTo((String) name)));
  }

  private Accessor topic(Inputs inputs) {
    template.parts().forEach(part -> new HashedColumns(scope).check(part.root()));
    return template.over(
        template.parts().stream().map(part -> inputs.bind(part, Type.ANY)).toList());
  }

  /** A plan's records nearly always come from one topic, so the last answer is kept. */
  private static final class ByTopic implements Operation {
    private final Function<Event, String> route;

    /** Read and written without a lock: it is immutable, and is checked before it is used. */
    private Map.@Nullable Entry<String, String> last;

    ByTopic(Function<Event, String> route) {
      this.route = route;
    }

    @Override
    public void run(Event event) {
      Map.Entry<String, String> known = last;
      if (known == null || !known.getKey().equals(event.topic())) {
        known = Map.entry(event.topic(), route.apply(event));
        last = known;
      }
      event.moveTo(known.getValue());
    }
  }
}
