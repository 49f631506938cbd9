package io.rowsmith.workbench.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.rowsmith.error.ConfigFault;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigTransformer;

/**
 * Resolves {@code ${env:NAME}}, {@code ${file:PATH:KEY}} and {@code ${directory:PATH:FILE}} as
 * Kafka's config providers do, and remembers the values so that they can be kept out of the output.
 */
public final class Placeholders {
  private final Map<String, String> environment;

  /** From value to placeholder, the longest values first, since one may hold another. */
  private final Map<String, String> resolved =
      new TreeMap<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  Placeholders(Map<String, String> environment) {
    this.environment = environment;
  }

  public static boolean anyIn(String text) {
    return ConfigTransformer.DEFAULT_PATTERN.matcher(text).find();
  }

  /** The paths of the files that a text's placeholders read. */
  public static Stream<String> filesIn(String text) {
    return ConfigTransformer.DEFAULT_PATTERN
        .matcher(text)
        .results()
        .filter(match -> match.group(3) != null)
        .map(match -> match.group(3) + (match.group(1).equals("file") ? "" : "/" + match.group(4)));
  }

  /** Throws a {@link ConfigFault} if a placeholder has no value on this machine. */
  public String resolve(String text) {
    return resolve(text, true);
  }

  /**
   * As {@link #resolve}, for a password, which no rule ever quotes. Concealing it too would give it
   * away wherever the output has the same word by chance.
   */
  public String resolvePassword(String text) {
    return resolve(text, false);
  }

  private String resolve(String text, boolean remember) {
    return ConfigTransformer.DEFAULT_PATTERN
        .matcher(text)
        .replaceAll(
            match -> {
              String value;
              try {
                value =
                    value(match.group(1), requireNonNullElse(match.group(3), ""), match.group(4));
              } catch (ConfigFault | InvalidPathException missing) {
                throw new ConfigFault(
                    match.group() + " has no value here: " + missing.getMessage());
              }
              if (remember && !value.isBlank()) {
                resolved.put(value.trim(), match.group());
              }
              return Matcher.quoteReplacement(value);
            });
  }

  private String value(String provider, String path, String key) {
    String value =
        switch (provider) {
          case "env" -> environment.get(key);
          case "file" -> UserFiles.parse(Path.of(path), UserFiles::properties).get(key);
          case "directory", "dir" -> UserFiles.parse(Path.of(path, key), text -> text);
          default -> throw new ConfigFault("only the providers env, file and directory are known");
        };
    if (value == null) {
      throw new ConfigFault(
          provider.equals("env")
              ? "the environment variable is not set"
              : "the file has no such key");
    }
    return value;
  }

  /** The text with each value that a placeholder gave turned back into the placeholder. */
  public String conceal(String text) {
    if (resolved.isEmpty()) {
      return text;
    }
    // A short value, such as a number, would otherwise match inside unrelated words.
    String values =
        resolved.keySet().stream()
            .map(
                value ->
                    value.length() < 4
                        ? "(?<!\\w)" + Pattern.quote(value) + "(?!\\w)"
                        : Pattern.quote(value))
            .collect(joining("|"));
    return Pattern.compile(values)
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(requireNonNull(resolved.get(match.group()))));
  }
}
