package io.rowsmith.python;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A script that compiles, and what its syntax tree shows.
 *
 * @param columns the columns that it can read, or null if it may read any
 * @param required those of them that it reads on every row, each with the line that does
 * @param repeatable whether the row alone decides its result
 * @param importLines how many lines at the top hold only imports
 */
public record Script(
    String source,
    @Nullable List<String> columns,
    Map<String, Integer> required,
    boolean repeatable,
    int importLines) {

  private static final Pattern LINE = Pattern.compile("line ([1-9]\\d*)");

  /** A worker validates one configuration many times, and a check needs a Python process. */
  private static final Cache<String, Supplier<Script>> CHECKED =
      Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();

  /** Checks the source without running it, and throws a {@link ConfigFault} if it cannot run. */
  public static Script check(String source) {
    if (Script.class.getResource("/com/oracle/graal/python/PythonLanguage.class") == null) {
      throw new ConfigFault(
          "Python is not installed, as is the case with the slim archive. Install the full archive, rowsmith-transforms-<version>.zip, in place of rowsmith-transforms-<version>-slim.zip");
    }
    return CHECKED.get(source.replace("\r\n", "\n").replace('\r', '\n'), Script::verdict).get();
  }

  /** Checks take turns, so that any number of them need one process. */
  private static synchronized Supplier<Script> verdict(String source) {
    Object found;
    try {
      PythonProcess process = SpareProcess.takeOrStart(ScriptBudget.DEFAULT_MEMORY_MB);
      Object answer = process.analyse(source);
      SpareProcess.keep(process);
      found = Results.read(answer);
    } catch (PythonProcess.Unavailable unavailable) {
      throw new ConfigFault(unavailable.describe());
    }
    if (found instanceof String problem) {
      return () -> {
        throw new ConfigFault(lineOf(problem, source), problem);
      };
    }
    Script script = of(source, (Map<?, ?>) requireNonNull(found));
    return () -> script;
  }

  /** The start of the line that a problem names. */
  private static Location lineOf(String problem, String source) {
    Matcher line = LINE.matcher(problem);
    return line.find()
        ? Location.UNKNOWN.atOffset(
            source
                .lines()
                .limit(Long.parseLong(line.group(1)) - 1)
                .mapToInt(text -> text.length() + 1)
                .sum())
        : Location.UNKNOWN;
  }

  private static Script of(String source, Map<?, ?> facts) {
    Map<String, Integer> required = new LinkedHashMap<>();
    ((Map<?, ?>) requireNonNull(facts.get("required")))
        .forEach((column, line) -> required.put((String) column, ((Long) line).intValue()));
    return new Script(
        source,
        facts.get("columns") instanceof List<?> columns
            ? columns.stream().map(String.class::cast).toList()
            : null,
        Collections.unmodifiableMap(required),
        Boolean.TRUE.equals(facts.get("repeatable")),
        ((Long) requireNonNull(facts.get("import_lines"))).intValue());
  }
}
