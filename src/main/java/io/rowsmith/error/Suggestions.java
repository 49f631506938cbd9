package io.rowsmith.error;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user most likely meant. */
public final class Suggestions {
  private static final int COMPARED_LENGTH = 100;
  private static final int SHORTEST_WITH_SLIPS = 3;

  private Suggestions() {}

  /** A sentence to append, such as {@code " Did you mean 'ssn'?"}; empty if no name is close. */
  public static String didYouMean(String name, Collection<String> candidates) {
    return nearest(name, candidates).map(meant -> " Did you mean '" + meant + "'?").orElse("");
  }

  public static Optional<String> nearest(String name, Collection<String> candidates) {
    String folded = compared(name);
    return candidates.stream()
        .filter(candidate -> isClose(folded, compared(candidate)))
        .min(
            Comparator.<String>comparingInt(candidate -> distance(folded, compared(candidate)))
                .thenComparing(Comparator.naturalOrder()));
  }

  /**
   * Whether a name that a user wrote is not the other name, but {@linkplain #fold folds} to the
   * same or, if it has three letters or more, is one slip away from it.
   */
  public static boolean isNearMiss(String written, String other) {
    if (written.equals(other)) {
      return false;
    }
    String a = fold(written);
    String b = fold(other);
    return a.equals(b) || (a.length() >= SHORTEST_WITH_SLIPS && isOneSlipApart(a, b));
  }

  /** The name without what letter case, underscores and Unicode's compatibility forms add. */
  public static String fold(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .toUpperCase(Locale.ROOT)
        .toLowerCase(Locale.ROOT)
        .replace("_", "");
  }

  /** Whether one letter was added, lost, changed, or swapped with its neighbour. */
  private static boolean isOneSlipApart(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    int start = 0;
    while (start < shorter && a.charAt(start) == b.charAt(start)) {
      start++;
    }
    int end = 0;
    while (start + end < shorter
        && a.charAt(a.length() - 1 - end) == b.charAt(b.length() - 1 - end)) {
      end++;
    }
    int restOfA = a.length() - start - end;
    int restOfB = b.length() - start - end;
    return Math.max(restOfA, restOfB) == 1
        || (restOfA == 2
            && restOfB == 2
            && a.charAt(start) == b.charAt(start + 1)
            && a.charAt(start + 1) == b.charAt(start));
  }

  /** One name starts or ends the other, or at most a third of the letters differ. */
  private static boolean isClose(String a, String b) {
    String shorter = a.length() < b.length() ? a : b;
    String longer = a.length() < b.length() ? b : a;
    return (shorter.length() >= SHORTEST_WITH_SLIPS
            && (longer.startsWith(shorter) || longer.endsWith(shorter)))
        || distance(a, b) <= (longer.length() + 1) / 3;
  }

  private static String compared(String name) {
    return fold(name.substring(0, Math.min(name.length(), COMPARED_LENGTH)));
  }

  /** Edits between two names, where swapping two neighbours, the commonest slip, counts as one. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
