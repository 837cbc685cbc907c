package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The story of the guide "Changing a released library". A library is released, others build on it,
 * and then each change of the guide is made. What those others have is never compiled again.
 */
final class ChangingALibraryIT {
  private static final String GUIDE = "docs/changing.md";

  private static final String FIRST_RELEASE =
      """
      final class Kernels {
        @Op("shift") @Overload("Scalar") static Tensor shift(Tensor self, Scalar by) { return self.add(by); }
        @Op("twice") static Tensor twice(Tensor self) { return self.mul(2); }
        @Op("halve") static Tensor halve(Tensor self) { return self.div(2); }
        @Op("blur") static Tensor blur(Tensor self) { return self.clone(); }
        @Op("unused") static void unused() {}
      }
      """;

  private static final String EXTENSION =
      """
      public final class Extra extends Tensor {
        public Extra(Tensor base) { super(base); }
        @Derivative(of = "acme::shift.Scalar", wrt = "self") static Tensor shift(Tensor grad, Scalar by) { return grad.mul(7); }
        @Kernel(value = "acme::twice", backend = gpu.Gpu.class) static Tensor twice(Tensor self) { return self; }
        @Intercept("acme::shift.Scalar") static Object hook(Call call) { return call.with("by", 100).proceed(); }
      }
      """;

  private static final String APPLICATION =
      """
      import com.acme.AcmeOps; import dev.opsmith.program.Program; import java.nio.file.*;
      class Main {
        public static void main(String[] arguments) throws Exception {
          Path file = Path.of("model.opsmith");
          if (!Files.exists(file)) {
            Program.trace(x -> AcmeOps.blur(AcmeOps.halve(AcmeOps.twice(AcmeOps.shift(x, 2)))), Ops.ones(1)).save(file);
          }
          Tensor x = Ops.ones(1).requireGrad();
          AcmeOps.shift(x, 2).backward();
          System.out.println(List.of(
              Program.load(file).run(Ops.ones(1)).get(0).item(),
              AcmeOps.twice(Ops.ones(1)).item(),
              ((Tensor) Operators.get("acme::shift.Scalar").call(Ops.ones(1), 4)).item(),
              x.grad().item(),
              AcmeOps.twice(Ops.ones(1).to(Device.of("gpu"))).item(),
              AcmeOps.shift(new ext.Extra(Ops.ones(1)), 2).item()));
        }
      }
      """;

  private static final String OUTPUT = "[3.0, 2.0, 5.0, 7.0, 1.0, 101.0]";

  @TempDir static Path folder;
  private static Path first;
  private static Path extension;
  private static Project application;
  private static Path second;
  private static Path image;

  @BeforeAll
  static void releaseAndChange() throws IOException {
    first = Project.of(folder.resolve("first"), "com.acme.Kernels", FIRST_RELEASE).jar();
    Project extending = Project.of(folder.resolve("extension"), "ext.Extra", EXTENSION, first);
    extending.add("gpu.Gpu", ExtensionsIT.BACKEND);
    extension = extending.jar();
    application = Project.of(folder.resolve("application"), "Main", APPLICATION, first, extension);
    application.compile().succeeded();
    assertThat(application.run("Main").succeeded()).isEqualTo(OUTPUT);

    second = secondRelease("second").jar();
    Project part = new Project(folder.resolve("image"));
    part.write("com/acme/image/Filters.java", example("part = "));
    part.dependencies.add(second);
    image = part.jar();
    application.dependencies.set(0, second);
    application.dependencies.add(image);
  }

  /** The guide's own examples, held to the first release with the guide's accepted breaks. */
  private static Project secondRelease(String name) throws IOException {
    Project project =
        Project.of(
            folder.resolve(name),
            "com.acme.Kernels",
            "final class Kernels {\n"
                + example("@Overload(\"by\")")
                + example("@Deprecated")
                + example("doubled")
                + "}");
    project.options.add("-Aopsmith.baseline=" + first);
    project.options.add(
        "-Aopsmith.acceptedBreaks="
            + Files.writeString(project.root.resolve("accepted.txt"), Pages.first(GUIDE, "text")));
    return project;
  }

  private static String example(String fragment) throws IOException {
    return Pages.blocks(GUIDE, "java").stream()
        .filter(block -> block.contains(fragment))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void theOldProgramCallersAndExtensionGiveWhatTheyGave() {
    assertThat(application.run("Main").succeeded()).isEqualTo(OUTPUT);
    assertThat(Outcome.runTool("check", "--library", second, image, extension).succeeded())
        .isEqualTo("No conflicts.");
  }

  @Test
  void anOldExtensionCompilesAgainAndIsComparedUnderTheNewNames() throws IOException {
    Project again = Project.of(folder.resolve("again"), "ext.Extra", EXTENSION, second);
    again.add("gpu.Gpu", ExtensionsIT.BACKEND);
    again.options.add("-Aopsmith.baseline=" + extension);
    again.compile().succeeded();

    again.add(
        "ext.More",
        "class More { @Derivative(of = \"acme::shift.by\", wrt = \"self\") static Tensor f(Tensor grad) { return grad; } }");
    again.compile().failedWith("[DuplicateDerivative]", "ext.Extra#shift");
  }

  @Test
  void aCallerThatIsCompiledAgainIsToldWhatIsDeprecated() throws IOException {
    Project caller =
        Project.of(
            folder.resolve("caller"),
            "Main",
            """
        class Main {
          public static void main(String[] arguments) {
            Operator halve = Operators.get("acme::halve");
            System.out.println(List.of(halve.isDeprecated(), halve.deprecatedSince(), halve.isForRemoval(),
                Operators.get("acme::twice").name(), Operators.get("acme::doubled").formerNames(), Operators.get("acme::blur").isDeprecated()));
            com.acme.AcmeOps.twice(com.acme.AcmeOps.halve(Ops.ones(1)));
          }
        }
        """,
            second,
            image);
    caller.warningsFail = false;

    assertThat(caller.compile().succeeded())
        .containsMatch("(?s)(?=.*\\[deprecation] twice)(?=.*\\[removal] halve)");
    assertThat(caller.run("Main").succeeded())
        .isEqualTo("[true, 2.0, true, acme::doubled, [acme::twice], false]");
  }

  @Test
  void aProgramIsBoundByAnyNameOfAnOperator() throws IOException {
    Project binder =
        Project.of(
            folder.resolve("binder"),
            "Main",
            """
        class Main {
          public static void main(String[] arguments) throws Exception {
            System.out.println(dev.opsmith.program.Program.loader().bind("acme::doubled", Operators.get("aten::neg"))
                .load(java.nio.file.Path.of("../application/model.opsmith")).run(Ops.ones(1)).get(0).item());
          }
        }
        """,
            second,
            image);
    binder.compile().succeeded();

    assertThat(binder.run("Main").succeeded()).isEqualTo("-1.5");
  }

  @Test
  void theToolTellsOfEachChange() throws IOException {
    String deprecated = "deprecated since \"2.0\", for removal";
    Path page = folder.resolve("acme.html");

    assertThat(
            Outcome.runTool(
                    "inspect",
                    application.root.resolve("model.opsmith"),
                    "--library",
                    second,
                    "--library",
                    image)
                .succeeded()
                .lines()
                .toList())
        .containsAtLeast(
            "Operators deprecated",
            "  acme::halve: " + deprecated,
            "Operators renamed",
            "  acme::twice: it is now acme::doubled")
        .inOrder();
    assertThat(Outcome.runTool("show", "AcmeOps.halve", "--library", second).succeeded())
        .contains(deprecated);
    assertThat(
            Outcome.runTool("show", "acme::twice", "--library", second, "--library", extension)
                .succeeded())
        .containsMatch("(?s)^acme::doubled.*formerly acme::twice.*AcmeOps.doubled.*Gpu");
    Outcome.runTool("diff", first, second, "--library", image)
        .failedWith(
            "acme::blur: its stubs have moved to com.acme.image.ImageOps",
            "acme::unused: it is gone",
            "acme::halve: it is " + deprecated,
            "acme::shift.Scalar: it is now acme::shift.by");
    Outcome.runTool("html", "--namespace", "acme", "--library", second, "--out", page).succeeded();
    assertThat(Files.readString(page)).contains(deprecated.replace("\"", "&quot;"));
    assertThat(Files.readString(page)).doesNotContain("aten::");
    assertThat(Outcome.runTool("dump", second).succeeded())
        .isEqualTo(Pages.blocks(GUIDE, "text").get(1).strip());
  }

  @Test
  void theThirdReleaseMayDropWhatWasMarkedButNoOldName() throws IOException {
    Project third =
        Project.of(
            folder.resolve("third"),
            "com.acme.Kernels",
            "final class Kernels {\n" + example("@Overload(\"by\")") + example("doubled") + "}");
    third.options.add("-Aopsmith.baseline=" + second);
    third.compile().succeeded();

    Path file = third.files().get(0);
    Files.writeString(
        file, Files.readString(file).replace("@Formerly(\"acme::shift.Scalar\")", ""));
    third.compile().failedWith("[BreakingChange]", "no longer has the old name acme::shift.Scalar");
  }
}
