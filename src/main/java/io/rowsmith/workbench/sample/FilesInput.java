package io.rowsmith.workbench.sample;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.config.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the first records of each of some files. Only one of them is open at a time. */
public final class FilesInput implements Input {
  private static final Pattern DATA = Pattern.compile("(?i)[^.].*\\.([ct]sv|jsonl?|ndjson)");
  private static final Pattern TESTS = Pattern.compile("(?i).*\\.test\\.json");

  private final List<Path> files;
  private final Function<Path, Input> opener;
  private final long limit;
  private Input current;
  private int index;
  private long read;

  public FilesInput(List<Path> files, Function<Path, Input> opener, long limit) {
    this.files = files;
    this.opener = opener;
    this.limit = limit;
    this.current = opener.apply(files.get(0));
  }

  /** The files themselves, and the CSV and JSON files in or below the folders, each once. */
  public static List<Path> find(List<Path> paths) {
    Set<Path> found = new LinkedHashSet<>();
    for (Path path : paths) {
      if (path.toString().equals("-") || (Files.exists(path) && !Files.isDirectory(path))) {
        found.add(path);
        continue;
      }
      if (!Files.exists(path)) {
        throw new ConfigFault("there is no file " + path);
      }
      List<Path> inside = UserFiles.below(path, file -> isData(path.relativize(file)));
      if (inside.isEmpty()) {
        throw new ConfigFault(path + " holds no .csv, .tsv, .json, .jsonl or .ndjson file");
      }
      found.addAll(inside);
    }
    return List.copyOf(found);
  }

  private static boolean isData(Path relative) {
    for (Path part : relative) {
      if (part.toString().startsWith(".")) {
        return false;
      }
    }
    String name = String.valueOf(relative.getFileName());
    return DATA.matcher(name).matches() && !TESTS.matcher(name).matches();
  }

  @Override
  public @Nullable Item next() {
    while (true) {
      Item item = read++ < limit ? current.next() : null;
      if (item != null || index == files.size() - 1) {
        return item;
      }
      Input following = opener.apply(files.get(++index));
      current.close();
      current = following;
      read = 0;
    }
  }

  @Override
  public double progress() {
    double within = current.progress();
    return within < 0 && files.size() == 1 ? within : (index + Math.max(0, within)) / files.size();
  }

  @Override
  public void close() {
    current.close();
  }
}
