package dev.opsmith.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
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
                .filter(page -> page.toString().endsWith(".md"))
                .map(page -> "docs/" + page.getFileName()))
        .toList();
  }

  static List<String> blocks(String page, String language) throws IOException {
    return blocks(page).stream()
        .filter(block -> block.language().equals(language))
        .map(Block::text)
        .toList();
  }

  static String first(String page, String language) throws IOException {
    return blocks(page, language).get(0);
  }

  /** A fenced block, and the text between it and the block before. */
  record Block(String lead, String language, String text) {}

  static List<Block> blocks(String page) throws IOException {
    String text = Files.readString(Jars.ROOT.resolve(page));
    List<Block> blocks = new ArrayList<>();
    Matcher fenced = FENCED.matcher(text);
    for (int end = 0; fenced.find(); end = fenced.end()) {
      blocks.add(
          new Block(text.substring(end, fenced.start()).strip(), fenced.group(1), fenced.group(2)));
    }
    return blocks;
  }
}
