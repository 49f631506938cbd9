package io.rowsmith.workbench.edit;

import io.rowsmith.document.Document;
import io.rowsmith.pipeline.editing.Outline;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.rule.TableName;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.WrittenRule;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A text that was configured whole and had no error. To show one table of a later text, the entries
 * that are still the same and do not concern that table need not be configured again.
 */
final class SoundText {
  private final String text;
  private final Document root;
  private final Set<Credential> standIns;

  /**
   * One entry that uses each credential, and one that filters. A stand-in changes the results of
   * the others, and both change the findings about the whole file.
   */
  private final Set<Object> witnesses = new HashSet<>();

  /**
   * A text in which some entries are empty, while all else keeps its line and column.
   *
   * @param entries the names of those that are left
   */
  record Excerpt(String text, Set<String> entries) {}

  SoundText(Trial whole) {
    this.text = whole.text();
    this.root = whole.outline().root();
    this.standIns = standIns(whole.chain());
    for (RuleTrait trait :
        List.of(RuleTrait.USES_SECRET, RuleTrait.USES_KEYSET, RuleTrait.FILTERS)) {
      whole.chain().rules().stream()
          .filter(rule -> rule.parts().stream().anyMatch(part -> part.is(trait)))
          .map(WrittenRule::rule)
          .map(rule -> whole.outline().valueAt(rule.location()).steps())
          .filter(path -> path.size() > 1)
          .findFirst()
          .ifPresent(path -> witnesses.add(path.get(1)));
    }
  }

  private static Set<Credential> standIns(Chain chain) {
    return Stream.of(Credential.values()).filter(chain::lacks).collect(Collectors.toSet());
  }

  /** Empty if any entry may matter: all of them guard a table that none lists. */
  Optional<Excerpt> excerpt(String later, Outline outline, Collection<TableName> names) {
    Map<String, Document> top = Outline.entries(outline.root());
    if (!names.stream().allMatch(outline::lists)
        || !top.keySet().equals(root.entries().keySet())
        || !top.keySet().stream()
            .allMatch(
                key ->
                    key.equals(Outline.TABLES) || isSame(root.member(key), later, top.get(key)))) {
      return Optional.empty();
    }
    Set<String> left = new HashSet<>();
    names.forEach(name -> left.addAll(outline.entriesNear(name)));
    StringBuilder shorter = new StringBuilder();
    int copied = 0;
    for (Map.Entry<String, Document> named : Outline.entries(top.get(Outline.TABLES)).entrySet()) {
      String name = named.getKey();
      Document entry = named.getValue();
      Document.Extent key = entry.keyExtent();
      if (key == null
          || key.start() < copied
          || entry.members().isEmpty()
          || left.contains(name)
          || witnesses.contains(name)
          || !isSame(root.find(List.of(Outline.TABLES, name)), later, entry)) {
        left.add(name);
      } else {
        shorter.append(later, copied, key.end());
        copied = entry.extent().end();
        shorter.append(emptied(later.substring(key.end(), copied)));
      }
    }
    return copied == 0
        ? Optional.empty()
        : Optional.of(new Excerpt(shorter.append(later, copied, later.length()).toString(), left));
  }

  private static String emptied(String value) {
    String empty = ": {}";
    int breaks = (int) value.chars().filter(character -> character == '\n').count();
    int lastLine = value.length() - (breaks == 0 ? empty.length() : value.lastIndexOf('\n') + 1);
    return empty + "\n".repeat(breaks) + " ".repeat(Math.max(0, lastLine));
  }

  private boolean isSame(@Nullable Document old, String later, @Nullable Document now) {
    return old != null && now != null && written(text, old).equals(written(later, now));
  }

  private static String written(String text, Document value) {
    Document.Extent key = value.keyExtent();
    return key == null
        ? ""
        : text.substring(key.start(), Math.max(key.end(), value.extent().end()));
  }

  /** Whether the trial of an excerpt says what that of the whole text would. */
  boolean vouchesFor(Trial trial, Excerpt excerpt) {
    return trial.isValid()
        ? standIns(trial.chain()).equals(standIns)
        : trial.remarks(List::of).stream()
            .map(Remark::path)
            .allMatch(
                path ->
                    path != null
                        && path.size() > 1
                        && excerpt.entries().contains(String.valueOf(path.get(1))));
  }
}
