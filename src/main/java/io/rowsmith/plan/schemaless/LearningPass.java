package io.rowsmith.plan.schemaless;

import io.rowsmith.plan.Event;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import io.rowsmith.rule.RuleFailure;
import java.util.ArrayList;
import java.util.List;

/**
 * The operations of flattening rules in a row. When one finds the plan out of date, the others
 * still run, so that one binding takes in the new keys of them all. That is safe because such a
 * rule changes no column that another could read: it only adds some and removes its source.
 */
public final class LearningPass implements Operation {
  private final Operation[] operations;
  private final SeenFields seenFields;

  public LearningPass(List<Operation> operations, SeenFields seenFields) {
    this.operations = operations.toArray(Operation[]::new);
    this.seenFields = seenFields;
  }

  @Override
  public void run(Event event) {
    List<SeenFields> news = null;
    for (Operation operation : operations) {
      try {
        operation.run(event);
      } catch (StalePlan stale) {
        news = news == null ? new ArrayList<>() : news;
        news.add(stale.seenFields());
      } catch (RuleFailure failure) {
        if (news == null) {
          throw failure;
        }
        // It may only lack a column that the next plan has.
        break;
      }
    }
    if (news != null) {
      throw new StalePlan(seenFields.withAll(news));
    }
  }

  @Override
  public void runAlone(Frame frame) {
    for (Operation operation : operations) {
      operation.runAlone(frame);
    }
  }
}
