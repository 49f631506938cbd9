package io.rowsmith.plan.schemaless;

/**
 * A record has columns that its plan does not know. Bind again with these fields and start over.
 */
public final class StalePlan extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient SeenFields seenFields;

  public StalePlan(SeenFields seenFields) {
    super(null, null, false, false);
    this.seenFields = seenFields;
  }

  public SeenFields seenFields() {
    return seenFields;
  }
}
