package io.rowsmith.document;

import static java.util.Objects.requireNonNull;

import io.rowsmith.document.Document.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the text of a document after one change, in the style of what stands around the place. */
final class Splicer {
  private final String text;
  private final SourceLines lines;
  private final Spelling spelling;

  /**
   * @param text ends in a line break
   * @param blocks whether YAML text of several lines may be written as a block
   */
  Splicer(String text, boolean blocks) {
    this.text = text;
    this.lines = new SourceLines(text);
    this.spelling = new Spelling(Document.isJson(text), blocks, lines.indentStep());
  }

  /** Only the piece is given the file's line breaks, so that mixed ones elsewhere stay. */
  private String splice(int start, int end, String piece) {
    return text.substring(0, start) + lines.withBreaks(piece) + text.substring(end);
  }

  private boolean isFlow(Document collection) {
    return (collection.isList() || collection.isObject())
        && "[{".indexOf(text.charAt(collection.start)) >= 0;
  }

  /** Where a member starts: at its key, its dash or else its value. */
  private int start(Document member) {
    Document parent = requireNonNull(member.parent);
    if (member.keyStart >= 0 || isFlow(parent)) {
      return member.keyStart >= 0 ? member.keyStart : member.start;
    }
    int index = (Integer) member.step;
    return lines.nextToken(index == 0 ? parent.start : end(parent.items().get(index - 1)));
  }

  /** Without the line breaks that a block of text takes in. */
  private int end(Document node) {
    int end = node.end;
    while (end > node.start && " \t\r\n".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return end;
  }

  String replace(Document node, @Nullable Object value) {
    Document parent = node.parent;
    int end = end(node);
    if (spelling.json() || (parent != null && isFlow(parent))) {
      String space = node.start == end && text.charAt(end - 1) == ':' ? " " : "";
      return splice(node.start, end, space + flow(value, node.start));
    }
    if (parent == null) {
      String whole = spelling.block(value, lines.column(node.start), true);
      // A text that starts with a bracket would be read as JSON, which has no comments.
      boolean looksLikeJson = Document.isJson(text.substring(0, node.start) + whole);
      return splice(node.start, end, (looksLikeJson ? "--- " : "") + whole);
    }
    int marker = (node.keyStart >= 0 ? lines.nextToken(node.keyEnd) : start(node)) + 1;
    String rest =
        isFlow(node) && !node.members().isEmpty()
            ? " " + spelling.flow(value)
            : spelling.afterMarker(value, lines.column(start(node)), parent.isList(), true);
    String gap = text.substring(marker, Math.max(marker, node.start));
    int firstBreak = rest.indexOf('\n');
    if (firstBreak < 0 && !gap.contains("\n")) {
      return splice(marker, end, (gap.isEmpty() ? " " : gap) + rest.substring(1));
    }
    // The comments after the marker and after the old value stay, on the value's first line.
    int head = firstBreak < 0 ? rest.length() : firstBreak;
    return text.substring(0, marker)
        + rest.substring(0, head)
        + gap.stripTrailing()
        + text.substring(end, lines.end(end))
        + lines.withBreaks(rest.substring(head))
        + text.substring(lines.end(end));
  }

  /** A long value spreads over lines in JSON that does so elsewhere. */
  private String flow(@Nullable Object value, int at) {
    return spelling.json() && lines.isIndented()
        ? spelling.spread(value, lines.indentOf(at))
        : spelling.flow(value);
  }

  /** Puts the members of an object or a list before an index. */
  String insert(Document collection, int index, Object added) {
    List<Document> members = collection.members();
    if (members.isEmpty()) {
      return text.substring(collection.start, collection.end).contains("#")
          ? splice(collection.start + 1, collection.start + 1, joined(added, ", ", -1))
          : replace(collection, added);
    }
    Document neighbour = members.get(Math.max(0, index - 1));
    int start = start(neighbour);
    if (!isFlow(collection)) {
      int column = lines.column(start);
      boolean compact = isFlow(neighbour) || !neighbour.isObject();
      String piece = spelling.block(added, column, compact);
      String newLine = "\n" + " ".repeat(column);
      int at = index == 0 ? commentsAbove(neighbour) : lines.end(end(neighbour));
      return splice(at, at, index == 0 ? piece + newLine : newLine + piece);
    }
    boolean ownLine = lines.startsLine(start);
    String separator = ownLine ? ",\n" + lines.indentOf(start) : ", ";
    String piece = joined(added, separator, ownLine ? start : -1);
    if (index < members.size()) {
      int at = start(members.get(index));
      return splice(at, at, piece + separator);
    }
    int end = end(neighbour);
    boolean hasComma = text.charAt(lines.nextToken(end)) == ',';
    int after = hasComma ? lines.nextToken(end) + 1 : end;
    if (!ownLine || !lines.endsLine(after)) {
      return splice(end, end, separator + piece);
    }
    return text.substring(0, end)
        + (hasComma ? "" : ",")
        + text.substring(end, lines.end(after))
        + lines.withBreaks(separator.substring(1) + piece + (hasComma ? "," : ""))
        + text.substring(lines.end(after));
  }

  /** The position is that of a neighbour on a line of its own, or negative. */
  private String joined(Object added, String separator, int position) {
    return String.join(
        separator,
        spelling.members(
            added, value -> position < 0 ? spelling.flow(value) : flow(value, position)));
  }

  String delete(Document collection, int index) {
    List<Document> members = collection.members();
    int start = start(members.get(index));
    int end = end(members.get(index));
    if (!isFlow(collection)) {
      if (members.size() == 1) {
        return replace(collection, collection.isList() ? List.of() : Map.of());
      }
      return lines.startsLine(start)
          ? splice(lines.start(start), lines.next(end), "")
          : splice(start, lines.nextText(lines.end(end)), "");
    }
    int next = lines.nextToken(end);
    boolean hasComma = text.charAt(next) == ',';
    if (members.size() == 1
        && !(text.substring(collection.start, start) + text.substring(end, collection.end))
            .contains("#")) {
      return splice(collection.start + 1, collection.end - 1, "");
    }
    int after = hasComma ? next + 1 : end;
    int comma = hasComma || index == 0 ? -1 : lines.nextToken(end(members.get(index - 1)));
    if (lines.startsLine(start) && lines.endsLine(after)) {
      String rest = splice(lines.start(start), lines.next(after), "");
      return comma < 0 ? rest : rest.substring(0, comma) + rest.substring(comma + 1);
    }
    if (comma < 0) {
      return splice(start, lines.endsLine(after) ? after : lines.nextText(after), "");
    }
    String gap = text.substring(comma + 1, start);
    return text.substring(0, comma) + (gap.contains("\n") ? gap : "") + text.substring(end);
  }

  /** The members change places, and what lies between them stays where it is. */
  String move(Document collection, int from, int to) {
    List<Document> members = collection.members();
    boolean flow = isFlow(collection);
    boolean withComments = !flow && lines.startsLine(start(members.get(0)));
    List<Extent> places = new ArrayList<>();
    for (Document member : members) {
      places.add(
          new Extent(
              withComments ? commentsAbove(member) : start(member),
              flow ? end(member) : lines.end(end(member))));
    }
    List<Extent> order = new ArrayList<>(places);
    order.add(to, order.remove(from));
    StringBuilder moved = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < places.size(); i++) {
      moved.append(text, copied, places.get(i).start());
      moved.append(text, order.get(i).start(), order.get(i).end());
      copied = places.get(i).end();
    }
    return moved.append(text, copied, text.length()).toString();
  }

  /** Where a block's member starts, with the comments that stand right above it, in its column. */
  private int commentsAbove(Document member) {
    int start = start(member);
    while (lines.startsLine(start) && lines.start(start) > 0) {
      int above = lines.nextText(lines.start(lines.start(start) - 1));
      if (above >= start
          || text.charAt(above) != '#'
          || lines.column(above) != lines.column(start)) {
        break;
      }
      start = above;
    }
    return start;
  }

  String rename(Document entry, String key) {
    return splice(entry.keyStart, entry.keyEnd, spelling.flow(key));
  }
}
