package io.rowsmith.workbench.edit.access;

import io.rowsmith.document.Document;
import io.rowsmith.document.ReadableFiles;
import io.rowsmith.document.TextFile;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.config.ConfigFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * The files that text from the page may make the editor read: those that the pipeline named when it
 * came from the disk, and the CSV files and scripts in its folder.
 */
public final class AllowedFiles {
  /**
   * Not JSON or YAML: any object is a valid mapping, so nothing tells one from a file of passwords.
   */
  private static final Pattern RULE_FILE = Pattern.compile("(?i).*\\.([ct]sv|py)");

  /** A connector's configuration and a keyset often lie beside a pipeline, and hold secrets. */
  private static final Pattern SECRETS =
      Pattern.compile(
          "connector\\.class|transforms\\.[^\\s.]+\\.type|KafkaConnector|primaryKeyId|keysetInfo");

  private final Path folder;
  private final List<String> vaults;
  private final Set<Path> named = new HashSet<>();

  /** The vaults are the paths of files that are known to hold secrets, whatever they look like. */
  public AllowedFiles(Path folder, List<String> vaults) {
    this.vaults = vaults;
    this.folder = folder;
  }

  /** Allows each file that the work reads from now on. */
  public void learning(Supplier<?> work) {
    ReadableFiles.guardedBy(file -> named.add(file.toAbsolutePath()), work);
  }

  public <T> T enforcing(Supplier<T> work) {
    return ReadableFiles.guardedBy(this::check, work);
  }

  /** The answer is the same whether or not a file that may not be read exists. */
  private void check(Path file) {
    if (!named.contains(file.toAbsolutePath()) && !isRuleFile(file)) {
      throw new ConfigFault(
          "the editor reads only the CSV and Python files in the pipeline's folder that hold no secrets, and the files that the pipeline named when it was opened. To name another, save the pipeline and start the editor again");
    }
  }

  private boolean isRuleFile(Path file) {
    try {
      Path home = folder.toRealPath();
      Path wanted = file.toAbsolutePath().normalize();
      if (!wanted.startsWith(folder) && !wanted.startsWith(home)) {
        return false;
      }
      if (!Files.exists(file)) {
        return RULE_FILE.matcher(wanted.toString()).matches();
      }
      Path real = file.toRealPath();
      return real.startsWith(home)
          && RULE_FILE.matcher(real.toString()).matches()
          && !("/" + home.relativize(real)).matches("(?s).*[/\\\\]\\..*")
          && !isVault(real)
          && !holdsSecrets(
              ReadableFiles.guardedBy(own -> {}, () -> TextFile.parse(real, text -> text)));
    } catch (IOException unreadable) {
      return false;
    }
  }

  private boolean isVault(Path file) throws IOException {
    for (String vault : vaults) {
      if (new File(vault).exists() && Files.isSameFile(Path.of(vault), file)) {
        return true;
      }
    }
    return false;
  }

  private static boolean holdsSecrets(String text) {
    return SECRETS.matcher(text).find();
  }

  /**
   * Whether a text is a connector's configuration or a keyset. Text that does not parse is judged
   * by its words.
   */
  public static boolean isConnector(Path path, String text) {
    try {
      return ConfigFile.of(path, text).form() != ConfigFile.ConfigForm.PIPELINE
          || Document.jsonOrYaml(text).entries().keySet().stream()
              .anyMatch(AllowedFiles::holdsSecrets);
    } catch (ConfigFault malformed) {
      return holdsSecrets(text.replaceAll("(?m)^\\s*#.*", ""));
    }
  }
}
