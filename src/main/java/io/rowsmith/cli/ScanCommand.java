package io.rowsmith.cli;

import io.rowsmith.cli.terminal.RecordErrors;
import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.cli.terminal.Terminal.Style;
import io.rowsmith.expression.ColumnPath;
import io.rowsmith.workbench.config.ConfigFile;
import io.rowsmith.workbench.run.Wording;
import io.rowsmith.workbench.scan.ColumnFinding;
import io.rowsmith.workbench.scan.ScanReport;
import io.rowsmith.workbench.scan.ScanReport.PersonalColumn;
import io.rowsmith.workbench.scan.ScanReport.Protection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "scan",
    description = "List the columns that look personal, without showing any value.",
    footer = {
      "  rowsmith scan samples/",
      "  rowsmith scan samples/ --config pipeline.yaml",
      "",
      "Exit status: with --config, 1 if any of them would go out readable."
    })
final class ScanCommand implements Subcommand {
  @Parameters(
      paramLabel = "INPUT",
      description = "Files or folders of records, or - for standard input.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--config",
      paramLabel = "CONFIG",
      description = "List only what this configuration would leave readable.")
  private @Nullable Path config;

  @Mixin private WorkbenchOptions workbench = new WorkbenchOptions();
  @Mixin private InputOptions inputs = new InputOptions();

  @Override
  public int run(Terminal terminal) {
    RecordErrors errors = new RecordErrors(terminal);
    ScanReport report =
        workbench
            .open(terminal)
            .scan(
                config == null ? ConfigFile.NONE : ConfigFile.read(config),
                inputs.sample(files, false, terminal),
                errors);
    if (report.tables() == 0) {
      terminal.error("the input holds no row, so nothing was scanned");
      return Main.FAILED;
    }
    List<PersonalColumn> listed =
        config == null ? report.found() : report.with(Protection.READABLE);
    print(listed, terminal);
    String totals =
        "Scanned %s of %s: %s"
            .formatted(
                Wording.count(report.columns(), "column"),
                Wording.count(report.tables(), "table"),
                Wording.count(report.found().size(), "finding"));
    String fates =
        ", of which %s readable, %s hidden and %s reviewed"
            .formatted(
                listed.size(),
                report.with(Protection.HIDDEN).size(),
                report.with(Protection.REVIEWED).size());
    terminal.report(Style.BOLD, totals + (config == null ? "" : fates) + ".");
    boolean leaks = config != null && !listed.isEmpty();
    if (leaks) {
      terminal.note(
          "hash, encrypt or drop each of these. If one may go out as it is, list it under 'reviewed' in its table's entry of the pipeline file");
    }
    return leaks || errors.any() ? Main.FAILED : Main.SUCCESS;
  }

  private static void print(List<PersonalColumn> columns, Terminal terminal) {
    String layout =
        "  %-"
            + width(columns, ColumnFinding::path)
            + "s  %-"
            + width(columns, finding -> finding.kind().label())
            + "s  %-6s  %s";
    for (int i = 0; i < columns.size(); i++) {
      PersonalColumn column = columns.get(i);
      ColumnFinding finding = column.finding();
      if (i == 0 || !columns.get(i - 1).table().equals(column.table())) {
        terminal.report(Style.CYAN, column.table());
      }
      boolean isElsewhere =
          column.readableIn().stream()
              .anyMatch(place -> !ColumnPath.isWithin(finding.path(), place));
      terminal.report(
          String.format(
                  Locale.ROOT,
                  layout,
                  finding.path(),
                  finding.kind().label(),
                  finding.confidence().name().toLowerCase(Locale.ROOT),
                  finding.reason())
              + (isElsewhere
                  ? " (readable in " + String.join(", ", column.readableIn()) + ")"
                  : ""));
    }
    if (!columns.isEmpty()) {
      terminal.report("");
    }
  }

  private static int width(List<PersonalColumn> columns, Function<ColumnFinding, String> text) {
    return Math.max(
        1,
        columns.stream().mapToInt(column -> text.apply(column.finding()).length()).max().orElse(0));
  }
}
