package io.rowsmith.cli;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.rule.TableGlobs;
import io.rowsmith.workbench.database.DatabaseInput;
import io.rowsmith.workbench.database.Login;
import io.rowsmith.workbench.preview.RecordSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that take a sample straight from a database. */
final class DatabaseOptions {
  static final int DEFAULT_ROWS = 100;

  @Option(
      names = "--jdbc-url",
      paramLabel = "URL",
      description =
          "Read the first "
              + DEFAULT_ROWS
              + " rows of each table of this database, as Debezium's snapshot would.")
  private @Nullable String url;

  @Option(
      names = "--jdbc-user",
      paramLabel = "NAME",
      description = "The database's user. The password comes from " + Login.PASSWORD_VARIABLE + ".")
  private @Nullable String user;

  @Option(
      names = "--tables",
      paramLabel = "GLOB",
      split = ",",
      description = "The tables of the database to read, such as 'public.*,!*_audit'.")
  private List<String> tables = new ArrayList<>();

  @Option(
      names = "--topic-prefix",
      paramLabel = "NAME",
      description = "Debezium's topic.prefix. By default it is the database's name.")
  private @Nullable String prefix;

  /** Null if no database is named. */
  @Nullable RecordSource source(Map<String, String> environment) {
    if (url == null) {
      if (user != null || prefix != null || !tables.isEmpty()) {
        throw new ConfigFault("--jdbc-user, --tables and --topic-prefix need --jdbc-url");
      }
      return null;
    }
    return new RecordSource.FromDatabase(
        new DatabaseInput.DatabaseRequest(
            new Login(url, user, environment.get(Login.PASSWORD_VARIABLE)),
            tables.isEmpty() ? TableGlobs.ALL : TableGlobs.of(tables),
            prefix));
  }
}
