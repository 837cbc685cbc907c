package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The jars in an application or a build whose own, older Gson comes first on the path. */
final class OldGsonIT {
  private static final Path GSON = Jars.ROOT.resolve("ops-core/target/dependency/gson-2.8.9.jar");

  @TempDir Path folder;

  static Stream<List<Path>> processorPaths() {
    return Stream.of(List.of(Jars.WHOLE_PROCESSOR), Jars.PROCESSOR_PATH);
  }

  private static List<Path> withOldGson(List<Path> jars) {
    assertThat(GSON.toFile().isFile()).isTrue();
    Stream<Path> others =
        jars.stream().filter(jar -> !jar.getFileName().toString().startsWith("gson"));
    return Stream.concat(Stream.of(GSON), others).toList();
  }

  @Test
  void theSelfContainedJarLoadsSavesAndRunsAModel() throws IOException {
    Project project = new Project(folder);
    project.add(
        "Main",
        """
        import dev.opsmith.program.Program;
        import java.nio.file.Path;

        class Main {
          public static void main(String[] arguments) throws java.io.IOException {
            Program.load(Path.of(System.getProperty("model"))).save(Path.of("saved"));
            System.out.print(Program.load(Path.of("saved")).run(Ops.ones(2)).get(0).sum().item());
          }
        }
        """);
    project.compile().succeeded();
    project.runtime = withOldGson(List.of(Jars.TOOL));
    Path model = Jars.ROOT.resolve("ops-core/src/test/resources/dev/opsmith/program/counter.pt2");

    assertThat(project.run("Main", "-Dmodel=" + model).succeeded()).isEqualTo("6.0");
  }

  @ParameterizedTest
  @MethodSource("processorPaths")
  void theProcessorWritesAListingAndReadsItAgain(List<Path> jars) throws IOException {
    Project project = new Project(folder);
    project.processors = withOldGson(jars);
    project.add("lib.A", "class A { @Op(\"a\") static void a() {} }");
    project.compile().succeeded();
    Path added = project.add("lib.B", "class B { @Op(\"b\") static void b() {} }");

    project.recompile(Compiler.TURKISH_JAVAC, added).succeeded();

    assertThat(project.schemas("lib")).containsExactly("lib::a() -> ()", "lib::b() -> ()");
  }
}
