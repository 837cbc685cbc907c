package dev.opsmith.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fenced blocks of the documentation. */
final class Pages {
  private static final Pattern FENCED = Pattern.compile("(?ms)^ *```(\\w*)\n(.*?)^ *```");

  private Pages() {}

  /** Every page, from the repository's root. */
  static List<String> all() throws IOException {
    return Stream.concat(
            Stream.of("README.md", "CONTRIBUTING.md"),
            Project.filesIn(Jars.ROOT.resolve("docs")).stream()
                .map(page -> "docs/" + page.getFileName()))
        .toList();
  }

  static List<String> blocks(String page, String language) throws IOException {
    return FENCED
        .matcher(Files.readString(Jars.ROOT.resolve(page)))
        .results()
        .filter(block -> block.group(1).equals(language))
        .map(block -> block.group(2))
        .toList();
  }

  static String first(String page, String language) throws IOException {
    return blocks(page, language).get(0);
  }
}
