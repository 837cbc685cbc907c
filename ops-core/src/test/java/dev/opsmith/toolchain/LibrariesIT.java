package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Libraries beside each other: in jars, in modules, in tests and in class loaders. */
final class LibrariesIT {
  @TempDir Path folder;

  /** A library whose one operator, {@code <namespace>::<operator>}, returns its project's name. */
  private Project library(String name, String pkg, String namespace, String operator)
      throws IOException {
    Project project = new Project(folder.resolve(name));
    project.add(
        pkg + ".Kernels",
        "@OpLibrary(\"%s\") class Kernels { @Op(\"%s\") static String f(@Default(\"None\") @Nullable Tensor t) { return \"%s\"; } }"
            .formatted(namespace, operator, name));
    return project;
  }

  private Project module(String name, String namespace, String directives) throws IOException {
    Project project = library(name, name, namespace, "f");
    project.write(
        "module-info.java",
        "module %s { requires dev.opsmith; exports %1$s; %s }".formatted(name, directives));
    return project;
  }

  private Outcome runMain(String statements, Path... libraries) throws IOException {
    Project app = new Project(Files.createTempDirectory(folder, "app"));
    app.add(
        "Main",
        "class Main { public static void main(String[] a) throws Exception { "
            + statements
            + " } }");
    app.dependencies.addAll(List.of(libraries));
    app.compile().succeeded();
    return app.run("Main");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void aNamespaceThatAJarOwnsIsTaken(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Project second = library("second", "two", "acme", "g");
    second.dependencies.add(library("first", "one", "acme", "f").jar());

    second.compile(compiler, second.files()).failedWith("[NamespaceTaken]", "one.AcmeOps");
  }

  @Test
  void atenIsTakenByTheCore() throws IOException {
    library("mine", "mine", "aten", "f")
        .compile()
        .failedWith("[NamespaceTaken]", "dev.opsmith.Ops");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void modulesWorkOnceTheyProvideTheirLibraries(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Path upstream =
        module("up", "up", "provides dev.opsmith.spi.Library with up.UpOpsLibrary;").jar();
    String provides = "provides dev.opsmith.spi.Library with down.DownOpsLibrary;";
    Project project = module("down", "down", "requires up;");
    project.dependencies.add(upstream);
    project.add(
        "down.Main",
        """
        class Main {
          public static void main(String[] arguments) {
            float[] weights = new float[99];
            weights[42] = 1;
            long draw = Tensor.of(weights).multinomial(1).toLongArray()[0];
            System.out.println(Operators.get("up::f").call() + " " + Operators.get("down::f").call() + " " + draw);
          }
        }
        """);

    project.compile(compiler, project.files()).failedWith("[MissingProvides]", provides);

    module("down", "down", "requires up; " + provides);
    if (compiler == Compiler.ECJ) {
      // It puts what any processor generates outside the module, so this takes two steps.
      project.options.add("-proc:only");
      project.compile(compiler, project.files()).succeeded();
      project.options.set(0, "-proc:none");
    }
    List<Path> files = new ArrayList<>(project.files());
    files.addAll(compiler == Compiler.ECJ ? Project.filesIn(project.generated) : List.of());
    assertThat(project.compile(compiler, files).succeeded()).isEmpty();
    assertThat(project.run("down/down.Main").succeeded()).isEqualTo("up down 42");
    assertThat(project.run("down/down.Main", "--add-modules=jdk.incubator.vector").succeeded())
        .endsWith("up down 42");
  }

  @Test
  void aNamespaceThatAModuleOwnsIsTaken() throws IOException {
    Project second =
        module(
            "two",
            "acme",
            "requires one; provides dev.opsmith.spi.Library with two.AcmeOpsLibrary;");
    second.dependencies.add(
        module("one", "acme", "provides dev.opsmith.spi.Library with one.AcmeOpsLibrary;").jar());

    second.compile().failedWith("[NamespaceTaken]", "one.AcmeOps");
  }

  @Test
  void testsNeverShadowMainInSilence() throws IOException {
    Project main = library("main", "acme", "acme", "f");
    main.compile().succeeded();
    Project tests = new Project(folder.resolve("tests"));
    tests.dependencies.add(main.classes);
    String kernel = "class Fakes { @Op(\"fake\") static void fake() {} }";

    tests.add("acme.Fakes", kernel);
    tests.compile().failedWith("[NamespaceTaken]", "tests are a library of their own");

    tests.add("acme.Fakes", "@OpLibrary(value = \"fakes\", facade = \"AcmeOps\") " + kernel);
    tests.compile().failedWith("[ClassNameTaken]", "acme.AcmeOps");
  }

  @Test
  void testsWithANamespaceOfTheirOwnSeeBoth() throws IOException {
    Project main = library("main", "acme", "acme", "f");
    main.compile().succeeded();
    Project tests = new Project(folder.resolve("tests"));
    tests.dependencies.add(main.classes);
    tests.add(
        "acme.Fakes",
        "@OpLibrary(\"fakes\") class Fakes { @Op(\"f\") static String f() { return \"fake\"; } }");
    tests.compile().succeeded();

    assertThat(
            runMain(
                    "System.out.println(Operators.get(\"acme::f\").call() + \" \" + acme.FakesOps.f());",
                    tests.classes,
                    main.classes)
                .succeeded())
        .isEqualTo("main fake");
  }

  @Test
  void oneNamespaceInTwoJarsIsAnErrorThatNamesBoth() throws IOException {
    Path first = library("first", "one", "acme", "f").jar();
    Path otherPackage = library("second", "two", "acme", "g").jar();
    Path samePackage = library("third", "one", "acme", "h").jar();
    String call = "System.out.println(Operators.get(\"acme::f\").call());";

    runMain(call, first, otherPackage)
        .failedWith("two libraries claim the namespace \"acme\"", "first.jar", "second.jar");
    runMain(call, samePackage, first)
        .failedWith("two libraries claim the namespace \"acme\"", "first.jar", "third.jar");
    assertThat(runMain(call, first, Files.copy(first, folder.resolve("copy.jar"))).succeeded())
        .isEqualTo("first");
  }

  @Test
  void aForeignContextClassLoaderNeitherHidesLibrariesNorPoisonsLaterCalls() throws IOException {
    Path plugin = library("plugin", "plugin", "plugin", "f").jar();
    String statements =
        """
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        java.net.URL tool = new java.io.File("%s").toURI().toURL();
        java.net.URL plugin = new java.io.File("%s").toURI().toURL();
        thread.setContextClassLoader(new java.net.URLClassLoader(new java.net.URL[] {tool}, null));
        System.out.print(Operators.get("acme::f").call());
        thread.setContextClassLoader(null);
        System.out.print(" " + Operators.get("acme::f").call());
        thread.setContextClassLoader(new java.net.URLClassLoader(new java.net.URL[] {plugin}, own));
        System.out.print(" " + Operators.get("plugin::f").call());
        """
            .formatted(Jars.TOOL, plugin);

    assertThat(runMain(statements, library("first", "one", "acme", "f").jar()).succeeded())
        .isEqualTo("first first plugin");
  }

  @Test
  void aJarWithoutItsServiceFileSaysSo() throws IOException {
    Project project = library("merged", "one", "acme", "f");
    project.compile().succeeded();
    Files.writeString(
        project.classes.resolve("META-INF/services/dev.opsmith.spi.Library"),
        "gone.GoneOpsLibrary");

    runMain("System.out.println(one.AcmeOps.f()); Operators.get(\"acme::f\");", project.classes)
        .failedWith("merged", "ServicesResourceTransformer", "gone.GoneOpsLibrary not found");
  }

  @ParameterizedTest
  @ValueSource(strings = {"one/AcmeOpsLibrary.java", "one/Opsmith_Formulas.java"})
  void whatANewerProcessorBuiltIsRefused(String generated) throws IOException {
    Project project = library("newer", "one", "acme", "f");
    project.add(
        "one.Formulas",
        "class Formulas { @Op(\"g\") static Tensor g(Tensor self) { return self.neg(); } @Derivative(of = \"acme::g\", wrt = \"self\") static Tensor slope(Tensor grad) { return grad.neg(); } }");
    project.compile().succeeded();
    Path source = project.generated.resolve(generated);
    Files.writeString(
        source, Files.readString(source).replaceFirst("(int format\\(\\) \\{\\s+return )2", "$14"));
    project.options.add("-proc:none");
    project.recompile(Compiler.JAVAC, source).succeeded();

    for (String call : List.of("Operators.get(\"acme::g\").call", "one.AcmeOps.g")) {
      runMain(call + "(Ops.ones(1).requireGrad());", project.classes)
          .failedWith(
              generated.replace(".java", "").replace('/', '.')
                  + " was built by a newer Opsmith processor (format 4)",
              "upgrade opsmith-core");
    }
  }

  @Test
  void aSeparatePackageIsALibraryOfItsOwn() throws IOException {
    Project project =
        Project.of(
            folder,
            "acme.Main",
            """
        @OpLibrary("acme") final class Main {
          @Op("f") static long f() { return 1; }
          public static void main(String[] a) { System.out.print(AcmeOps.f() + " " + acme.more.MoreOps.f()); }
        }
        """);
    project.add(
        "acme.more.K",
        "@OpLibrary(\"more\") final class K { @Op(\"f\") static long f() { return 2; } }");
    project.options.add("-Aopsmith.separatePackages=acme.more");
    project.compile().succeeded();
    assertThat(project.schemas("more")).containsExactly("more::f() -> int");
    assertThat(project.run("acme.Main").succeeded()).isEqualTo("1 2");
  }
}
