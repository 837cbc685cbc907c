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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The documentation's examples compile, its output is real, and its links lead somewhere. */
final class DocsIT {
  private static final String IMPORTS =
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

  @ParameterizedTest
  @MethodSource("pages")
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

  @Test
  void theReadmesOutputIsWhatItsJavacLineGives() throws IOException {
    String source = Pages.first("README.md", "java");
    List<String> outputs = Pages.blocks("README.md", "");
    String line = Pages.blocks("README.md", "sh").get(1).lines().findFirst().orElseThrow();
    List<String> javac = List.of((Outcome.JAVA_HOME + "/bin/" + line).split(" ", -1));
    Files.copy(Jars.TOOL, folder.resolve("opsmith.jar"));
    Files.copy(Jars.WHOLE_PROCESSOR, folder.resolve("opsmith-processor.jar"));
    Path file = Files.createDirectories(folder.resolve("com/acme")).resolve("Sampling.java");

    Files.writeString(
        file, source.replace(" @Overload(\"out\")", "").replace("Tensor out)", "@Out Tensor out)"));
    assertThat(Outcome.run(folder, javac).output()).startsWith(outputs.get(0));

    Files.writeString(file, source);
    Outcome.run(folder, javac).succeeded();
    assertThat(Files.readString(folder.resolve("classes/META-INF/opsmith/acme/schemas.txt")))
        .isEqualTo(outputs.get(1));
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
