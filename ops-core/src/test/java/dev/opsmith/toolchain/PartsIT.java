package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One namespace in several modules. */
final class PartsIT {
  private static final String PART =
      "@OpLibrary(value = \"acme\", part = \"%s\") final class K { %s }";
  private static final String BLUR =
      "@Op(\"blur\") static Tensor blur(Tensor self) { return self.neg(); }";
  private static final String MAIN = "class Main { public static void main(String[] a) { %s } }";

  @TempDir Path folder;
  private Path owner;

  @BeforeEach
  void buildTheOwner() throws IOException {
    owner =
        Project.of(
                folder.resolve("owner"),
                "acme.K",
                """
        final class K {
          @Op("twice") static Tensor twice(Tensor self) { return self.mul(2); }
          @Derivative(of = "acme::twice", wrt = "self") static Tensor back(Tensor grad) { return grad.mul(2); }
        }
        """)
            .jar();
  }

  private Project part(String name, String members, Path... others) throws IOException {
    Project project =
        Project.of(folder.resolve(name), name + ".K", PART.formatted(name, members), others);
    project.dependencies.add(owner);
    return project;
  }

  private Project application(String statements, Path... jars) throws IOException {
    Project project =
        Project.of(folder.resolve("app"), "app.Main", MAIN.formatted(statements), jars);
    project.dependencies.add(owner);
    return project;
  }

  @Test
  void aPartsOutOverloadUsesItsOwnersFormula() throws IOException {
    Path image =
        part(
                "image",
                "@Op(\"twice\") @Overload(\"out\") static Tensor f(Tensor self, Tensor out) { return out.copy_(self.mul(2)); }")
            .jar();
    Project app =
        application(
            """
        Tensor x = Ops.ones(1).requireGrad();
        image.AcmeImageOps.twiceOut(x, Ops.zeros(1)).backward();
        System.out.print(x.grad().item() + " " + Operators.all().stream().map(Operator::name).filter(n -> n.startsWith("acme")).toList()
            + Operators.get("acme::twice.out").kernels().get(0).method());
        """,
            image);
    app.compile().succeeded();

    assertThat(app.run("app.Main").succeeded())
        .isEqualTo("2.0 [acme::twice, acme::twice.out]image.K#f");
    assertThat(
            Outcome.runTool(
                    "list", "acme::", "--differentiable", "--library", owner, "--library", image)
                .succeeded()
                .lines())
        .hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void theCompilerSeesTheOwnerAndEveryPartOnTheClassPath(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Path image = part("image", BLUR).jar();
    Project text = part("text", "@Op(\"split\") @Formerly(\"old::cut\") static void split() {}");
    text.compile().succeeded();
    Project audio =
        part(
            "audio",
            BLUR
                + "@Op(\"twice\") static void twice() {} @Op(\"cut\") @Formerly(\"old::cut\") static void cut() {}",
            image,
            text.classes);
    Project formulas =
        Project.of(
            folder.resolve("formulas"),
            "f.F",
            "class F { @Derivative(of = \"acme::blur\", wrt = \"self\") static Tensor f(Tensor grad) { return grad; } @Kernel(value = \"old::cut\", backend = SparseCpu.class) static void g() {} }",
            owner,
            image,
            text.classes);

    audio
        .compile(compiler, audio.files())
        .failedWith(
            "acme::blur is declared twice",
            "library of image.AcmeImageOps",
            "acme::twice is declared twice",
            "library of acme.AcmeOps",
            "old::cut is declared twice",
            "an old name of acme::split");
    formulas.compile(compiler, formulas.files()).succeeded();
  }

  @Test
  void partsWorkAsNamedAndAsAutomaticModules() throws IOException {
    Path automatic = part("image", BLUR).jar();
    Path another = part("text", "@Op(\"split\") static void split() {}").jar();
    String module =
        "@SuppressWarnings(\"requires-automatic\") module %s { requires dev.opsmith; requires owner; %s }";
    Project audio = part("audio", "@Op(\"echo\") static void echo() {}");
    audio.write(
        "module-info.java",
        module.formatted(
            "audio", "provides dev.opsmith.spi.Library with audio.AcmeAudioOpsLibrary;"));
    Path named = audio.jar();
    Project app =
        application(
            "for (String n : List.of(\"twice\", \"blur\", \"split\", \"echo\")) System.out.print(Operators.get(\"acme::\" + n).name());",
            automatic,
            another,
            named);
    app.write("module-info.java", module.formatted("app", "requires audio;"));
    app.compile().succeeded();
    assertThat(app.run("app/app.Main").succeeded())
        .isEqualTo("acme::twiceacme::bluracme::splitacme::echo");

    app.add("app.K", PART.formatted("app", BLUR + "@Op(\"echo\") static void echo() {}"));
    app.compile().failedWith("acme::blur is declared twice", "acme::echo is declared twice");
  }

  @Test
  void partsThatNeverSawEachOtherClashWhenTheyLoad() throws IOException {
    Path image = part("image", BLUR).jar();
    Path audio =
        part(
                "audio",
                "@Op(\"smooth\") @Formerly(\"acme::blur\") static Tensor f(Tensor self) { return self; }")
            .jar();

    for (String use :
        List.of(
            "Operators.get(\"acme::blur\");",
            "Operators.all();",
            "image.AcmeImageOps.blur(Ops.ones(1).requireGrad());")) {
      Project app = application(use, image, audio);
      app.compile().succeeded();
      app.run("app.Main")
          .failedWith("two libraries declare acme::blur", "image.jar", "audio.jar, as an old name");
    }
    Outcome.runTool("check", "--library", owner, image, audio)
        .failedWith("two libraries declare acme::blur", "image.jar", "audio.jar");
    Outcome.runTool("check", "--library", image)
        .failedWith("image.jar is a part of the namespace acme, whose owner is missing");
  }

  @Test
  void aPartNeedsAnOwnerThatTakesPartsAndAFreeName() throws IOException {
    Project.of(folder.resolve("a"), "a.K", PART.formatted("a", BLUR))
        .compile()
        .failedWith("[InvalidPart]", "Depend on its owner");
    Project.of(folder.resolve("b"), "b.K", PART.replace("acme", "aten").formatted("b", BLUR))
        .compile()
        .failedWith("[InvalidPart]", "aten takes no parts");
    Project.of(folder.resolve("c"), "c.K", PART.formatted("no-name", BLUR), owner)
        .compile()
        .failedWith("[InvalidName]", "part");
    Project.of(
            folder.resolve("d"),
            "d.K",
            PART.formatted("image", ""),
            owner,
            part("image", BLUR).jar())
        .compile()
        .failedWith("[InvalidPart]", "its part \"image\" already");
  }

  @Test
  void aLibraryThatBecomesAPartAndIsRenamedBuildsAsAFreshOneDoes() throws IOException {
    Project project =
        Project.of(
            folder.resolve("image"),
            "image.K",
            "@OpLibrary(\"acme\") final class K { " + BLUR + " }");
    project.compile().succeeded();
    project.dependencies.add(owner);

    for (String name : List.of("first", "second", "second")) {
      project
          .recompile(Compiler.JAVAC, project.add("image.K", PART.formatted(name, BLUR)))
          .succeeded();
      Project clean = project.cleanCopy();
      clean.dependencies.add(owner);
      clean.compile().succeeded();
      assertThat(project.output()).isEqualTo(clean.output());
      assertThat(project.classNames()).isEqualTo(clean.classNames());
    }
  }
}
