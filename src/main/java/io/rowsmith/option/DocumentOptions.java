package io.rowsmith.option;

import io.rowsmith.document.Document;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Reads an object of a document as the options of a transform. */
public final class DocumentOptions {
  private DocumentOptions() {}

  public static Map<String, String> of(Document object) {
    Map<String, String> options = object.texts();
    // One of on.error's choices is spelled null.
    if (object.entries().containsKey(Common.ON_ERROR.name())) {
      options.putIfAbsent(Common.ON_ERROR.name(), "null");
    }
    return options;
  }

  /** The same for a step, where a key that it does not know is kept even if it has no value. */
  public static Map<String, String> of(Document object, StepType type) {
    Map<String, String> options = of(object);
    List<String> known = type.allOptions().stream().map(Option::name).toList();
    object.entries().keySet().stream()
        .filter(name -> !known.contains(name))
        .forEach(name -> options.putIfAbsent(name, ""));
    return options;
  }

  /** As {@link Document#locate}, where a bad option has the location of its own entry. */
  public static <T> T locate(Document object, Supplier<T> reader) {
    try {
      return object.locate(reader);
    } catch (OptionException bad) {
      Document option =
          object.isObject() ? object.entries().getOrDefault(bad.option(), object) : object;
      throw option.fault(Objects.requireNonNullElse(bad.getMessage(), ""));
    }
  }
}
