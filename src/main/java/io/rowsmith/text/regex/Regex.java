package io.rowsmith.text.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.DataFault;
import io.rowsmith.type.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A pattern in RE2's syntax. Any number of threads may use it. */
public final class Regex {
  private static final int SMALL_PATTERN = 1_500;
  private static final int LARGE_STACK = 8 << 20;

  /**
   * Learning what to skip costs more than it saves for a pattern that is used on one short text.
   */
  private static final int CHARACTERS_BEFORE_SKIPPING = 1_000;

  private final Pattern pattern;

  /** These need no lock: threads that race only count less, or make equal objects. */
  private @Nullable MatchStarts starts;

  private long searched;

  private Regex(String source) {
    this.pattern = build(source);
  }

  /** Throws a {@link ConfigFault} for a pattern that is not valid or is past a limit. */
  public static Regex compile(String source) {
    try {
      return new Regex(source);
    } catch (PatternSyntaxException invalid) {
      throw new ConfigFault(
          "the pattern is not valid ("
              + invalid.getDescription()
              + " at '"
              + invalid.getPattern()
              + "'). Use RE2's syntax, which has no backreferences or lookaround");
    }
  }

  /** As {@link #compile}, but null for a pattern that is not valid. */
  public static @Nullable Regex tryCompile(String source) {
    try {
      return new Regex(source);
    } catch (PatternSyntaxException invalid) {
      return null;
    }
  }

  /** Compiling {@code a{0,1000}} takes most of an ordinary stack, so it gets one of its own. */
  private static Pattern build(String source) {
    if (PatternLimits.measure(source) <= SMALL_PATTERN) {
      return Pattern.compile(source);
    }
    Executor ownThread = task -> new Thread(null, task, "rowsmith-regex", LARGE_STACK).start();
    try {
      return CompletableFuture.supplyAsync(() -> Pattern.compile(source), ownThread).join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof PatternSyntaxException invalid ? invalid : failure;
    }
  }

  public boolean isFoundIn(String text) {
    return firstMatch(text) != null;
  }

  public boolean matchesAll(String text) {
    return pattern.matches(text);
  }

  /** The first group if there is one, and otherwise the whole match. */
  public int defaultGroup() {
    return Math.min(pattern.groupCount(), 1);
  }

  /** Returns the group's number, or throws a {@link DataFault} if there is no such group. */
  public int checkGroup(long group) {
    if (!hasGroup(group)) {
      throw new DataFault(
          "the pattern has no such group. Give a number from 0, for the whole match, to "
              + pattern.groupCount());
    }
    return (int) group;
  }

  boolean hasGroup(long group) {
    return group >= 0 && group <= pattern.groupCount();
  }

  /** The number of a named group, or -1. */
  int groupNamed(String name) {
    return pattern.namedGroups().getOrDefault(name, -1);
  }

  public @Nullable String extract(String text, int group) {
    Matcher match = firstMatch(text);
    return match == null ? null : match.group(group);
  }

  private @Nullable Matcher firstMatch(String text) {
    Matcher matcher = pattern.matcher(text);
    int from = nextStart(text, 0);
    return from >= 0 && matcher.find(from) ? matcher : null;
  }

  public List<@Nullable String> extractAll(String text, int group) {
    List<@Nullable String> found = new ArrayList<>();
    forEachMatch(text, match -> add(found, match.group(group)));
    return found;
  }

  public long count(String text) {
    return forEachMatch(text, match -> {});
  }

  /** As in PostgreSQL, an empty match separates nothing at either end or right after a match. */
  public List<@Nullable String> split(String text) {
    List<@Nullable String> parts = new ArrayList<>();
    int[] start = {0};
    forEachMatch(
        text,
        match -> {
          if (match.end() > start[0] && match.start() < text.length()) {
            add(parts, text.substring(start[0], match.start()));
            start[0] = match.end();
          }
        });
    add(parts, text.substring(start[0]));
    return parts;
  }

  private static void add(List<@Nullable String> list, @Nullable String item) {
    Limits.checkSize((list.size() + 1L) * Limits.ELEMENT_SIZE);
    list.add(item);
  }

  /** Returns the number of matches. RE2/J's own loop would step into the middle of a code point. */
  long forEachMatch(String text, Consumer<Matcher> action) {
    Matcher matcher = pattern.matcher(MeteredText.of(text));
    long count = 0;
    int from = nextStart(text, 0);
    while (from >= 0 && from <= text.length() && matcher.find(from)) {
      count++;
      from = matcher.end();
      if (matcher.start() == from) {
        from += from < text.length() ? Character.charCount(text.codePointAt(from)) : 1;
      }
      from = nextStart(text, from);
      action.accept(matcher);
    }
    return count;
  }

  private int nextStart(String text, int from) {
    MatchStarts known = starts;
    if (known == null) {
      searched += text.length() - from;
      if (searched <= CHARACTERS_BEFORE_SKIPPING) {
        return from;
      }
      known = new MatchStarts(pattern.pattern());
      starts = known;
    }
    return known.next(text, from);
  }
}
