package io.rowsmith.plan.schemaless;

/**
 * A record has columns that its plan does not know. Bind again with these sightings and start over.
 */
public final class StalePlan extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient SeenFields sightings;

  public StalePlan(SeenFields sightings) {
    super(null, null, false, false);
    this.sightings = sightings;
  }

  public SeenFields sightings() {
    return sightings;
  }
}
