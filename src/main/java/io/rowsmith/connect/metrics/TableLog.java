package io.rowsmith.connect.metrics;

import static java.util.Objects.requireNonNull;

import io.rowsmith.function.Notice;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.Storage;
import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.TableName;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one transform logs of one topic. Each kind of line is limited in rate, and holds no value.
 */
final class TableLog {
  private static final Logger LOG = LoggerFactory.getLogger("io.rowsmith");
  private static final long WINDOW_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final int MOST_TABLES = 10_000;
  private static final int SCHEMA_LINES_PER_WINDOW = 20;

  private final String transform;
  private final String topic;
  private final LongSupplier nanoTime;
  private final Allowance schemas = new Allowance(SCHEMA_LINES_PER_WINDOW);
  private final Allowance inferences = new Allowance(SCHEMA_LINES_PER_WINDOW);
  private final Allowance rejections = new Allowance(1);
  private final Map<Notice, Allowance> notices = new EnumMap<>(Notice.class);

  private final Set<String> withoutRules = ConcurrentHashMap.newKeySet();
  private final AtomicInteger lastEffects = new AtomicInteger();

  /** So many lines in the minute that starts with the first of them. */
  private final class Allowance {
    private final int lines;
    private long windowStart;
    private int used;

    Allowance(int lines) {
      this.lines = lines;
    }

    synchronized boolean take() {
      long now = nanoTime.getAsLong();
      if (used == 0 || now - windowStart >= WINDOW_NANOS) {
        windowStart = now;
        used = 0;
      }
      boolean granted = used < lines;
      used += granted ? 1 : 0;
      return granted;
    }
  }

  TableLog(String transform, String topic, LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    this.transform = transform;
    this.topic = topic;
    Arrays.stream(Notice.values()).forEach(notice -> notices.put(notice, new Allowance(1)));
  }

  void bound(Plan.Summary plan) {
    Storage row = plan.tableInput().row();
    if (row == null
        || plan.tableInput().isPartial()
        || plan.failure() != null
        || !LOG.isInfoEnabled()) {
      return;
    }
    // Without a schema the plan is bound again for each new key, most often to the same effect.
    int effectsHash = plan.effects().toString().hashCode();
    if ((row.hasSchema() || lastEffects.getAndSet(effectsHash) != effectsHash) && schemas.take()) {
      String effects =
          plan.effects().stream().map(Effect::toString).collect(Collectors.joining("; "));
      String nothing =
          row.hasSchema()
              ? "no column matches, so records pass unchanged"
              : "no column has matched so far";
      LOG.info(
          "{} on topic '{}': {}", transform, topic, effects.isEmpty() ? nothing : oneLine(effects));
    }
  }

  void hasNoRules(TableName table) {
    if (withoutRules.size() < MOST_TABLES && withoutRules.add(table.shortName())) {
      LOG.info(
          "{} has no rules for table '{}' on topic '{}', so its records pass unchanged",
          transform,
          oneLine(table.shortName()),
          topic);
    }
  }

  void unlisted(String column) {
    LOG.warn(
        "{} on topic '{}' drops the column '{}', which is not listed. To deliver it, add it to 'keep'",
        transform,
        topic,
        oneLine(column));
  }

  void inferred(Rule rule, String column, String keys) {
    if (inferences.take()) {
      LOG.info(
          "{} on topic '{}' inferred the columns of '{}', and forgets them when the task stops. To fix them, set keys={}",
          rule.label(),
          topic,
          column,
          oneLine(keys));
    }
  }

  void rejected(Rule rule, long total) {
    if (rejections.take()) {
      LOG.warn(
          "{} on topic '{}' sent a record to '{}', where its headers say why ({} so far)",
          rule.label(),
          topic,
          rule.commonOptions().rejectTopic(),
          total);
    }
  }

  void notice(Notice notice, Rule rule, String column, long total) {
    if (requireNonNull(notices.get(notice)).take()) {
      String what =
          switch (notice) {
            case NULLED -> "replaced a bad value with null";
            case DEFAULTED -> "used its default or null.value";
            case TRUNCATED -> "truncated a value";
            case PYTHON_TIMEOUT -> "stopped a script at its timeout";
          };
      LOG.warn(
          "{} on topic '{}', column '{}': {} ({} so far on this topic)",
          rule.label(),
          topic,
          oneLine(column),
          what,
          total);
    }
  }

  /** Names may come from a JSON document's keys, which must not start a line of their own. */
  private static String oneLine(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
  }
}
