package io.rowsmith.step;

import io.rowsmith.function.Hasher;
import io.rowsmith.plan.ColumnList;
import io.rowsmith.plan.Conversion;
import io.rowsmith.plan.Step;
import io.rowsmith.type.Type;
import java.util.List;

/** Replaces values with their hashes. */
final class HashColumnsStep {
  private static final Option ALGORITHM =
      Option.choice("algorithm", Hasher.ALGORITHMS, "The hash function.");

  static final StepType TYPE =
      new StepType(
          "HashColumns",
          "Replaces values with hashes in lower-case hex, which still join across tables and types.",
          List.of(Common.COLUMNS, Common.TARGET, ALGORITHM, Common.SECRET),
          options -> {
            Hasher hasher =
                options.parse(
                    ALGORITHM, algorithm -> new Hasher(algorithm, options.find(Common.SECRET)));
            Conversion hash =
                Conversion.to(Type.STRING, (value, context) -> hasher.hex(value)).oneToOne(true);
            Selection selection = Selection.of(options);
            return Step.hiding(
                selection.isInPlace() ? selection.columns() : ColumnList.NONE,
                selection.convert(type -> hash));
          });

  private HashColumnsStep() {}
}
