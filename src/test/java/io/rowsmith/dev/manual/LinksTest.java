package io.rowsmith.dev.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LinksTest {
  /** The file and the heading of a link that has no scheme. */
  private static final Pattern LINK = Pattern.compile("]\\((?![a-z]+:)([^)#\\s]*)#?([^)\\s]*)\\)");

  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

  @Test
  void everyRelativeLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> links = new ArrayList<>();
    List<String> broken = new ArrayList<>();
    for (Page page : Page.all()) {
      Matcher link = LINK.matcher(prose(page).replaceAll("`[^`\n]*`", ""));
      while (link.find()) {
        Path file =
            link.group(1).isEmpty() ? page.path() : page.path().resolveSibling(link.group(1));
        links.add(link.group());
        if (!Files.exists(file)
            || !(link.group(2).isEmpty() || anchors(Page.read(file)).contains(link.group(2)))) {
          broken.add(page.path() + ": " + link.group().substring(1));
        }
      }
    }
    assertThat(links).isNotEmpty();
    assertThat(broken).isEmpty();
  }

  private static String prose(Page page) {
    return Page.CODE_BLOCK.matcher(page.text()).replaceAll("");
  }

  /** The names that GitHub gives a page's headings. */
  private static List<String> anchors(Page page) {
    return HEADING
        .matcher(prose(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(title -> title.replaceAll("(?U)[^\\w -]", "").replace(' ', '-'))
        .toList();
  }
}
