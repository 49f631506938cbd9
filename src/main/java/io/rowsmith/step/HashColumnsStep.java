package io.rowsmith.step;

import io.rowsmith.bind.Conversion;
import io.rowsmith.bind.Step;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.OptionException;
import io.rowsmith.option.Options;
import io.rowsmith.option.Selection;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.text.Hasher;
import io.rowsmith.type.Type;
import java.util.List;

/** Replaces values with their hashes. */
public final class HashColumnsStep {
  public static final String KEYED_DEFAULT = "SHA-256";
  public static final Option ALGORITHM =
      new Option(
          "algorithm",
          Option.Form.TEXT,
          null,
          false,
          Hasher.ALGORITHMS,
          "The hash function, which with a `secret` is SHA-256 by default. Naming it without a `secret` asks for a plain hash.");

  public static final StepType TYPE =
      new StepType(
          "HashColumns",
          "Replaces values with hashes in lower-case hex, which still join across tables and types.",
          List.of(Common.COLUMNS, Common.TARGET, ALGORITHM, Common.SECRET),
          options -> {
            Selection selection = Selection.of(options);
            Hasher hasher = hasher(options);
            Conversion hash =
                Conversion.to(Type.STRING, (value, context) -> hasher.hex(value)).oneToOne(true);

            return Step.hiding(
                selection.isInPlace() ? selection.columns() : ColumnList.NONE,
                binder -> binder.hash(selection.columns(), selection.target(), hash));
          });

  private HashColumnsStep() {}

  private static Hasher hasher(Options options) {
    String secret = options.find(Common.SECRET);
    if (options.has(ALGORITHM)) {
      return options.parse(ALGORITHM, algorithm -> new Hasher(algorithm, secret));
    }
    if (secret == null) {
      throw new OptionException(
          Common.SECRET,
          "a hash needs a key, or anyone can find a value by hashing guesses. Set 'secret' on the transform, or ask for a plain hash with algorithm=SHA-256");
    }
    return options.parse(Common.SECRET, key -> new Hasher(KEYED_DEFAULT, key));
  }
}
