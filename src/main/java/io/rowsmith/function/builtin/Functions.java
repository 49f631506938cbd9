package io.rowsmith.function.builtin;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Suggestions;
import io.rowsmith.function.Definition;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The registry of every function that expressions can call. */
public final class Functions {
  private static final String TEXT = "Text";
  private static final String TEXT_PREFIX = "string_";

  /** Other names that SQL has for a function, which its description mentions. */
  private static final Map<String, String> ALIASES =
      Map.of(
          "substr",
          "substring",
          "char_length",
          "length",
          "character_length",
          "length",
          "ceiling",
          "ceil",
          "pow",
          "power",
          "log",
          "log10");

  /** A group of functions, as the manual lists them. */
  public record FunctionGroup(String name, List<Definition> functions) {}

  public static final List<FunctionGroup> CATEGORIES =
      List.of(
          category("Math", List.of(MathFunctions.ALL, RoundingFunctions.ALL, FloatFunctions.ALL)),
          category(
              TEXT,
              List.of(
                  TextCleaningFunctions.ALL,
                  TextShapingFunctions.ALL,
                  TextSearchFunctions.ALL,
                  NumberTextFunctions.ALL)),
          category(
              "Date and time",
              List.of(
                  DateFunctions.PARTS,
                  DateArithmetic.ALL,
                  DateFunctions.BUILDERS,
                  DateConversionFunctions.ALL,
                  DateFunctions.CLOCK)),
          category("Conditional", List.of(ConditionalFunctions.ALL)),
          category("Aggregate", List.of(AggregateFunctions.ALL)),
          category("Array", List.of(ArrayFunctions.ALL)),
          category(
              "Window", List.of(ChangeFunctions.ALL, DateArithmetic.WINDOWS, SeriesFunctions.ALL)),
          category("Regex", List.of(RegexFunctions.ALL)),
          category(
              "JSON", List.of(JsonFunctions.ALL, JsonBuildingFunctions.ALL, StructFunctions.ALL)),
          category("Hashing and encoding", List.of(HashFunctions.ALL, EncodingFunctions.ALL)),
          category("Event", List.of(EventFunctions.ALL)));

  private static final Map<String, Definition> BY_NAME = new HashMap<>();

  static {
    for (FunctionGroup category : CATEGORIES) {
      for (Definition function : category.functions()) {
        BY_NAME.put(function.name(), function);
        if (category.name().equals(TEXT)) {
          BY_NAME.put(TEXT_PREFIX + function.name(), function);
        }
      }
    }
  }

  private Functions() {}

  private static FunctionGroup category(String name, List<List<Definition>> parts) {
    return new FunctionGroup(name, parts.stream().flatMap(List::stream).toList());
  }

  /**
   * The function of that name in any letter case, or a {@link ConfigFault} with the nearest name.
   */
  public static Definition named(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    Definition function = BY_NAME.get(ALIASES.getOrDefault(lower, lower));
    if (function == null) {
      throw new ConfigFault(
          "there is no function '" + name + "'." + Suggestions.didYouMean(name, BY_NAME.keySet()));
    }
    return function;
  }
}
