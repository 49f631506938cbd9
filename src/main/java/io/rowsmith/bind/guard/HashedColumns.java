package io.rowsmith.bind.guard;

import io.rowsmith.bind.scope.Column;
import io.rowsmith.bind.scope.ColumnResolver;
import io.rowsmith.bind.scope.ColumnSelector;
import io.rowsmith.bind.scope.RuleScope;
import io.rowsmith.bind.scope.SelectedColumn;
import io.rowsmith.error.BindFault;
import io.rowsmith.expression.Syntax;
import io.rowsmith.expression.Syntax.Application;
import io.rowsmith.expression.Syntax.Literal;
import io.rowsmith.expression.Syntax.Reference;
import io.rowsmith.plan.Accessor;
import io.rowsmith.plan.RowFit;
import io.rowsmith.rule.ColumnList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the uses of a hashed or encrypted column that can only have been meant for its raw
 * values.
 *
 * @param assumesHashes whether every column is taken for a hash
 */
public record HashedColumns(RuleScope scope, boolean assumesHashes) {
  private static final Set<String> HASH_FUNCTIONS =
      Set.of("sha256", "sha512", "sha1", "md5", "hmac_sha256");
  private static final Set<String> KEEPING =
      Set.of("lower", "upper", "trim", "ltrim", "rtrim", "normalize_space");
  private static final Set<String> SHORTENING = Set.of("left", "right", "substring");

  public HashedColumns(RuleScope scope) {
    this(scope, false);
  }

  public static String hashedTwice(String column) {
    return "'"
        + column
        + "' is a hash already, and hashed twice it would join to nothing. Leave it out of one of the two rules";
  }

  public static String neverMatches(String column) {
    return "'"
        + column
        + "' is a hash by now, and no hash can match what this rule looks for. Put this rule first, ahead of the hash";
  }

  private static String tooLateForCiphertext(String column) {
    return "'"
        + column
        + "' is encrypted by now, so this rule would see ciphertexts and not values. Put this rule ahead of the encryption, or decrypt the column first";
  }

  public void refuse(ColumnList columns, UnaryOperator<String> reason) {
    for (SelectedColumn selected :
        scope.isKey()
            ? List.<SelectedColumn>of()
            : new ColumnSelector(scope).select(columns, false)) {
      if (scope.isHashed(selected)) {
        scope.refuse(selected, reason.apply(selected.path()));
      } else if (selected.isEncrypted()) {
        scope.refuse(selected, tooLateForCiphertext(selected.path()));
      }
    }
  }

  /**
   * Refuses a column unless it is hashed. A key has no mark, so its value and its row must tell.
   */
  public void refuseRaw(SelectedColumn selected, String reason) {
    if (scope.isKey() && selected.guard == null) {
      Accessor accessor = selected.column().accessor();
      scope.refuse(
          selected.when(
              frame ->
                  frame.event.rowFit != RowFit.FITS
                      || !(accessor.get(frame) instanceof String text && HexText.isHash(text))),
          reason);
    } else if (!scope.isHashed(selected)) {
      scope.refuse(selected, reason);
    }
  }

  /** A key's schema is left alone, since it is part of the bytes that choose a partition. */
  public void mark(SelectedColumn selected) {
    Column column = selected.columns.get(selected.name);
    boolean isInSomeItems = selected.depth() > 0 && selected.guard != null;
    if (column != null && !scope.isKey() && !isInSomeItems) {
      selected.columns.put(selected.name, column.in(column.storage().hashed(true)));
    }
  }

  /** Whether an expression gives the whole of a hash. */
  public boolean givesHash(Syntax syntax) {
    return syntax instanceof Application call
        ? HASH_FUNCTIONS.contains(call.function().name())
        : hashed(syntax, false) != null;
  }

  public void check(Syntax syntax) {
    check(syntax, false, false);
  }

  /** For a condition that a row must meet, which may well say what a hash never looks like. */
  public void checkRequirement(Syntax syntax) {
    check(syntax, false, true);
  }

  /** Whether a condition would be refused if its columns were hashes. */
  public boolean needsRawValues(Syntax syntax) {
    try {
      new HashedColumns(scope, true).check(syntax);
      return false;
    } catch (BindFault refused) {
      return true;
    }
  }

  private void check(Syntax syntax, boolean isNegated, boolean isRequirement) {
    if (!(syntax instanceof Application call) || call.arguments().isEmpty()) {
      return;
    }
    List<Syntax> arguments = call.arguments();
    String function = call.function().name();
    boolean negatesArguments =
        function.equals("not") ? !isNegated : isNegated && function.matches("and|or");
    arguments.forEach(argument -> check(argument, negatesArguments, isRequirement));
    boolean excludes = isNegated != function.matches("!=|<>|is distinct from");
    boolean isSymmetric =
        arguments.size() == 2
            && arguments.get(0) instanceof Literal
            && !Character.isLetter(function.charAt(0));
    Syntax subject = arguments.get(isSymmetric ? 1 : 0);
    String encrypted = concealed(subject, true, SelectedColumn::isEncrypted);
    String column = encrypted != null ? encrypted : hashed(subject, true);
    if (column == null) {
      return;
    }
    boolean isWhole = hashed(subject, false) != null;
    if (encrypted != null && HASH_FUNCTIONS.contains(function)) {
      throw new BindFault(tooLateForCiphertext(column));
    }
    if (isWhole && HASH_FUNCTIONS.contains(function)) {
      throw new BindFault(hashedTwice(column));
    }
    // A search takes its text second; what follows, such as a replacement, is not looked for.
    int end =
        function.matches("in|case|between") ? arguments.size() : Math.min(2, arguments.size());
    for (Syntax argument : arguments.subList(0, end)) {
      Object sought = argument instanceof Literal literal ? literal.value().constantValue() : null;
      // To exclude '' or '%@%' tests a value's form, and every hash passes. To exclude
      // '%@test.example' is meant to keep certain rows out, and on hashes would let them through.
      if (sought != null
          && !(encrypted != null
              ? mayMatchCiphertext(function, sought.toString())
              : mayMatch(function, sought.toString(), isWhole))
          && !(excludes
              && (isRequirement
                  || sought.toString().codePoints().noneMatch(Character::isLetterOrDigit)))) {
        throw new BindFault(
            encrypted != null ? tooLateForCiphertext(column) : neverMatches(column));
      }
    }
  }

  /** Only a whole ciphertext is worth seeking. A function that seeks nothing takes any text. */
  private static boolean mayMatchCiphertext(String function, String text) {
    return text.matches("[A-Za-z0-9+/]{22,}={0,2}") || mayMatch(function, "@", false);
  }

  private static boolean mayMatch(String function, String text, boolean isWhole) {
    return switch (function) {
      case "=", "!=", "<>", "is distinct from", "in", "case" ->
          isWhole ? HexText.isHash(text) : HexText.isHex(text);
      case "like", "ilike" ->
          mayMatch(
              text.contains("%") ? "contains" : "=",
              text.replace("%", "").replace('_', '0'),
              isWhole);
      case "<",
          "<=",
          ">",
          ">=",
          "between",
          "contains",
          "starts_with",
          "ends_with",
          "strpos",
          "split",
          "split_part",
          "replace" ->
          HexText.isHex(text);
      default -> !function.startsWith("regex_") || HexText.mayBeFound(text);
    };
  }

  /** The hashed column whose text, or with {@code orPart} a part of it, an expression gives. */
  private @Nullable String hashed(Syntax syntax, boolean orPart) {
    return concealed(syntax, orPart, selected -> assumesHashes || scope.isHashed(selected));
  }

  private @Nullable String concealed(
      Syntax syntax, boolean orPart, Predicate<SelectedColumn> isConcealed) {
    if (syntax instanceof Reference reference) {
      return new ColumnResolver(scope).find(reference.path()).stream().anyMatch(isConcealed)
          ? reference.path().toString()
          : null;
    }
    return syntax instanceof Application call
            && (KEEPING.contains(call.function().name())
                || (orPart && SHORTENING.contains(call.function().name())))
        ? concealed(call.arguments().get(0), orPart, isConcealed)
        : null;
  }
}
