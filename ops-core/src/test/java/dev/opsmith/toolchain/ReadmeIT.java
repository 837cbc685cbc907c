package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.Ops;
import dev.opsmith.io.Npy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's examples run, and print what it says. */
final class ReadmeIT {
  @TempDir Path folder;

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

  @Test
  void itsJavaExamplesRun() throws IOException {
    List<String> examples = Pages.blocks("README.md", "java");
    Project project = new Project(folder);
    project.write("com/acme/Sampling.java", examples.get(0));
    project.add(
        "com.acme.Main",
        DocsIT.IMPORTS
            + """
  class Main {
    %s
    public static void main(String[] arguments) throws Exception {
      %s
      System.out.println(AcmeOps.mish(Ops.ones(1)));
      %s
    }
  }
  """
                .formatted(examples.get(2), examples.get(1), examples.get(3)));
    Files.copy(Jars.ROOT.resolve("docs/feed-forward.pt2"), folder.resolve("model.pt2"));
    Npy.write(folder.resolve("input.npy"), Ops.ones(1, 8));
    project.compile().succeeded();

    assertThat(examples).hasSize(4);
    assertThat(project.run("com.acme.Main").succeeded())
        .matches("(?s)2\\R.*\\[2, 2, 2].*0\\.865.*0\\.11[34].*0\\.155.*");
  }
}
