package io.rowsmith.workbench.check;

import io.rowsmith.rule.Effect;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.config.Configuration;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.Placeholders;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.DryBinding;
import io.rowsmith.workbench.run.RunningTransform;
import io.rowsmith.workbench.run.WrittenRule;
import java.util.List;

/** Hazards in the connector's own properties. */
final class ConnectorHazards {

  private static final String MARKER = "unavailable.value.placeholder";

  private final Chain chain;
  private final Configuration configuration;
  private final Findings findings;

  ConnectorHazards(Chain chain, Findings findings) {
    this.findings = findings;
    this.chain = chain;
    this.configuration = chain.configuration();
  }

  void find() {
    if (configuration.isPipelineFile()) {
      findings.note(
          "pipeline-only",
          "A pipeline file does not show the connector's settings. Check the connector's configuration too"
              + (dropsRecords() ? ", and on a source set heartbeat.interval.ms" : ""));
      return;
    }
    heartbeats();
    errorHandling();
    chain.transforms().forEach(this::transform);
    for (String property : List.of("key.converter", "value.converter", "header.converter")) {
      if (configuration.get(property).matches("Json(Converter)?")) {
        findings.warn(
            "short-converter-name",
            "A worker with Rowsmith has two classes of that short name, and finds neither. Set "
                + property
                + "=org.apache.kafka.connect.json.JsonConverter");
      }
    }
    for (String alias : configuration.unlistedAliases()) {
      findings.warn(
          "unlisted-transform",
          "transforms."
              + alias
              + " has options, but 'transforms' does not list it, so it never runs. List it, or remove them");
    }
    if (configuration.file().form() == ConfigFile.ConfigForm.PROPERTIES
        && configuration.withPrefix("transforms.").values().stream()
            .anyMatch(ConnectorHazards::isBeyondAscii)
        && configuration
            .file()
            .text()
            .lines()
            .anyMatch(line -> !line.stripLeading().startsWith("#") && isBeyondAscii(line))) {
      findings.warn(
          "properties-charset",
          "A standalone worker reads a properties file as ISO-8859-1, and would garble the characters beyond ASCII here. Write them as \\uXXXX escapes, or use JSON");
    }
  }

  private static boolean isBeyondAscii(String text) {
    return text.chars().anyMatch(character -> character > 127);
  }

  private boolean dropsRecords() {
    return chain.rules().stream().anyMatch(rule -> rule.rule().is(RuleTrait.FILTERS))
        || configuration.transforms().stream()
            .anyMatch(config -> config.simpleName().equals("Filter"))
        || DryBinding.ofOtherTables(chain).stream()
            .flatMap(step -> step.effects().stream())
            .anyMatch(effect -> effect.action() == Effect.Action.FILTER);
  }

  private void heartbeats() {
    String connector = configuration.get("connector.class");
    if (configuration.isSink()
        || !dropsRecords()
        || !configuration.get("heartbeat.interval.ms").matches("0*|-.*")) {
      return;
    }
    String harm =
        "A filter drops records, and a dropped record commits no offset. While all changes are dropped, the connector's position stands still and the database keeps its log. ";
    boolean isDebezium = connector.startsWith("io.debezium.") || !connector.contains(".");
    findings.add(
        "no-heartbeats",
        isDebezium,
        harm
            + (isDebezium
                ? "Turn on heartbeats with heartbeat.interval.ms, such as 10000"
                : "Turn on the connector's heartbeats, if it has any"));
  }

  private void errorHandling() {
    boolean toleratesAll = configuration.get("errors.tolerance").equalsIgnoreCase("all");
    boolean hasQueue = !configuration.get("errors.deadletterqueue.topic.name").isEmpty();
    if (toleratesAll && !configuration.isSink()) {
      findings.warn(
          "errors-tolerance",
          "errors.tolerance=all on a source loses every record that fails, since a source has no dead letter queue. Remove it, and use on.error=reject with reject.topic");
    } else if (toleratesAll && !hasQueue) {
      findings.warn(
          "errors-tolerance",
          "errors.tolerance=all without a dead letter queue loses every record that fails. Set errors.deadletterqueue.topic.name");
    }
    List<Rule> hiding =
        chain.rules().stream()
            .map(WrittenRule::rule)
            .filter(rule -> !rule.step().hides().isEmpty())
            .toList();
    boolean hides = hiding.stream().anyMatch(rule -> !rule.is(RuleTrait.MAY_ONLY_ADD));
    if (!hiding.isEmpty()
        && configuration.get("errors.log.include.messages").equalsIgnoreCase("true")) {
      String harm =
          "errors.log.include.messages=true logs failed records with the values that the rules hide. Remove it";
      findings.add(
          "raw-data",
          hides,
          harm + (hides ? "" : " if an expression overwrites a column of the source"));
    }
    if (hides && hasQueue) {
      findings.note(
          "raw-data",
          "The dead letter queue holds records with the values that the rules hide. Guard it like the source");
    }
  }

  private void transform(RunningTransform transform) {
    TransformConfig config = transform.config();
    String prefix = "transforms." + config.alias() + ".";
    if (transform.absence() != null) {
      findings.note(
          "not-checked", config.title() + " was not fully checked: " + transform.absence());
    }
    if (config.type() == null) {
      return;
    }
    for (Credential credential : Credential.values()) {
      String name = prefix + config.spelling(credential.option());
      String given = config.written(credential);
      if (given != null
          && !name.endsWith("secret")
          && configuration.get("connector.class").matches("io\\.debezium\\..*|[^.]*")) {
        findings.warn(
            "logged-keyset",
            "Debezium writes %s to the worker's log, even if it comes from a config provider. Name it %s, which Debezium masks"
                .formatted(name, prefix + credential.maskedOption()));
      }
      if (given != null
          && given.equals(configuration.file().properties().get(name))
          && !Placeholders.anyIn(given)) {
        findings.warn(
            "plain-secret",
            name
                + " stands in the file, and the worker's REST API shows it. Use a config provider, such as "
                + (credential == Credential.SECRET ? "${env:HASH_SECRET}" : "${env:KEYSET}"));
      }
    }
    String marker = configuration.get(MARKER);
    if (!marker.isEmpty()
        && !marker.equals(
            config.options().getOrDefault(MARKER, "__debezium_unavailable_value").trim())) {
      findings.warn(
          "placeholder",
          "The connector has its own %s, which %s would take for data. Set %s to the same"
              .formatted(MARKER, config.title(), prefix + MARKER));
    }
    TransformConfig predicate = config.predicate();
    if (predicate != null
        && predicate.simpleName().equals("RecordIsTombstone")
        && config.negate()
        && !transform.rules().stream()
            .map(WrittenRule::rule)
            .allMatch(rule -> rule.is(RuleTrait.FILTERS) || rule.is(RuleTrait.ONLY_CHECKS))) {
      findings.warn(
          "tombstones-skipped",
          config.title()
              + " skips tombstones, so if it changes a key column their keys stay raw and delete nothing. Remove its predicate");
    }
  }
}
