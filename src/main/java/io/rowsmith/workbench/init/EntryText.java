package io.rowsmith.workbench.init;

import static io.rowsmith.document.DocumentWriter.yamlScalar;

import io.rowsmith.type.Kind;
import io.rowsmith.type.Type;
import io.rowsmith.workbench.scan.ColumnFinding.Proposal;
import io.rowsmith.workbench.scan.ColumnOutline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one entry of {@code tables}. What it only suggests is in comments, ready to be used. */
final class EntryText {
  private static final int WIDTH = 120;
  private static final int MOST_MEMBERS = 30;

  private final DraftTable table;
  private final List<String> lines = new ArrayList<>();

  private EntryText(DraftTable table) {
    this.table = table;
  }

  static List<String> of(String globs, DraftTable table) {
    EntryText entry = new EntryText(table);
    entry.lines.add("  " + yamlScalar(globs) + ":");
    entry.keep();
    entry.columns();
    entry.steps();
    return entry.lines;
  }

  /** A hidden column is left out, so that it stays out if its rule is deleted. */
  private void keep() {
    StringBuilder line = new StringBuilder();
    String start = "    keep: [";
    for (String column : table.columnNames()) {
      if (table.wholeRule(column) == null && table.isAlwaysThere(column)) {
        String item = yamlScalar(NameText.name(column));
        if (!line.isEmpty() && start.length() + line.length() + item.length() + 3 > WIDTH) {
          lines.add(start + line + ",");
          start = " ".repeat(start.length());
          line.setLength(0);
        }
        line.append(line.isEmpty() ? "" : ", ").append(item);
      }
    }
    if (!line.isEmpty()) {
      lines.add(start + line + "]");
    }
  }

  private void columns() {
    List<String> items = new ArrayList<>();
    for (ColumnOutline column : table.columns()) {
      if (!table.isAlwaysThere(column.name())) {
        items.add(
            "# "
                + yamlScalar(NameText.name(column.name()))
                + " is left out, since only some of the table's schemas have it");
        table.rules(column.name()).forEach(rule -> items.add("# " + rule(rule)));
        continue;
      }
      boolean isNested = table.wholeRule(column.name()) == null && hasMembers(column);
      if (isNested) {
        tree(column, NameText.name(column.name()), "", items);
      }
      table.rules(column.name()).forEach(rule -> items.add(rule(rule)));
      if (isNested && !column.isMixed()) {
        flatten(column, items);
      }
    }
    if (!items.isEmpty()) {
      boolean isSuggested = items.stream().allMatch(item -> item.startsWith("#"));
      lines.add(isSuggested ? "    # columns:" : "    columns:");
      items.forEach(item -> lines.add("      " + item));
    }
  }

  private static String rule(ProposedRule rule) {
    return "- {source: %s, %s: true}  # %s"
        .formatted(
            yamlScalar(rule.path()),
            rule.action() == Proposal.HASH ? "hash" : "drop",
            rule.reason());
  }

  /** The parts of a logical type, such as a point, cannot be named on their own. */
  private static boolean hasMembers(ColumnOutline part) {
    ColumnOutline items = part.items();
    return part.members().stream().noneMatch(member -> member.name().equals("wkb"))
        && (!part.members().isEmpty() || (items != null && hasMembers(items)));
  }

  private static void tree(ColumnOutline part, String path, String indent, List<String> out) {
    ColumnOutline items = part.items();
    if (items != null && !part.isObject()) {
      tree(items, path + "[*]", indent, out);
      return;
    }
    boolean hasMore = part.hasOtherKeys() || part.members().size() > MOST_MEMBERS;
    out.add(
        "# "
            + indent
            + yamlScalar(path)
            + (part.isObject()
                ? hasMore ? " (with more keys than these)" : ""
                : ": " + type(part)));
    for (ColumnOutline member : shown(part)) {
      tree(member, path + "." + NameText.name(member.name()), indent + "  ", out);
    }
  }

  private static List<ColumnOutline> shown(ColumnOutline part) {
    return part.members().subList(0, Math.min(MOST_MEMBERS, part.members().size()));
  }

  private static String type(ColumnOutline part) {
    Type type = part.declared().kind() == Kind.ANY ? part.scalar() : part.declared();
    if (part.isObject() || part.items() != null || type.kind() == Kind.ANY) {
      return "json";
    }
    return type.kind() == Kind.NULL ? "string" : type.toString();
  }

  private void flatten(ColumnOutline column, List<String> items) {
    String path = NameText.name(column.name());
    List<String> keys = keys(column, path, "").toList();
    if (!keys.isEmpty()) {
      // A struct's schema already fixes its keys.
      String fixed =
          column.declared().kind() == Kind.STRUCT
              ? ""
              : "keys: {" + String.join(", ", keys) + "}, ";
      items.add("# - {source: " + yamlScalar(path) + ", flatten: {" + fixed + "delimiter: _}}");
    }
  }

  private Stream<String> keys(ColumnOutline object, String column, String parent) {
    return shown(object).stream()
        .flatMap(
            member -> {
              String key = parent + NameText.name(member.name());
              Proposal action = actionOn(column + "." + key);
              if (action == Proposal.DROP) {
                return Stream.empty();
              }
              if (member.isObject() && !member.hasOtherKeys() && !member.isMixed()) {
                return keys(member, column, key + ".");
              }
              String type = action == Proposal.HASH ? "string" : type(member);
              return Stream.of(yamlScalar(key) + ": " + yamlScalar(type));
            });
  }

  private @Nullable Proposal actionOn(String path) {
    return table.columnNames().stream()
        .flatMap(column -> table.rules(column).stream())
        .filter(rule -> rule.path().equals(path))
        .map(ProposedRule::action)
        .findFirst()
        .orElse(null);
  }

  private void steps() {
    List<String> steps =
        table.columnNames().stream()
            .flatMap(column -> Stream.ofNullable(table.dateStep(column)))
            .toList();
    if (!steps.isEmpty()) {
      lines.add("    # steps:");
      steps.forEach(step -> lines.add("      # " + step));
    }
  }
}
