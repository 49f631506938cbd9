package io.rowsmith.step;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.edit.Projection;
import io.rowsmith.document.Document;
import io.rowsmith.error.Problems;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.Option.Form;
import io.rowsmith.option.Options;
import io.rowsmith.option.Shared;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.MappedColumn;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.step.encryption.Cipher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Builds a new row from a list of mappings, each of which reads the input row. */
public record MapColumnsStep(List<MappedColumn> entries, boolean keepUnmapped) implements Step {

  private static final Option<List<MappedColumn>> MAPPINGS =
      Option.of(
              "mappings",
              Form.JSON,
              "A JSON list of `{\"source\", \"target\", \"type\", \"args\"}`. The types are `"
                  + String.join("`, `", MappingEntry.TRANSFORMS.keySet())
                  + "`, and `args` are the options of the matching transform.")
          .holding("mappings")
          .readWith((value, others) -> entries(value.jsonOrYaml(), others));
  private static final Option<Path> MAPPINGS_FILE =
      Option.file(
          "mappings.file",
          "Instead of `mappings`: a JSON or YAML file that holds the list, on every worker.");
  private static final Option<String> UNMAPPED =
      Option.choice(
          "unmapped",
          List.of("drop", "keep"),
          "What happens to the columns that are not the source of any entry.");

  static final StepType TYPE =
      new StepType(
          MappingEntry.HOLDER,
          "Builds each output row from a list of source-to-target mappings.",
          List.of(
              MAPPINGS,
              MAPPINGS_FILE,
              UNMAPPED,
              Common.SECRET,
              Cipher.KEYSET,
              Cipher.KEYSET_SECRET),
          options ->
              new MapColumnsStep(
                  options.getOrLoad(MAPPINGS, MAPPINGS_FILE), options.is(UNMAPPED, "keep")));

  private static List<MappedColumn> entries(Document list, Options options) {
    Shared shared = options.shared().inFile(options.find(MAPPINGS_FILE));
    Map<String, MappedColumn> entries = new LinkedHashMap<>();
    Problems.forEach(
        list.items(),
        item -> {
          MappedColumn entry = MappingEntry.read(item, options, shared);
          MappedColumn rival = entries.put(entry.target(), entry);
          if (rival != null) {
            throw item.fault(
                origin(rival)
                    + " and "
                    + origin(entry)
                    + " would both be named '"
                    + entry.target()
                    + "'. Give one another target");
          }
        });
    if (entries.isEmpty()) {
      throw list.fault("give at least one mapping");
    }
    return List.copyOf(entries.values());
  }

  private static String origin(MappedColumn entry) {
    return entry.source() == null ? "a computed column" : "'" + entry.source() + "'";
  }

  @Override
  public String kind() {
    return "Map";
  }

  @Override
  public Set<RuleTrait> traits() {
    return keepUnmapped
        ? Set.of(RuleTrait.MAKES_TYPED_VALUES)
        : Set.of(RuleTrait.MAKES_TYPED_VALUES, RuleTrait.DROPS_OTHERS);
  }

  @Override
  public void bind(TableEditor editor) {
    Projection projection = editor.project();
    Set<String> sources =
        entries.stream()
            .map(MappedColumn::source)
            .filter(Objects::nonNull)
            .map(ColumnPath::toString)
            .collect(Collectors.toSet());
    for (MappedColumn entry : entries) {
      if (entry.source() == null) {
        projection.compute(entry.target(), entry.rule());
      } else {
        // A raw column must not pass for the result of an entry that hides its source.
        boolean targetStays =
            keepUnmapped
                && !sources.contains(entry.target())
                && entry.rule().step().hides().isEmpty();
        projection.map(entry.source(), entry.target(), entry.rule(), targetStays);
      }
    }
    projection.finish(keepUnmapped);
  }

  @Override
  public List<ColumnPath> givenNames() {
    return entries.stream()
        .filter(entry -> !entry.target().equals(String.valueOf(entry.source())))
        .map(entry -> ColumnPath.exactly(entry.target()))
        .toList();
  }

  @Override
  public ColumnList hides() {
    List<ColumnPath> hidden = new ArrayList<>();
    List<ColumnPath> shown = new ArrayList<>();
    for (MappedColumn entry : entries) {
      if (entry.source() != null) {
        (entry.rule().step().hides().isEmpty() ? shown : hidden).add(entry.source());
      }
    }
    return ColumnList.of(hidden)
        .and(keepUnmapped ? ColumnList.NONE : ColumnList.of(shown).others());
  }

  @Override
  public void close() {
    entries.forEach(entry -> Step.of(entry.rule()).close());
  }
}
