package io.rowsmith.step;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Suggestions;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.Shared;
import io.rowsmith.option.StepType;
import java.util.LinkedHashMap;
import java.util.Map;

/** A pipeline's named sets of MapValues options. One with a fault of its own is empty. */
public final class Lookups {
  public static final String KEY = "lookup";

  private Lookups() {}

  /** A step's options over those of the lookup that it names, if it names one. */
  public static Map<String, OptionValue> expand(
      StepType type, Map<String, OptionValue> own, Shared shared) {
    OptionValue name = own.get(KEY);
    if (name == null || !type.equals(MapValuesStep.TYPE)) {
      return own;
    }
    Map<String, OptionValue> lookup = shared.lookups().get(name.text());
    if (lookup == null) {
      throw new ConfigFault(
              Location.inOption(KEY),
              "the pipeline's 'lookups' has no '"
                  + name.text()
                  + "'."
                  + Suggestions.didYouMean(name.text(), shared.lookups().keySet()))
          .within(name.location());
    }
    if (lookup.isEmpty()) {
      throw ConfigFault.alreadyTold();
    }
    Map<String, OptionValue> merged = new LinkedHashMap<>(lookup);
    own.forEach(
        (option, value) ->
            merged.merge(option, value, (under, over) -> over.isNull() ? under : over));
    merged.remove(KEY);
    return merged;
  }
}
