package io.rowsmith.workbench.scan;

import io.rowsmith.expression.ColumnPath;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.TableName;
import io.rowsmith.workbench.explain.ColumnExposure;
import io.rowsmith.workbench.explain.Survey;
import io.rowsmith.workbench.run.Chain;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The personal data of a sample, and what a configuration does with it.
 *
 * @param tables how many were scanned
 * @param columns how many they have together
 */
public record ScanReport(int tables, int columns, List<PersonalColumn> found) {
  /** How a column fares under the configuration. */
  public enum Protection {
    READABLE,
    /** It is readable, and the pipeline file says that it may be. */
    REVIEWED,
    HIDDEN
  }

  /**
   * One finding in one table.
   *
   * @param readableIn the paths in the output that show it, and {@link #KEY} if the key does
   */
  public record PersonalColumn(
      String table, ColumnFinding finding, Protection protection, List<String> readableIn) {
    public static final String KEY = "the key";
  }

  /** The survey must have seen what the chain made of the scanned records. */
  public static ScanReport of(SampleScan scan, Chain chain, Survey survey) {
    List<PersonalColumn> found = new ArrayList<>();
    scan.tables()
        .forEach(
            (name, table) -> {
              List<String> columns = table.columns().stream().map(ColumnOutline::name).toList();
              List<ColumnExposure> exposures =
                  scan.topics(name).stream()
                      .map(topic -> survey.exposure(chain, topic, columns))
                      .toList();
              List<ColumnList> reviewed =
                  chain.reviewed(new TableName(scan.topics(name).iterator().next(), List.of(name)));
              table
                  .findings()
                  .forEach(finding -> found.add(judge(name, finding, exposures, reviewed)));
            });
    int columns = scan.tables().values().stream().mapToInt(table -> table.columns().size()).sum();
    return new ScanReport(scan.tables().size(), columns, found);
  }

  private static PersonalColumn judge(
      String table,
      ColumnFinding finding,
      List<ColumnExposure> exposures,
      List<ColumnList> reviewed) {
    List<String> places =
        exposures.stream()
            .flatMap(exposure -> exposure.readableIn(finding.path()).stream())
            .distinct()
            .toList();
    if (places.isEmpty()
        && exposures.stream().anyMatch(exposure -> exposure.staysInKey(finding.column()))) {
      places = List.of(PersonalColumn.KEY);
    }
    boolean isReviewed = reviewed.stream().anyMatch(list -> covers(list, finding.path()));
    return new PersonalColumn(
        table,
        finding,
        places.isEmpty()
            ? Protection.HIDDEN
            : isReviewed ? Protection.REVIEWED : Protection.READABLE,
        places);
  }

  /** A column that is reviewed covers all of its parts. */
  private static boolean covers(ColumnList list, String path) {
    return IntStream.rangeClosed(1, path.length())
        .mapToObj(end -> path.substring(0, end))
        .anyMatch(start -> ColumnPath.isWithin(path, start) && list.selectsWhole(start));
  }

  public List<PersonalColumn> with(Protection protection) {
    return found.stream().filter(column -> column.protection() == protection).toList();
  }
}
