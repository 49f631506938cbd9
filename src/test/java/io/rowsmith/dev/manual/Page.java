package io.rowsmith.dev.manual;

import static java.util.regex.Matcher.quoteReplacement;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One Markdown file of the project. Its generated parts and its examples' outputs come from code.
 */
record Page(Path path, String text) {
  static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");
  private static final Pattern GENERATED =
      Pattern.compile("(?ms)^(<!-- generated: ([^\n]+) -->)\n.*?^(<!-- end -->)$");
  private static final String OPTIONS_OF = "options of ";

  static Page read(Path path) throws IOException {
    return new Page(path, Files.readString(path).replace("\r\n", "\n"));
  }

  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>();
    for (String root : List.of("", "docs", "config-examples", "docker", "src/assembly")) {
      try (Stream<Path> files = Files.walk(Path.of(root), root.isEmpty() ? 1 : Integer.MAX_VALUE)) {
        for (Path file : files.filter(path -> path.toString().endsWith(".md")).sorted().toList()) {
          pages.add(read(file));
        }
      }
    }
    return pages;
  }

  /** The text as it should be. The folder takes the files that examples name. */
  String refreshed(Path folder) throws Exception {
    String generated =
        GENERATED
            .matcher(text)
            .replaceAll(part -> "$1\n" + quoteReplacement(generate(part.group(2))) + "$3");
    StringBuilder result = new StringBuilder();
    Map<String, String> latestByLanguage = new HashMap<>();
    Matcher block = CODE_BLOCK.matcher(generated);
    while (block.find()) {
      if (block.group().startsWith("```text\ninput ")) {
        String input = block.group(2).split("\n\n", 2)[0];
        String run = new Example(latestByLanguage, folder).run(input);
        block.appendReplacement(result, quoteReplacement("```text\n" + run + "```"));
      } else {
        latestByLanguage.put(block.group(1), block.group(2));
      }
    }
    return block.appendTail(result).toString();
  }

  private static String generate(String part) {
    if (part.startsWith(OPTIONS_OF)) {
      return TransformReference.options(part.substring(OPTIONS_OF.length()));
    }
    return switch (part) {
      case "transforms" -> TransformReference.index();
      case "common options" -> TransformReference.commonOptions();
      case "functions" -> FunctionReference.functions();
      case "sample" -> FunctionReference.sample();
      default -> throw new IllegalArgumentException("nothing generates '" + part + "'");
    };
  }
}
