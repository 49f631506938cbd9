package io.rowsmith.step;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.error.Suggestions;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionValue;
import io.rowsmith.option.Options;
import io.rowsmith.option.Shared;
import io.rowsmith.option.StepType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A pipeline's named sets of MapValues options. One with a fault of its own is empty. */
public final class Lookups {
  public static final String KEY = "lookup";

  /** The options that a lookup can hold. */
  public static final List<Option<?>> OPTIONS = MapValuesStep.LOOKUP_OPTIONS;

  private Lookups() {}

  /** The options of a lookup, which are tried as a step of the pipeline that has the defaults. */
  public static Map<String, OptionValue> read(Document lookup, Options defaults, Shared shared) {
    lookup.entries(OPTIONS.stream().map(Option::name).toList());
    Map<String, OptionValue> options = OptionValue.byName(lookup);
    options.put(Common.COLUMNS.name(), OptionValue.of("*"));
    MapValuesStep.TYPE.rule(defaults.inner(MapValuesStep.TYPE, options, shared, lookup.location()));
    options.remove(Common.COLUMNS.name());
    return options;
  }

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
