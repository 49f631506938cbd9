package io.rowsmith.workbench.suite;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.option.OptionValue;
import io.rowsmith.workbench.config.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A test file: the configurations that it is for, and its cases.
 *
 * @param overrides as {@code --set} gives them
 * @param environment variables for placeholders, over the process's own
 */
public record TestFile(
    Path path,
    List<Path> configs,
    Map<String, String> overrides,
    Map<String, String> environment,
    List<TestCase> cases) {
  private static final Pattern NAME = Pattern.compile("(?i).*\\.test\\.(ya?ml|json)");
  private static final List<String> KEYS =
      Stream.concat(Stream.of("config", "set", "env", "cases"), CaseInput.SHARED_KEYS.stream())
          .toList();

  /** The files themselves, and the test files in or below the folders. */
  public static List<Path> find(List<Path> paths) {
    Set<Path> found = new LinkedHashSet<>();
    for (Path path : paths) {
      if (!Files.isDirectory(path)) {
        found.add(path);
        continue;
      }
      List<Path> inside =
          UserFiles.below(path, file -> NAME.matcher(String.valueOf(file.getFileName())).matches());
      if (inside.isEmpty()) {
        throw new ConfigFault(
            path + " holds no test file. Their names end in .test.yaml or .test.json");
      }
      found.addAll(inside);
    }
    return List.copyOf(found);
  }

  /**
   * Of the files that {@link #find} gives, those that name a configuration or, if none does, all.
   */
  public static List<TestFile> about(Path config, List<Path> paths) {
    List<TestFile> all = find(paths).stream().map(TestFile::read).toList();
    Path wanted = config.toAbsolutePath().normalize();
    List<TestFile> own =
        all.stream()
            .filter(
                file ->
                    file.configs().stream()
                        .anyMatch(named -> named.toAbsolutePath().normalize().equals(wanted)))
            .toList();
    return own.isEmpty() ? all : own;
  }

  public static TestFile read(Path path) {
    return UserFiles.parse(path, text -> read(path, Document.jsonOrYaml(text)));
  }

  /** Text that need not be saved. */
  public static TestFile of(Path path, String text) {
    try {
      return read(path, Document.jsonOrYaml(text));
    } catch (ConfigFault malformed) {
      throw malformed.within(Location.inFile(path.toString()));
    }
  }

  private static TestFile read(Path path, Document root) {
    Map<String, Document> parts = root.entries(KEYS);
    Document config = root.required("config");
    List<Path> configs =
        (config.isList() ? config.items() : List.of(config))
            .stream().map(name -> path.resolveSibling(name.text()).normalize()).toList();
    Map<String, TestCase> cases = new LinkedHashMap<>();
    for (Document item : root.required("cases").items()) {
      TestCase read = TestCase.read(item, parts);
      if (cases.put(read.name(), read) != null) {
        throw item.fault("another case is also named '" + read.name() + "'");
      }
    }
    if (cases.isEmpty() || configs.isEmpty()) {
      throw root.fault("give at least one config and one case");
    }
    return new TestFile(
        path,
        configs,
        options(parts.get("set")),
        options(parts.get("env")),
        List.copyOf(cases.values()));
  }

  private static Map<String, String> options(@Nullable Document object) {
    return object == null ? Map.of() : OptionValue.texts(object);
  }
}
