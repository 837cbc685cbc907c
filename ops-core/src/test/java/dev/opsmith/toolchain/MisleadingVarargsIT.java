package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls whose numbers read like several arguments, but all go into one list. */
final class MisleadingVarargsIT {
  @TempDir Path folder;

  /** A program that prints the shape of the last of some calls. */
  private Project calling(String... calls) throws IOException {
    Project project = new Project(folder);
    project.add(
        "Main",
        """
        class Main {
          public static void main(String[] arguments) {
            Tensor x = Ops.ones(1, 1, 6, 6);
            Tensor w = Ops.ones(1, 1, 3, 3);
            Tensor[] results = {%s};
            System.out.print(java.util.Arrays.toString(results[results.length - 1].shape()));
          }
        }
        """
            .formatted(String.join(", ", calls)));
    return project;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Ops.conv2d(x, w, null, 1, 1)                        | [1, 1, 4, 4]
          Ops.convTranspose2d(x, w, null, 2, 1)               | [1, 1, 13, 8]
          x.maxPool2d(3, 2)                                   | [1, 1, 2, 3]
          Ops.avgPool3d(x, 1, 2, 3)                           | [1, 1, 3, 2]
          """)
  void suchACallIsDeprecatedAndMeansWhatItDid(String call, String shape) throws IOException {
    Project project = calling(call);
    project.warningsFail = false;

    assertThat(project.compile().succeeded()).contains("[deprecation]");
    assertThat(project.run("Main").succeeded()).isEqualTo(shape);
  }

  @Test
  void aCallThatCannotMisleadIsNot() throws IOException {
    Project project =
        calling(
            "x.maxPool2d(2)",
            "x.maxPool2d(new long[] {3, 2})",
            "x.view(6, 6)",
            "x.adaptiveAvgPool2d(3, 2)",
            "Ops.conv2d(x, w, null, 2)",
            "Ops.conv2d(x, w, null, new long[] {1}, new long[] {1})");

    assertThat(project.compile().succeeded()).isEmpty();
    assertThat(project.run("Main").succeeded()).isEqualTo("[1, 1, 6, 6]");
  }

  @Test
  void theJavadocShowsTheRightForm() throws IOException {
    Path facade =
        Jars.ROOT.resolve("ops-core/target/generated-sources/annotations/dev/opsmith/Ops.java");

    assertThat(Files.readString(facade))
        .contains("conv2d(input, weight, bias, new long[] {stride}, new long[] {padding})");
  }
}
