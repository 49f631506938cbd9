package io.rowsmith.connect.envelope;

import io.rowsmith.plan.Event;
import io.rowsmith.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;

/**
 * Applies a table's rules to the headers that hold its values.
 *
 * @param plan says what the rules hide
 */
public record OutputHeaders(
    KeyHeaders keys, ColumnCopies copies, Plan.Summary plan, boolean noStatements) {
  /** The very same headers if none changes. */
  public Headers rewrite(Headers headers, Event event) {
    if (headers.isEmpty()) {
      return headers;
    }
    List<Header> rewritten = new ArrayList<>(headers.size());
    boolean changed = false;
    for (Header header : headers) {
      List<Header> results =
          KeyHeaders.holdsKey(header)
              ? List.of(keys.rewrite(header, event))
              : copies.inHeader(noStatements ? Statements.removeFrom(header) : header, plan, event);
      changed |= !results.equals(List.of(header));
      rewritten.addAll(results);
    }
    return changed ? new ConnectHeaders(rewritten) : headers;
  }
}
