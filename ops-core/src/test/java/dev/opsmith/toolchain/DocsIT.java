package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The documentation's examples compile, and its links lead somewhere. */
final class DocsIT {
  static final String IMPORTS =
      "import dev.opsmith.distribution.*; import dev.opsmith.io.*; import dev.opsmith.kernel.*; import dev.opsmith.program.*;"
          + " import dev.opsmith.extra.*; import dev.opsmith.optim.*; import dev.opsmith.testing.*; import java.nio.file.Path; import java.util.Map;\n";

  /** An example's statements may take these as given. */
  private static final String STATEMENTS =
      """
      class Example {
        Tensor bias, example, following, indices, input, letters, logits, out, values, vector, weight, weights, x;
        Generator generator;
        void run() throws Exception { %s }
      }
      """;

  private static final String MEMBERS =
      "class Example extends Tensor { Example(Tensor base) { super(base); } %s }";

  @TempDir Path folder;

  static Stream<String> pages() throws IOException {
    return Pages.all().stream();
  }

  /** The other two have tests of their own, which also run the examples. */
  static Stream<String> pagesWithFragments() throws IOException {
    return pages().filter(page -> !List.of("README.md", TutorialIT.PAGE).contains(page));
  }

  @ParameterizedTest
  @MethodSource("pagesWithFragments")
  void eachExampleIsFromTheSourcesOrCompiles(String page) throws IOException {
    for (String example : Pages.blocks(page, "java")) {
      // Dots inside a string are part of a shape.
      if (example.replaceAll("\"[^\"]*\"", "").contains("...")) {
        assertWithMessage("%s is taken from the sources", example)
            .that(isExcerpt(example))
            .isTrue();
        continue;
      }
      Project project = new Project(Files.createTempDirectory(folder, "example"));
      project.warningsFail = false;
      if (example.startsWith("module ")) {
        project.write("module-info.java", example);
        project.write("com/acme/Sampling.java", Pages.first("README.md", "java"));
      } else if (example.contains("part = ")) {
        continue; // It needs its owner, which ChangingALibraryIT gives it.
      } else if (example.startsWith("package ")) {
        project.write("com/acme/Sampling.java", example);
      } else {
        project.add(
            "com.acme.Example",
            IMPORTS
                + (example.matches("(?s)(@|class |/\\*\\*).*") ? MEMBERS : STATEMENTS)
                    .formatted(example));
      }
      if (!isExcerpt(example)) {
        project.compile().succeeded();
      }
    }
  }

  /** Whether one source file has all of an example's tokens, in order, but for those it elides. */
  private static boolean isExcerpt(String example) throws IOException {
    List<String> parts = Stream.of(example.split("\\.\\.\\.", -1)).map(DocsIT::bare).toList();
    for (String root : List.of("samples", "ops-core/src/main/java/dev/opsmith/aten")) {
      for (Path file : Project.filesIn(Jars.ROOT.resolve(root))) {
        if (file.toString().endsWith(".java") && hasInOrder(bare(Files.readString(file)), parts)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean hasInOrder(String text, List<String> parts) {
    int at = 0;
    for (int i = 0; at >= 0 && i < parts.size(); i++) {
      at = text.indexOf(parts.get(i), at);
      at += at < 0 ? 0 : parts.get(i).length();
    }
    return at >= 0;
  }

  private static String bare(String code) {
    return code.replaceAll("(?s)/\\*.*?\\*/|//[^\n]*|@Override|\\s", "");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void eachLinkLeadsSomewhere(String page) throws IOException {
    Path file = Jars.ROOT.resolve(page);
    for (MatchResult link :
        Pattern.compile("]\\(([^)#:]*)(?:#([^)]+))?\\)")
            .matcher(Files.readString(file))
            .results()
            .toList()) {
      Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
      assertWithMessage("%s exists", target).that(Files.exists(target)).isTrue();
      if (link.group(2) != null) {
        assertThat(
                Files.readAllLines(target).stream()
                    .filter(text -> text.startsWith("#"))
                    .map(
                        text ->
                            text.replaceAll("^#+ |[^\\w -]", "")
                                .replace(' ', '-')
                                .toLowerCase(Locale.ROOT))
                    .toList())
            .contains(link.group(2));
      }
    }
  }
}
