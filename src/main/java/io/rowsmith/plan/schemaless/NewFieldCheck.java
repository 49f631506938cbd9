package io.rowsmith.plan.schemaless;

import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.Frame;
import io.rowsmith.plan.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the plan bound again when a map holds a key that it does not know. It watches all the maps of
 * one selection, so that a row of many objects costs one binding for each level, not for each.
 */
public final class NewFieldCheck extends Operation.PerImage {
  private final SeenFields seenFields;
  private final Set<String> scopesOfPlan;
  private final List<Watched> maps = new ArrayList<>();

  private record Watched(String scope, Accessor map, Set<String> known) {
    Set<?> keys(@Nullable Frame frame) {
      return frame != null && map.get(frame) instanceof Map<?, ?> entries
          ? entries.keySet()
          : Set.of();
    }

    boolean hasNews(Frame frame) {
      for (Object key : keys(frame)) {
        if (key instanceof String && !known.contains(key)) {
          return true;
        }
      }
      return false;
    }
  }

  public NewFieldCheck(boolean onKey, SeenFields seenFields, Set<String> scopesOfPlan) {
    super(onKey);
    this.seenFields = seenFields;
    this.scopesOfPlan = scopesOfPlan;
  }

  public void add(String scope, Accessor map, Set<String> known) {
    maps.add(new Watched(scope, map, new HashSet<>(known)));
  }

  @Override
  public void run(Frame frame) {
    for (Watched watched : maps) {
      if (watched.hasNews(frame)) {
        throw new StalePlan(seenFields.with(seen(frame), scopesOfPlan));
      }
    }
  }

  /** The {@code after} image's keys are included, since the next plan must suit both images. */
  private Map<String, Set<String>> seen(Frame frame) {
    Map<String, Set<String>> seen = new HashMap<>();
    for (Watched watched : maps) {
      if (watched.hasNews(frame)) {
        Set<String> names = seen.computeIfAbsent(watched.scope(), scope -> new LinkedHashSet<>());
        Stream.concat(
                watched.keys(isOnKey() ? null : frame.event.after).stream(),
                watched.keys(frame).stream())
            .filter(String.class::isInstance)
            .forEach(key -> names.add((String) key));
      }
    }
    return seen;
  }
}
