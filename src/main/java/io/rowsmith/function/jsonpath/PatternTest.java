package io.rowsmith.function.jsonpath;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.text.regex.Regex;
import org.jspecify.annotations.Nullable;

/** The filter functions {@code match}, which tests the whole text, and {@code search}. */
final class PatternTest implements FilterCondition {
  private static final int COMPILATION_STEPS = 2_000;

  private record CompiledPattern(String source, @Nullable Regex regex) {}

  private final Operand subject;
  private final Operand pattern;
  private final boolean whole;
  private volatile CompiledPattern last = new CompiledPattern("(", null);

  /**
   * Throws a {@link ConfigFault} for a bad pattern in the path. One in a document matches nothing.
   */
  PatternTest(Operand subject, Operand pattern, boolean whole) {
    this.subject = subject;
    this.pattern = pattern;
    this.whole = whole;
    if (pattern instanceof Operand.FixedOperand literal
        && literal.constant() instanceof String source) {
      last = new CompiledPattern(source, Regex.compile(translate(source)));
    }
  }

  @Override
  public boolean holds(Object current, PathEvaluation run) {
    if (!(subject.value(current, run) instanceof String text)
        || !(pattern.value(current, run) instanceof String source)) {
      return false;
    }
    run.spend(1L + text.length());
    Regex regex = compile(source, run);
    return regex != null && (whole ? regex.matchesAll(text) : regex.isFoundIn(text));
  }

  private @Nullable Regex compile(String source, PathEvaluation run) {
    if (!(pattern instanceof Operand.FixedOperand)) {
      run.spend(source.length());
    }
    CompiledPattern compiled = last;
    if (!compiled.source().equals(source)) {
      run.spend(COMPILATION_STEPS);
      try {
        compiled = new CompiledPattern(source, Regex.tryCompile(translate(source)));
      } catch (ConfigFault pastLimit) {
        throw new DataFault(pastLimit.getMessage());
      }
      last = compiled;
    }
    return compiled.regex();
  }

  /** In RFC 9485's patterns, unlike RE2's, a dot does not match a carriage return. */
  private static String translate(String source) {
    StringBuilder translated = new StringBuilder();
    boolean escaped = false;
    boolean inClass = false;
    for (int i = 0; i < source.length(); i++) {
      char character = source.charAt(i);
      if (character == '.' && !escaped && !inClass) {
        translated.append("[^\\n\\r]");
      } else {
        translated.append(character);
      }
      inClass = escaped ? inClass : character == '[' || (inClass && character != ']');
      escaped = !escaped && character == '\\';
    }
    return translated.toString();
  }
}
