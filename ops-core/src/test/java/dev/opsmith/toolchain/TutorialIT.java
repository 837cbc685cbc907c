package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the tutorial as a reader does: saves each file, runs each command, and compares each
 * output.
 */
@Tag("heavy")
final class TutorialIT {
  static final String PAGE = "docs/tutorial.md";

  private static final Pattern FILE_NAME = Pattern.compile("`([\\w/]+\\.(?:java|xml))`:$");

  /** Maven prints warnings about itself on newer JDKs, so its output is shown only if it fails. */
  private static final String QUIET_MAVEN =
      "mvn() { command mvn -B \"$@\" >maven.log 2>&1 || { cat maven.log; return 1; }; }\n";

  @TempDir Path folder;

  @Test
  void eachStepWorks() throws IOException {
    String setUp =
        "export OPSMITH='%s' PATH=\"$JAVA_HOME/bin:%s/bin:$PATH\" MAVEN_OPTS=\"$MAVEN_OPTS -Dmaven.repo.local=%s\"\n"
            .formatted(
                Jars.ROOT,
                System.getProperty("build.maven"),
                MavenRepository.install(TutorialIT.class));
    String output = "";
    int compared = 0;
    for (Pages.Block block : Pages.blocks(PAGE)) {
      switch (block.language()) {
        case "java", "xml" -> save(block);
        case "sh" ->
            output =
                Outcome.run(folder, List.of("bash", "-ec", setUp + QUIET_MAVEN + block.text()))
                    .succeeded();
        case "" -> {
          assertThat(output).isEqualTo(block.text().strip());
          compared++;
        }
        default -> {}
      }
    }

    assertThat(compared).isEqualTo(4);
    assertThat(Files.readString(folder.resolve("target/surefire-reports/com.acme.SwigluTest.txt")))
        .contains("Tests run: 2, Failures: 0, Errors: 0");
  }

  private void save(Pages.Block block) throws IOException {
    Matcher name = FILE_NAME.matcher(block.lead());
    assertWithMessage("a file name ends \"%s\"", block.lead()).that(name.find()).isTrue();
    Path file = folder.resolve(name.group(1));
    Files.createDirectories(file.getParent());
    Files.writeString(
        file, block.text().replace("</project>", MavenRepository.POM_LINES + "</project>"));
  }
}
