package io.rowsmith.workbench.explain;

/** The names that a specification gives to kinds of transformation. */
final class Kinds {
  private Kinds() {}

  static String of(String transform) {
    return switch (transform) {
      case "RenameColumns" -> "Rename";
      case "DropColumns" -> "Drop";
      case "HashColumns" -> "Hash";
      case "CastColumns" -> "Cast";
      case "ToBoolean" -> "Boolean";
      case "ConvertDate" -> "Date";
      case "MapValues" -> "Lookup";
      case "FlattenJson" -> "Flatten";
      case "FilterRows" -> "Filter";
      case "ComputeColumns" -> "Compute";
      case "CleanseText" -> "Cleanse";
      case "ValidateRows" -> "Validate";
      case "RunPython" -> "Python";
      default -> transform;
    };
  }
}
