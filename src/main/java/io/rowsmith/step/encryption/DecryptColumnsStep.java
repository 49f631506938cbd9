package io.rowsmith.step.encryption;

import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Conversion;
import io.rowsmith.error.BindFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.option.Common;
import io.rowsmith.option.ConvertingStep;
import io.rowsmith.option.Option;
import io.rowsmith.option.Selection;
import io.rowsmith.option.StepType;
import io.rowsmith.plan.ColumnReader;
import io.rowsmith.plan.Storage;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.Casts;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Storable;
import io.rowsmith.type.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives encrypted columns their values back.
 *
 * @param resultType null for the type that a column's schema remembers, or else text
 */
public record DecryptColumnsStep(Cipher cipher, Selection selection, @Nullable Type resultType)
    implements ConvertingStep {
  private static final Option<Type> RESULT_TYPE =
      Option.type(
          "result.type",
          "The type of the result, such as `int64` or `bytes`. By default it is the type that the column had before it was encrypted or, if no schema says that, `string`.");

  public static final StepType TYPE =
      new StepType(
          "DecryptColumns",
          "Restores the values and types of columns that EncryptColumns encrypted.",
          List.of(
              Common.COLUMNS,
              Common.TARGET,
              Cipher.KEYSET,
              Cipher.KEYSET_SECRET,
              Cipher.ASSOCIATED_DATA,
              RESULT_TYPE),
          options ->
              new DecryptColumnsStep(
                  Cipher.of(options), Selection.of(options), options.find(RESULT_TYPE)));

  @Override
  public String kind() {
    return "Decrypt";
  }

  @Override
  public Set<RuleTrait> traits() {
    return Set.of(RuleTrait.USES_KEYSET, RuleTrait.MAKES_TYPED_VALUES);
  }

  @Override
  public String how(Effect effect) {
    return resultType == null ? "" : "to " + resultType;
  }

  @Override
  public boolean reveals() {
    return true;
  }

  @Override
  public void bind(TableEditor editor) {
    editor.recode(selection.columns(), selection.target(), this::decryption);
  }

  private Conversion decryption(ColumnReader source) {
    if (!source.type().isText() && source.type().kind() != Kind.ANY) {
      throw new BindFault(
          "its type is " + source.type() + ", and a ciphertext is text. Leave the column out");
    }
    Storage original = source.storage().hasSchema() ? source.storage().plaintext() : null;
    Type type = resultType != null ? resultType : original != null ? original.type() : Type.STRING;
    boolean restores = resultType == null;
    return Conversion.to(
            type,
            (value, context) -> {
              if (!(value instanceof String ciphertext)) {
                throw new DataFault(
                    "the value is not text, so it is no ciphertext. Check that this column was encrypted");
              }
              Object result = cipher.decrypt(ciphertext, type);
              return restores
                  ? result
                  : Storable.check(
                      type.kind() == Kind.JSON ? Casts.exact(result, type) : result, type);
            })
        // Two ciphertexts of one key value, from before and after a rotation, are the same row.
        .oneToOne(true)
        .storedAs(result -> restores && original != null ? result.as(original) : result);
  }
}
