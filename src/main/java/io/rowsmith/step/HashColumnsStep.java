package io.rowsmith.step;

import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.option.Common;
import io.rowsmith.option.ConvertingStep;
import io.rowsmith.option.Option;
import io.rowsmith.option.Options;
import io.rowsmith.option.Selection;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.text.Hasher;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.Set;

/** Replaces values with their hashes. */
public record HashColumnsStep(Selection selection, Hasher hasher) implements ConvertingStep {
  public static final String KEYED_DEFAULT = "SHA-256";
  public static final Option<Hasher> ALGORITHM =
      Option.of(
              "algorithm",
              Option.Form.TEXT,
              "The hash function, which with a `secret` is SHA-256 by default. Naming it without a `secret` asks for a plain hash.")
          .among(Hasher.ALGORITHMS)
          .readWith((name, others) -> new Hasher(name.text(), others.find(Common.SECRET)));

  public static final StepType TYPE =
      new StepType(
          "HashColumns",
          "Replaces values with hashes in lower-case hex. Equal values get equal hashes, so tables can still be joined.",
          List.of(Common.COLUMNS, Common.TARGET, ALGORITHM, Common.SECRET),
          options -> {
            // First, since a missing secret is no option's own fault.
            Hasher hasher = hasher(options);
            return new HashColumnsStep(Selection.of(options), hasher);
          });

  private static Hasher hasher(Options options) {
    if (!options.has(ALGORITHM) && !options.has(Common.SECRET)) {
      throw options.fault(
          Common.SECRET,
          "a hash needs a key, or anyone can find a value by hashing guesses. Set 'secret' on the transform, or ask for a plain hash with algorithm=SHA-256");
    }
    return options.get(ALGORITHM.withDefault(KEYED_DEFAULT));
  }

  @Override
  public String kind() {
    return "Hash";
  }

  @Override
  public Set<RuleTrait> traits() {
    return hasher.isKeyed()
        ? Set.of(RuleTrait.TAKES_ANY_VALUE, RuleTrait.USES_SECRET)
        : Set.of(RuleTrait.TAKES_ANY_VALUE, RuleTrait.USES_SECRET, RuleTrait.UNKEYED_HASH);
  }

  @Override
  public ColumnList hides() {
    return selection.replaced();
  }

  @Override
  public String how(Effect effect) {
    return hasher.name();
  }

  @Override
  public boolean hashes(Effect effect) {
    return true;
  }

  @Override
  public void bind(TableEditor editor) {
    Conversion hash =
        Conversion.to(Type.STRING, (value, context) -> hasher.hex(value)).oneToOne(true);
    editor.hash(selection.columns(), selection.target(), hash);
  }
}
