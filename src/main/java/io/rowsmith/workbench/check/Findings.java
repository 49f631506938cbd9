package io.rowsmith.workbench.check;

import io.rowsmith.workbench.config.Placeholders;
import io.rowsmith.workbench.run.Chain;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers findings, each once and without any value that a placeholder gave. */
final class Findings {
  private final Placeholders placeholders;
  private final Set<Finding> found = new LinkedHashSet<>();

  Findings(Chain chain) {
    this.placeholders = chain.configuration().placeholders();
  }

  void warn(String id, String text) {
    add(id, true, text);
  }

  void note(String id, String text) {
    add(id, false, text);
  }

  void add(String id, boolean warning, String text) {
    found.add(new Finding(id, warning, placeholders.conceal(text)));
  }

  List<Finding> warningsFirst() {
    return found.stream().sorted(Comparator.comparing(finding -> !finding.warning())).toList();
  }
}
