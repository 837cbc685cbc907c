package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * What users made with a release works with this build. The release is a built checkout, and the
 * users' sources are in this test's resources. Those may gain code, but must never be adapted.
 */
@EnabledIfSystemProperty(named = "opsmith.release", matches = ".+")
final class ReleaseIT {
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";
  private static final Path SOURCES =
      Jars.ROOT.resolve("ops-core/src/test/resources/dev/opsmith/toolchain/release");

  @TempDir static Path folder;

  private static Path release;
  private static Path releasedTool;
  private static Project compiledThen;

  @BeforeAll
  static void compileWithTheRelease() throws IOException {
    release = Path.of(System.getProperty("opsmith.release"));
    releasedTool = release.resolve("ops-core/target/opsmith.jar");
    compiledThen = project("then");
    compiledThen.runtime = List.of(releasedTool);
    compiledThen.processors = List.of(release.resolve("processor/target/opsmith-processor.jar"));
    compiledThen.compile().succeeded();
  }

  private static Project project(String name) throws IOException {
    Project project = new Project(folder.resolve(name));
    for (Path file : Project.filesIn(SOURCES.resolve("acme"))) {
      project.write("acme/" + file.getFileName(), Files.readString(file));
    }
    project.options.add(VECTORS);
    project.warningsFail = false;
    return project;
  }

  private static String run(Project project, List<Path> runtime, String main, String... options) {
    project.runtime = runtime;
    return project.run(main, options).succeeded().replaceFirst("WARNING: Using incubator.*\\R", "");
  }

  private static String expected(String file) throws IOException {
    return Files.readString(SOURCES.resolve(file)).strip();
  }

  @Test
  void aLibraryThatItCompiledRuns() throws IOException {
    String expected = expected("calls.txt");

    assertThat(run(compiledThen, List.of(releasedTool), "acme.Calls")).isEqualTo(expected);
    assertThat(run(compiledThen, Jars.RUNTIME, "acme.Calls")).isEqualTo(expected);
    assertThat(run(compiledThen, List.of(Jars.TOOL), "acme.Calls", VECTORS)).isEqualTo(expected);
  }

  @Test
  void itsPointwiseOperatorsAndReductionsTakeTheNarrowDtypes() throws IOException {
    Project caller =
        Project.of(
            folder.resolve("narrow"),
            "user.Main",
            """
      class Main {
        public static void main(String[] arguments) {
          Tensor x = Tensor.of(new float[] {1, 200});
          for (Tensor result : List.of(acme.AcmeOps.scale(x.to(DType.BFLOAT16)), acme.AcmeOps.scale(x.to(DType.UINT8)), acme.AcmeOps.range(x.to(DType.FLOAT16)))) {
            System.out.println(result);
          }
        }
      }
      """,
            compiledThen.classes);
    caller.warningsFail = false;
    caller.compile().succeeded();

    assertThat(caller.run("user.Main", "-Dopsmith.vectors=false").succeeded().lines())
        .containsExactly(
            "Tensor(bfloat16, shape=[2]) [2.0, 400.0]",
            "Tensor(uint8, shape=[2]) [2, 144]",
            "Tensor(float16, shape=[]) 199.0")
        .inOrder();
  }

  @Test
  void thatLibraryCompilesAgainWithTheSameSchemasAndStubs() throws IOException {
    Project compiledNow = project("now");
    compiledNow.options.add(
        "-Aopsmith.baseline="
            + compiledThen.classes.resolve("META-INF/opsmith/acme/operators.json"));

    compiledNow.compile().succeeded();

    assertThat(compiledNow.schemas("acme")).isEqualTo(compiledThen.schemas("acme"));
    assertThat(run(compiledNow, Jars.RUNTIME, "acme.Calls")).isEqualTo(expected("calls.txt"));
  }

  @Test
  void itsRefusalsKeepTheirMessagesWhetherItIsCompiledAgainOrNot() throws IOException {
    Project project = new Project(folder.resolve("refusals"));
    project.add(
        "old.Main",
        """
        class Main {
          @Op("typed") static Tensor typed(Tensor self) {
            dev.opsmith.kernel.Arguments.dim("old::typed", self, 7);
            return self;
          }
          @Op("wrapped") @Composite static Tensor wrapped(Tensor self) {
            return dev.opsmith.kernel.Arguments.within("old::wrapped", () -> self.softmax(7));
          }
          @Op("bare") @Composite static Tensor bare(Tensor self) { return self.softmax(7); }

          static void show(Runnable call) {
            try { call.run(); } catch (IllegalArgumentException e) { System.out.println(e); }
          }

          public static void main(String[] arguments) {
            show(() -> OldOps.typed(Ops.ones(1)));
            show(() -> OldOps.wrapped(Ops.ones(1)));
            show(() -> Operators.get("old::typed").call(Ops.ones(1)));
            show(() -> Operators.get("old::wrapped").call(Ops.ones(1)));
            show(() -> OldOps.bare(Ops.ones(1)));
            show(() -> Operators.get("old::bare").call(Ops.ones(1)));
          }
        }
        """);
    List<Path> processors = project.processors;
    project.runtime = List.of(releasedTool);
    project.processors = compiledThen.processors;
    project.compile().succeeded();
    String then = run(project, List.of(releasedTool), "old.Main");

    assertThat(then.lines()).hasSize(6);
    assertThat(run(project, Jars.RUNTIME, "old.Main")).isEqualTo(then);

    project.processors = processors;
    project.compile().succeeded();
    assertThat(run(project, Jars.RUNTIME, "old.Main"))
        .isEqualTo(then.replace("Exception: aten::", "Exception: old::bare: aten::"));
  }

  @Test
  void newCodeExtendsThatLibrary() throws IOException {
    Project extension = new Project(folder.resolve("extension"));
    extension.dependencies.add(compiledThen.classes);
    extension.add(
        "later.Main",
        """
        class Main {
          @Derivative(of = "acme::range", wrt = "self")
          static Tensor slope(Tensor grad, Tensor self) { return self.onesLike().mul(7); }

          public static void main(String[] arguments) {
            Tensor x = Ops.ones(1).requireGrad();
            acme.AcmeOps.range(x).sum().backward();
            System.out.print(x.grad().item());
          }
        }
        """);

    extension.compile().succeeded();

    assertThat(extension.run("later.Main").succeeded()).isEqualTo("7.0");
  }

  @Test
  void filesThatItSavedOpen() throws IOException {
    Path models = release.resolve("ops-core/src/test/resources/dev/opsmith/program");
    run(compiledThen, List.of(releasedTool), "acme.Save", "-Dmodels=" + models);

    assertThat(run(compiledThen, List.of(releasedTool), "acme.Open"))
        .isEqualTo(expected("files.txt"));
    assertThat(run(compiledThen, Jars.RUNTIME, "acme.Open")).isEqualTo(expected("files.txt"));
  }

  @Test
  void itsOperatorsAndStubsAreAllStillThere() {
    String now = Jars.TOOL.toString();
    Outcome.run(
            folder,
            List.of(
                Outcome.JAVA_HOME + "/bin/java",
                "-jar",
                now,
                "diff",
                releasedTool.toString(),
                now,
                "--accept",
                Jars.ROOT.resolve("ops-core/baseline/accepted-breaks.txt").toString()))
        .succeeded();
  }
}
