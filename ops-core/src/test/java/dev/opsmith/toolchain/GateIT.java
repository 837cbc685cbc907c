package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The baseline, the accepted breaks, the dump and the tool's check, on real jars. */
final class GateIT {
  private static final String FORMULA =
      "@Derivative(of = \"acme::f\", wrt = \"self\") static Tensor df(Tensor grad) { return grad; }";
  private static final String KERNEL =
      "@Kernel(value = \"acme::f\", backend = SparseCpu.class) static Tensor sparse(Tensor self) { return self; }";
  private static final String F =
      "@Op(\"f\") static Tensor f(Tensor self) { return self.clone(); }";
  private static final String G = "public enum Mode { %s } @Op(\"g\") static void g(Mode mode) {}";
  private static final String FOR_REMOVAL = "@Deprecated(forRemoval = true) ";

  @TempDir Path folder;

  private Project library(String name, String members) throws IOException {
    return Project.of(
        folder.resolve(name), "acme.K", "public final class K { private K() {} " + members + " }");
  }

  private Project extension(String name, String members, Path library) throws IOException {
    return Project.of(folder.resolve(name), "ext.E", "final class E { " + members + " }", library);
  }

  private static Project heldTo(Path baseline, Project project) {
    project.options.add("-Aopsmith.baseline=" + baseline);
    return project;
  }

  @Test
  void aLostFormulaKernelOrConstantIsABreakUntilItIsAccepted() throws IOException {
    Path before = library("before", F + FORMULA + KERNEL + G.formatted("FAST, SLOW")).jar();
    Project changed = library("after", F + G.formatted("QUICK, SLOW"));
    Path after = changed.jar();
    String[] lines = {
      "acme::f gradient:self", "acme::f kernel:dev.opsmith.SparseCpu", "acme::g constant:mode.fast"
    };
    Outcome.runTool("diff", before, after).failedWith(lines);
    heldTo(before, changed).compile().failedWith(lines);

    Path accepted =
        Files.writeString(
            folder.resolve("accepted.txt"),
            lines[0] + " It was wrong.\n" + lines[1] + " Unused.\n");
    changed.options.add("-Aopsmith.acceptedBreaks=" + accepted);
    Outcome partly = changed.compile();
    partly.failedWith(lines[2], "1 error");

    Files.writeString(
        accepted,
        "\ufeff# Why.\r\n\r\n"
            + String.join("\tReviewed.\r\n", lines)
            + "\u00a0Too.\r\nacme::h removed Long ago.",
        StandardCharsets.UTF_16LE);
    assertThat(changed.compile().succeeded())
        .containsMatch("\\[UnusedAcceptedBreak].*acme::h removed");
    assertThat(Outcome.runTool("diff", before, after, "--accept", accepted).succeeded())
        .contains("acme::g constant:mode.fast: Too.");

    Files.writeString(accepted, "\n" + lines[0]);
    changed.compile().failedWith("[BadAcceptedBreaks]", "line 2 has no reason");
  }

  @Test
  void whatWasMarkedForRemovalMayGo() throws IOException {
    Path before =
        library(
                "before",
                F
                    + FOR_REMOVAL
                    + FORMULA
                    + FOR_REMOVAL
                    + KERNEL
                    + G.formatted(FOR_REMOVAL + "FAST, SLOW")
                    + FOR_REMOVAL
                    + "static class Old { @Op(\"h\") @Pointwise static float h(float self) { return self; } }")
            .jar();

    Path after = heldTo(before, library("after", F + G.formatted("SLOW"))).jar();

    assertThat(Outcome.runTool("diff", before, after).succeeded())
        .containsMatch("(?s)as the old release announced.*acme::h_: it is gone.*Compatible");
  }

  @Test
  void aKernelThatBecomesACompositeNeedsNeitherItsFormulaNorItsKernels() throws IOException {
    heldTo(library("before", F + FORMULA + KERNEL).jar(), library("after", "@Composite " + F))
        .compile()
        .succeeded();
  }

  @Test
  void aCompositeKeepsTheGradientOfEachTensor() throws IOException {
    String sum =
        "@Op(\"f\") static Tensor f(Tensor self, Tensor other) { return self.add(other); }";
    Path before = library("before", "@Composite " + sum).jar();

    heldTo(before, library("kernel", sum + FORMULA))
        .compile()
        .failedWith("acme::f gradient:other", "acme::f composite", "2 errors");
    heldTo(before, library("tagged", "@Composite @Tags(Tag.NON_DIFFERENTIABLE) " + sum))
        .compile()
        .failedWith("acme::f gradient <the reason>");
  }

  @Test
  void oneLineAcceptsAMoveToAPartForTheCompilerAndForTheTool() throws IOException {
    Path before = library("before", F + G.formatted("FAST")).jar();
    Path accepted = Files.writeString(folder.resolve("accepted.txt"), "acme::f removed It moved.");
    Project owner = heldTo(before, library("after", G.formatted("FAST")));
    owner.options.add("-Aopsmith.acceptedBreaks=" + accepted);
    Path after = owner.jar();
    Path part =
        Project.of(
                folder.resolve("part"),
                "part.P",
                "@OpLibrary(value = \"acme\", part = \"p\") final class P { " + F + " }",
                after)
            .jar();

    assertThat(
            Outcome.runTool("diff", before, after, "--library", part, "--accept", accepted)
                .succeeded())
        .doesNotContain("remove these lines");
    Outcome.runTool("diff", after, after, "--old-library", part).failedWith("acme::f: it is gone");
  }

  @Test
  void anExtensionJarIsHeldToItsBaselineAndItsTestsAreNot() throws IOException {
    Path library = library("library", F).jar();
    Path before = extension("before", FORMULA + KERNEL, library).jar();

    Outcome.runTool("diff", before, extension("after", KERNEL, library).jar())
        .failedWith("the formula for the gradient of 'self' is gone");
    heldTo(before, extension("fewer", FORMULA, library))
        .compile()
        .failedWith("[BreakingChange]", "its kernel for dev.opsmith.SparseCpu is gone");
    heldTo(before, extension("none", "", library)).compile().failedWith("acme::f gradient:self");
    heldTo(
            before,
            Project.of(folder.resolve("tests"), "ext.ETest", "class ETest {}", library, before))
        .compile()
        .succeeded();
  }

  @Test
  void checkFindsWhatWouldFailAtRunTime() throws IOException {
    Path library = library("library", F).jar();
    Path one =
        extension(
                "one",
                FORMULA
                    + KERNEL
                    + "static class Sub extends Tensor { Sub(Tensor t) { super(t); } @Intercept(\"acme::f\") static Object hook(Call c) { return c; } }",
                library)
            .jar();
    Path two =
        Project.of(
                folder.resolve("two"),
                "other.E",
                "final class E { " + FORMULA + KERNEL + " }",
                library)
            .jar();
    Path without = library("without", G.formatted("A")).jar();

    Outcome.runTool("check", "--library", library, one, one).succeeded();
    Outcome.runTool("check", "--library", library, one, two)
        .failedWith(
            "two formulas are for 'self' of acme::f: ext.E#df in "
                + one
                + " and other.E#df in "
                + two,
            "two kernels are for acme::f");
    Outcome.runTool("check", "--library", without, one)
        .failedWith(
            "ext.E#df in " + one + " is for acme::f, which no library declares",
            "ext.E#sparse",
            "Sub#hook");
    Outcome.runTool("check", "--library", library("renamed", F.replace("self", "input")).jar(), one)
        .failedWith("does not fit acme::f", "'self' is gone");
    Outcome.runTool("check", "--library", library, without)
        .failedWith("two libraries claim the namespace acme");
  }

  @Test
  void theDumpChangesWithAGradientButNotWithALine() throws IOException {
    Path dump = folder.resolve("api/operators.txt");
    Project project = library("library", F);
    project.options.add("-Aopsmith.dump=" + dump);
    project
        .compile()
        .failedWith("[StaleDump]", "+ acme::f(Tensor self) -> Tensor  # backends: Cpu");
    project.options.add("-Aopsmith.updateDump");
    project.compile().succeeded();
    String written = Files.readString(dump);

    Project tests =
        Project.of(
            folder.resolve("tests"),
            "check.T",
            "class T { @Op(\"t\") static void t() {} }",
            project.classes);
    tests.options.addAll(project.options);
    tests.compile().succeeded();
    assertThat(Files.readString(dump)).isEqualTo(written);

    project.options.remove("-Aopsmith.updateDump");
    Files.writeString(dump, "\ufeff" + written.replace("\n", " \r\n") + "\r\n");
    library("library", "\n\n/** Copies. */" + F);
    project.compile().succeeded();
    project
        .recompile(Compiler.JAVAC, project.add("acme.D", "class D { " + FORMULA + " }"))
        .failedWith(
            "[StaleDump]", "+ acme::f(Tensor self) -> Tensor  # backends: Cpu; gradients: self");
  }

  @Test
  void updatingNeverOverwritesAnotherKindOfFile() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "Keep me.");
    Project project = library("library", F);
    project.options.addAll(List.of("-Aopsmith.dump=" + notes, "-Aopsmith.updateDump=true"));

    project.compile().failedWith("[BadDump]", "notes.txt");
    assertThat(Files.readString(notes)).isEqualTo("Keep me.");
  }
}
