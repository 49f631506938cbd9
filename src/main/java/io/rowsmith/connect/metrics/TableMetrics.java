package io.rowsmith.connect.metrics;

import io.rowsmith.function.Notice;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.TableListener;
import io.rowsmith.rule.Outcome;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableName;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** The counts behind a {@link TableMXBean}. A record costs one increment. */
final class TableMetrics implements TableListener, TableMXBean {
  private static final int MOST_UNLISTED = 10_000;

  private final AtomicLongArray outcomes = new AtomicLongArray(Outcome.values().length);
  private final AtomicLongArray notices = new AtomicLongArray(Notice.values().length);
  private final Set<String> unlisted = ConcurrentHashMap.newKeySet();
  private final TableLog log;

  TableMetrics(TableLog log) {
    this.log = log;
  }

  @Override
  public void bound(Plan plan) {
    log.bound(plan.summary());
  }

  @Override
  public void hasNoRules(TableName table) {
    log.hasNoRules(table);
  }

  @Override
  public void outcome(Outcome outcome, @Nullable Rule rule) {
    outcomes.incrementAndGet(outcome.ordinal());
    if (outcome == Outcome.REJECTED && rule != null) {
      log.rejected(rule, getRecordsRejected());
    }
  }

  @Override
  public void notice(Notice notice, Rule rule, String column) {
    notices.incrementAndGet(notice.ordinal());
    log.notice(notice, rule, column, count(notice));
  }

  @Override
  public void inferred(Rule rule, String column, String keys) {
    log.inferred(rule, column, keys);
  }

  @Override
  public void unlisted(Rule rule, String column) {
    if (unlisted.size() < MOST_UNLISTED && unlisted.add(column)) {
      log.unlisted(column);
    }
  }

  private long count(Outcome outcome) {
    return outcomes.get(outcome.ordinal());
  }

  private long count(Notice notice) {
    return notices.get(notice.ordinal());
  }

  @Override
  public long getRecordsSeen() {
    return Arrays.stream(Outcome.values()).mapToLong(this::count).sum();
  }

  @Override
  public long getRecordsKept() {
    return count(Outcome.KEPT);
  }

  @Override
  public long getRecordsFiltered() {
    return count(Outcome.DROPPED);
  }

  @Override
  public long getRecordsTurnedIntoDeletes() {
    return count(Outcome.TURNED_INTO_DELETE);
  }

  @Override
  public long getRecordsRejected() {
    return count(Outcome.REJECTED);
  }

  @Override
  public long getRecordsFailed() {
    return count(Outcome.FAILED);
  }

  @Override
  public long getValuesNulled() {
    return count(Notice.NULLED);
  }

  @Override
  public long getValuesDefaulted() {
    return count(Notice.DEFAULTED);
  }

  @Override
  public long getValuesTruncated() {
    return count(Notice.TRUNCATED);
  }

  @Override
  public long getPythonTimeouts() {
    return count(Notice.PYTHON_TIMEOUT);
  }

  @Override
  public long getUnlistedColumnsDropped() {
    return unlisted.size();
  }
}
