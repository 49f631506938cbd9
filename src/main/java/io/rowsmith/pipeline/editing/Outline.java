package io.rowsmith.pipeline.editing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Common;
import io.rowsmith.option.OptionValue;
import io.rowsmith.pipeline.PipelineKey;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.rule.TableIndex;
import io.rowsmith.rule.TableName;
import io.rowsmith.step.MappingEntry;
import io.rowsmith.text.Wildcards;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entries and rules of a pipeline's text. It reads past whatever has the wrong shape. */
public final class Outline {
  public static final String TABLES = "tables";
  public static final String COLUMNS = "columns";
  public static final String SOURCE = "source";
  static final String STEPS = "steps";
  public static final String MAPPINGS = "mappings";
  public static final String TYPE = "type";

  /** Stands for a text that does not parse. */
  public static final Outline EMPTY = new Outline(Document.json("{}"));

  private final Document root;
  private final Map<String, TableGlobs> globs = new LinkedHashMap<>();
  private final Map<String, List<RuleSite>> sites = new HashMap<>();
  private final List<String> names;
  private final TableIndex index;

  public Outline(Document root) {
    this.root = root;
    for (String name : entries(root.member(TABLES)).keySet()) {
      try {
        globs.put(name, Common.tables(OptionValue.of(name)));
      } catch (ConfigFault invalid) {
        globs.put(name, TableGlobs.of(List.of("!*")));
      }
    }
    this.names = List.copyOf(globs.keySet());
    this.index = new TableIndex(List.copyOf(globs.values()));
  }

  public Document root() {
    return root;
  }

  public List<String> entryNames() {
    return names;
  }

  /** The entries that apply to a table, or to the entry that stands in for one without a sample. */
  public List<String> entriesFor(TableName table) {
    return IntStream.concat(
            index.candidates(table).stream().mapToInt(Integer::intValue),
            IntStream.of(names.indexOf(table.topic())).filter(own -> own >= 0))
        .distinct()
        .sorted()
        .mapToObj(names::get)
        .filter(name -> name.equals(table.topic()) || globsOf(name).matches(table))
        .toList();
  }

  /** The entries that match a table or nearly do, with some others. */
  public List<String> entriesNear(TableName table) {
    return index.candidates(table).stream().map(names::get).toList();
  }

  private TableGlobs globsOf(String entry) {
    return requireNonNull(globs.get(entry));
  }

  public boolean lists(TableName table) {
    return entriesFor(table).stream().anyMatch(name -> globsOf(name).lists(table));
  }

  /**
   * The name of the table's own entry, which may not exist yet. A rule there changes none of the
   * known tables but this one, as it would under a bare name that two schemas have.
   */
  public String entryFor(String topic, List<TableName> known) {
    TableName table =
        known.stream()
            .filter(one -> one.topic().equals(topic))
            .findFirst()
            .orElse(TableName.of(topic));
    List<TableName> others =
        known.stream().filter(other -> Collections.disjoint(other.names(), table.names())).toList();
    return Stream.concat(
            entriesFor(table).stream()
                .filter(name -> name.equals(topic) || !name.matches("(?s).*[*?,!].*")),
            Stream.of(table.entryName()))
        .filter(
            name ->
                name.equals(topic)
                    || others.stream().noneMatch(other -> other.matches(Wildcards.glob(name))))
        .findFirst()
        .orElse(topic);
  }

  /**
   * The rules of every entry for a table, and the settings that none replaces, in running order.
   */
  public List<RuleSite> sitesFor(TableName table) {
    List<RuleSite> all = new ArrayList<>();
    entriesFor(table).forEach(entry -> all.addAll(sitesOf(entry)));
    all.addAll(settings());
    List<RuleSite> single = all.stream().filter(site -> PipelineKey.isSingle(site.key())).toList();
    all.removeIf(
        site ->
            single.stream()
                .anyMatch(
                    other ->
                        other.key().equals(site.key())
                            && closeness(other, table) > closeness(site, table)));
    List<String> order = PipelineKey.ALL.stream().map(PipelineKey::key).toList();
    all.sort(
        Comparator.comparing(site -> order.indexOf(site.parent() == null ? site.key() : STEPS)));
    return all;
  }

  private int closeness(RuleSite site, TableName table) {
    return site.path().size() == 1 ? -1 : PipelineKey.closeness(globsOf(site.entry()), table);
  }

  private List<RuleSite> settings() {
    return PipelineKey.ALL.stream()
        .filter(PipelineKey::mayStandAtTheTop)
        .flatMap(
            key -> Stream.ofNullable(root.member(key.key())).map(value -> site(value, key, null)))
        .toList();
  }

  private List<RuleSite> sitesOf(String entry) {
    return sites.computeIfAbsent(entry, this::read);
  }

  private List<RuleSite> read(String entry) {
    List<RuleSite> found = new ArrayList<>();
    Map<String, Document> keys = entries(root.find(List.of(TABLES, entry)));
    for (PipelineKey key : PipelineKey.ALL) {
      Document value = keys.get(key.key());
      if (key.isOfColumn()) {
        for (Document item : items(keys.get(COLUMNS))) {
          Document rule = item.member(key.key());
          if (rule != null) {
            found.add(site(rule, key, sourcesOf(item).stream().findFirst().orElse(null)));
          }
        }
      } else if (key.key().equals(STEPS)) {
        items(value).forEach(step -> addStep(step, found));
      } else if (key.notation().equals("expressions")) {
        entries(value).forEach((name, rule) -> found.add(site(rule, key, name)));
      } else if (value != null && !value.isNull()) {
        found.add(site(value, key, null));
      }
    }
    return found;
  }

  /** The names that an item of {@code columns} gives its column. */
  public static List<String> sourcesOf(@Nullable Document item) {
    Document source = item == null ? null : item.member(SOURCE);
    return (source != null && source.isList() ? source.items().stream() : Stream.ofNullable(source))
        .filter(name -> !name.isNull() && !name.isList() && !name.isObject())
        .map(Document::text)
        .toList();
  }

  private static void addStep(Document step, List<RuleSite> found) {
    String type = requireNonNullElse(text(step, TYPE), "").replaceFirst(".*\\.", "");
    found.add(site(step, STEPS, type, null, null));
    for (Document mapping : items(step.member(MAPPINGS))) {
      String kind = requireNonNullElse(text(mapping, TYPE), MappingEntry.ONE_TO_ONE);
      String transform = MappingEntry.TRANSFORMS.getOrDefault(kind.toLowerCase(Locale.ROOT), "");
      found.add(site(mapping, RuleSite.MAPPING, transform, text(mapping, SOURCE), step.path()));
    }
  }

  private static RuleSite site(Document value, PipelineKey key, @Nullable String column) {
    return site(value, key.key(), key.transform(), column, null);
  }

  private static RuleSite site(
      Document value, String key, String type, @Nullable String column, @Nullable String parent) {
    List<Object> path = value.steps();
    String entry = path.size() > 1 ? (String) path.get(1) : "";
    return new RuleSite(
        value.path(), path, entry, key, type, column, value.spelled(), value.line(), parent);
  }

  /** The innermost value that holds a location. */
  public Document valueAt(Location location) {
    Document node = root;
    for (Document inner = root; inner != null; ) {
      node = inner;
      inner =
          node.members().stream()
              .filter(member -> holds(member.path(), location.path()))
              .findFirst()
              .orElse(null);
    }
    return node;
  }

  private static boolean holds(String outer, String path) {
    return path.startsWith(outer)
        && (path.length() == outer.length() || ".[".indexOf(path.charAt(outer.length())) >= 0);
  }

  /** The rule that a value is a part of or, in an item of {@code columns}, stands beside. */
  public Optional<RuleSite> siteOf(Document value) {
    List<Object> path = value.steps();
    if (path.size() < 3 || !path.get(0).equals(TABLES) || !(path.get(1) instanceof String entry)) {
      return settings().stream().filter(site -> holds(site.id(), value.path())).findFirst();
    }
    return sitesOf(entry).stream()
        .filter(site -> holds(site.id(), value.path()))
        .reduce((outer, inner) -> inner)
        .or(
            () ->
                sitesOf(entry).stream()
                    .filter(site -> path.size() > 3 && site.path().size() > 3)
                    .filter(site -> site.path().subList(0, 4).equals(path.subList(0, 4)))
                    .findFirst());
  }

  public static Map<String, Document> entries(@Nullable Document object) {
    return object != null && object.isObject() ? object.entries() : Map.of();
  }

  static List<Document> items(@Nullable Document list) {
    return list != null && list.isList() ? list.items() : List.of();
  }

  static @Nullable String text(Document object, Object key) {
    Document value = object.member(key);
    return value == null || value.isList() || value.isObject() ? null : value.textOrNull();
  }

  /** A column as an effect would give it, or null if the text names no single column. */
  public static @Nullable String pathOf(@Nullable String column) {
    ColumnPath single = listOf(column).single();
    return single == null ? null : single.toString();
  }

  public static ColumnList listOf(@Nullable String column) {
    try {
      return column == null ? ColumnList.NONE : ColumnList.parse(OptionValue.oneItem(column));
    } catch (ConfigFault invalid) {
      return ColumnList.NONE;
    }
  }
}
