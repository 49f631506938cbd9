package io.rowsmith.connect.metrics;

import io.rowsmith.plan.TableListener;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Publishes one transform's counts through JMX, with one bean for each topic. */
public final class Metrics implements Observer {
  private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);
  private static final Pattern TASK_CONTEXT = Pattern.compile("\\[(.*)\\|task-(\\d+)] ?");
  private static final AtomicLong INSTANCES = new AtomicLong();
  private static final int MAX_TOPICS = 1_000;
  private static final String OTHER_TOPICS = "(other)";

  private final String transform;
  private final String prefix;
  private final Map<String, TableMetrics> tables = new HashMap<>();
  private final List<ObjectName> registered = new ArrayList<>();

  /** Call it while the worker configures the transform: only its log context names the task. */
  public Metrics(String transform) {
    Matcher task =
        TASK_CONTEXT.matcher(Objects.requireNonNullElse(MDC.get("connector.context"), ""));
    String owner =
        task.matches()
            ? "connector=" + ObjectName.quote(task.group(1)) + ",task=" + task.group(2) + ","
            : "";
    this.transform = transform;
    this.prefix =
        "io.rowsmith:type=Table,"
            + owner
            + "transform="
            + transform
            + ",instance="
            + INSTANCES.incrementAndGet();
  }

  @Override
  public synchronized TableListener listener(String topic) {
    return tables.computeIfAbsent(
        tables.size() < MAX_TOPICS || tables.containsKey(topic) ? topic : OTHER_TOPICS,
        this::register);
  }

  private TableMetrics register(String topic) {
    TableMetrics table = new TableMetrics(new TableLog(transform, topic, System::nanoTime));
    try {
      ObjectName name = new ObjectName(prefix + ",topic=" + ObjectName.quote(topic));
      ManagementFactory.getPlatformMBeanServer().registerMBean(table, name);
      registered.add(name);
    } catch (JMException refused) {
      LOG.warn("{} could not publish its metrics for topic '{}'", transform, topic, refused);
    }
    return table;
  }

  @Override
  public synchronized void close() {
    for (ObjectName name : registered) {
      try {
        ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
      } catch (JMException gone) {
        LOG.debug("{} was already unregistered", name, gone);
      }
    }
    registered.clear();
  }
}
