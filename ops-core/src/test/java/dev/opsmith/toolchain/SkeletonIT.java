package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Schemas through the tool and javac, and back. */
final class SkeletonIT {
  @TempDir Path folder;
  private Project project;

  @BeforeEach
  void makeProject() throws IOException {
    project = new Project(folder);
  }

  private Outcome skeleton(List<String> schemas) throws IOException {
    Files.write(folder.resolve("schemas.txt"), schemas);
    return Outcome.run(
        folder,
        List.of(
            Outcome.JAVA_HOME + "/bin/java",
            "-jar",
            Jars.TOOL.toString(),
            "skeleton",
            "schemas.txt",
            "--package",
            "ported",
            "--out",
            project.sources.toString()));
  }

  @Test
  void awkwardSchemasComeBackIdentical() throws IOException {
    List<String> schemas =
        List.of(
            "t::_(int _, int long, int N, int n) -> (int wait, int to_string, int)",
            "t::__iand__(Tensor(a!) self, Tensor? other=None) -> Tensor(a!)",
            "t::chunk(Tensor(a -> *) self, bool[2] mask=[True,False]) -> Tensor(a)[] parts",
            "t::clone() -> Scalar[]",
            "t::each_(Tensor(a!)[] self, Tensor(b!)? noise, *, float[]? scale=None) -> ()",
            "t::größe(str s='\\\\u0041 */ $5\"', ScalarType? dtype=long) -> Tensor?",
            "t::new.out(Tensor(b!) state, *, Tensor(a!)[] out) -> ()");

    skeleton(schemas).succeeded();
    project.compile().succeeded();

    assertThat(project.schemas("t")).isEqualTo(schemas);
  }

  @Test
  void aBareMutableComesBackWithALetter() throws IOException {
    skeleton(List.of("t::f(Tensor! x, Tensor y, Tensor!? z) -> Tensor")).succeeded();
    project.compile().succeeded();

    assertThat(project.schemas("t"))
        .containsExactly("t::f(Tensor(a!) x, Tensor y, Tensor(b!)? z) -> Tensor");
  }

  @Test
  @Tag("heavy")
  void sixThousandOperatorsCompileAndEachIsFound() throws IOException {
    skeleton(
            IntStream.range(0, 6000)
                .mapToObj(
                    i -> "big::op" + i / 100 + "_" + i + "(Tensor x, int k=" + i + ") -> Tensor")
                .toList())
        .succeeded();
    project.add(
        "Main",
        """
        class Main {
          public static void main(String[] arguments) {
            int arrived = 0;
            for (int i = 0; i < 6000; i++) {
              String name = "big::op" + i / 100 + "_" + i;
              try {
                Operators.get(name).call(1);
              } catch (UnsupportedOperationException e) {
                arrived += e.getMessage().equals(name + " awaits its body") ? 1 : 0;
              }
            }
            System.out.println(arrived);
            ported.BigOps.op9999(Tensor.of(new int[0]));
          }
        }
        """);

    project.compile().succeeded();

    project.run("Main").failedWith("6000\n", "big::op9_999 awaits its body");
  }

  @Test
  @EnabledIfSystemProperty(named = "opsmith.reference", matches = ".+")
  void atenComesBackIdenticalButForWhatTheToolNames() throws IOException {
    List<String> aten =
        Files.readAllLines(Path.of(System.getProperty("opsmith.reference"), "all-schemas.txt"))
            .stream()
            .map(line -> line.replace("aten::", "ported::"))
            .toList();

    Outcome tool = skeleton(aten);
    project.warningsFail = false;
    String warnings = project.compile().succeeded();

    // Two of ATen's out overloads really have no out argument.
    assertThat(warnings.split("warning: \\[OutWithoutArgument] fbgemm", -1)).hasLength(3);
    assertThat(warnings).endsWith("2 warnings");

    Set<String> expected =
        aten.stream()
            .map(line -> line.replace("SymInt", "int").replace("SymBool", "bool"))
            .collect(Collectors.toCollection(HashSet::new));
    List<String> ported = project.schemas("ported");
    assertThat(expected).containsAtLeastElementsIn(ported);
    assertThat(ported.size()).isAtLeast(3000);
    ported.forEach(expected::remove);
    for (String missing : expected) {
      tool.failedWith("cannot express " + missing.substring(0, missing.indexOf('(')) + ": ");
    }
  }
}
