package io.rowsmith.step.encryption;

import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.error.BindFault;
import io.rowsmith.option.Common;
import io.rowsmith.option.ConvertingStep;
import io.rowsmith.option.Selection;
import io.rowsmith.option.StepType;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Exhibit;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.Set;

/** Replaces values with their ciphertexts. */
public record EncryptColumnsStep(Cipher cipher, Selection selection) implements ConvertingStep {
  public static final StepType TYPE =
      new StepType(
          "EncryptColumns",
          "Replaces values with ciphertexts in Base64, which whoever has the keyset can read back.",
          List.of(
              Common.COLUMNS,
              Common.TARGET,
              Cipher.KEYSET,
              Cipher.KEYSET_SECRET,
              Cipher.ASSOCIATED_DATA),
          options -> new EncryptColumnsStep(Cipher.of(options), Selection.of(options)));

  @Override
  public String kind() {
    return "Encrypt";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(RuleTrait.TAKES_ANY_VALUE, RuleTrait.USES_KEYSET);
  }

  @Override
  public ColumnList hides() {
    return selection.replaced();
  }

  @Override
  public String how(Effect effect) {
    return cipher.settings();
  }

  @Override
  public boolean conceals(Effect effect) {
    return true;
  }

  @Override
  public List<Exhibit> exhibits() {
    return List.of(cipher.keyset().describe());
  }

  @Override
  public void bind(TableEditor editor) {
    editor.recode(selection.columns(), selection.target(), source -> encryption(source, editor));
  }

  private Conversion encryption(ColumnReader source, TableEditor editor) {
    if (editor.isKey() && !cipher.keyset().isDeterministic()) {
      throw new BindFault(
          "it is a key column, and a randomised keyset would give its row another key in every record. Use a deterministic (AES-SIV) keyset for it");
    }
    if (source.storage().plaintext() != null) {
      throw new BindFault("it is encrypted already. Leave it out of one of the two rules");
    }
    return Conversion.to(Type.STRING, (value, context) -> cipher.encrypt(value))
        .oneToOne(true)
        .storedAs(
            result ->
                result.encrypted(
                    source.isDeclared() ? result.added(source.type()) : source.storage(),
                    !cipher.keyset().isDeterministic()));
  }
}
