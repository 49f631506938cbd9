package io.rowsmith.workbench.database;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.config.Plugins;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to reach a database. It is no record, so that nothing prints its password or its URL. */
public final class Login {
  public static final String PASSWORD_VARIABLE = "ROWSMITH_JDBC_PASSWORD";

  private static final Pattern HOLDS_PASSWORD =
      Pattern.compile("(?i)[?&;:(,](password|pwd)\\d?\\s*=|//[^/?;]*:[^/?;]*@|:\\w+/[^/]+@");

  private final String url;
  private final Properties credentials = new Properties();

  public Login(String url, @Nullable String user, @Nullable String password) {
    if (HOLDS_PASSWORD.matcher(url).find()) {
      throw new ConfigFault(
          "--jdbc-url holds a password, which other users of this machine can see. Remove it, and set the variable "
              + PASSWORD_VARIABLE);
    }
    this.url = url;
    if (user != null) {
      credentials.put("user", user);
    }
    if (password != null) {
      credentials.put("password", password);
    }
  }

  Connection connect(Plugins plugins) throws SQLException {
    for (Driver driver : plugins.services(Driver.class)) {
      Connection connection = driver.connect(url, credentials);
      if (connection != null) {
        return connection;
      }
    }
    throw new ConfigFault(
        "no driver takes this --jdbc-url. Write it like jdbc:postgresql://localhost:5432/shop and, for any"
            + " database but PostgreSQL, give its driver's jar with --plugin-path");
  }

  /** What the driver says, without the URL, whose other parameters may be secret too. */
  String describe(SQLException error) {
    String said = String.valueOf(error.getMessage()).replace(url, "--jdbc-url");
    return said.lines().findFirst().orElse("").replaceFirst("\\.$", "");
  }
}
