package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Users' Maven and Gradle projects, outside this reactor, set up with the documentation's lines.
 */
final class BuildToolsIT {
  private static Path repository;

  @TempDir Path folder;

  @BeforeAll
  static void install() throws IOException {
    repository = MavenRepository.install(BuildToolsIT.class);
  }

  private void writePom(String body) throws IOException {
    Files.writeString(
        folder.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>com.acme</groupId><artifactId>app</artifactId><version>1</version>
          %s
          %s
        </project>
        """
            .formatted(MavenRepository.POM_LINES, body));
  }

  private Outcome maven(String... goals) {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("build.maven") + "/bin/mvn",
                "-B",
                "-q",
                "-Dmaven.repo.local=" + repository));
    command.addAll(List.of(goals));
    return Outcome.run(folder, command);
  }

  @Test
  void mavenForgetsWhatWasRemovedOrChanged() throws IOException {
    writePom(Pages.first("README.md", "xml"));
    buildChangeAndRebuild(() -> maven("compile"), folder.resolve("target/classes"));
  }

  @Test
  @Tag("heavy")
  void soDoesAnOldCompilerPlugin() throws IOException {
    writePom(Pages.first("README.md", "xml").replace("3.16.0", "3.8.1"));
    buildChangeAndRebuild(() -> maven("compile"), folder.resolve("target/classes"));
  }

  @Test
  @EnabledIfSystemProperty(named = "opsmith.gradle", matches = ".+")
  void gradleForgetsWhatWasRemovedOrChanged() throws IOException {
    writeGradleBuild("plugins { id 'java' }\n" + Pages.first("README.md", "groovy"));

    buildChangeAndRebuild(() -> gradle("classes"), folder.resolve("build/classes/java/main"));
  }

  @Test
  @EnabledIfSystemProperty(named = "opsmith.gradle", matches = ".+")
  void theDocumentedGradleBuildHasJavadocTestOperatorsAndAGate() throws IOException {
    writeGradleBuild(Pages.first("docs/builds.md", "groovy"));
    Project project = libraryWithTests();
    Path baseline = Files.createDirectories(folder.resolve("api")).resolve("operators.json");
    Files.writeString(folder.resolve("api/accepted-breaks.txt"), "");
    project.compile().succeeded();
    Files.copy(project.classes.resolve("META-INF/opsmith/acme/operators.json"), baseline);

    gradle("classes", "-PupdateDump").succeeded();
    gradle("javadoc", "testClasses").succeeded();
    assertOnlyTheFacadeIsDocumented(folder.resolve("build/docs/javadoc"));
    assertThat(
            Files.readString(
                folder.resolve("build/classes/java/test/META-INF/opsmith/acme_test/schemas.txt")))
        .startsWith("acme_test::probe");

    Files.writeString(baseline, Files.readString(baseline).replace("acme::a", "acme::earlier"));
    gradle("classes").failedWith("[BreakingChange]", "acme::earlier");
  }

  @Test
  @Tag("heavy")
  void mavensJavadocShowsOnlyTheFacade() throws IOException {
    writePom(Pages.first("README.md", "xml"));
    libraryWithTests();

    maven("compile", "org.apache.maven.plugins:maven-javadoc-plugin:3.12.0:javadoc").succeeded();

    assertOnlyTheFacadeIsDocumented(folder.resolve("target/reports/apidocs"));
  }

  private Project libraryWithTests() throws IOException {
    Project project =
        Project.of(
            folder,
            "com.acme.A",
            "@OpLibrary(\"acme\") class A { @Op(\"a\") static Tensor a(Tensor self) { return self; } @Derivative(of = \"acme::a\", wrt = \"self\") static Tensor d(Tensor grad) { return grad; } }");
    project.add(
        "com.acme.inner.B",
        "/** A class for users. */ public final class B { private B() {} @Op(\"b\") static void b() {} @Op(\"c\") @Pointwise static float c(float self) { return self; } }");
    Files.writeString(
        Files.createDirectories(folder.resolve("src/test/java/com/acme")).resolve("Probe.java"),
        "package com.acme; import dev.opsmith.annotation.*; @OpLibrary(\"acme_test\") class Probe { @Op(\"probe\") static void probe() { AcmeOps.b(); } void use() { AcmeTestOps.probe(); } }");
    return project;
  }

  private static void assertOnlyTheFacadeIsDocumented(Path pages) throws IOException {
    assertThat(Files.readAllLines(pages.resolve("element-list")))
        .containsExactly("com.acme", "com.acme.inner");
    // JDK 17 writes a page of uses even for a hidden class. No other page leads to it.
    List<Path> shown =
        Project.filesIn(pages).stream()
            .filter(file -> file.toString().endsWith(".html"))
            .filter(
                file ->
                    !file.getParent().endsWith("class-use")
                        || file.endsWith("AcmeOps.html")
                        || file.endsWith("B.html"))
            .toList();
    assertThat(
            shown.stream()
                .filter(file -> file.startsWith(pages.resolve("com")))
                .map(file -> file.getFileName().toString())
                .filter(name -> !name.startsWith("package-"))
                .distinct())
        .containsExactly("AcmeOps.html", "B.html");
    for (Path page : shown) {
      assertWithMessage("%s", page)
          .that(Files.readString(page))
          .doesNotContainMatch("AcmeOpsLibrary|AcmeOps_|Opsmith_");
    }
  }

  private void writeGradleBuild(String script) throws IOException {
    Files.writeString(folder.resolve("settings.gradle"), "");
    Files.writeString(
        folder.resolve("build.gradle"),
        script.replace(
            "mavenLocal()",
            "maven { url = '%s' }; maven { url = '%s' }"
                .formatted(repository.toUri(), MavenRepository.CACHE)));
  }

  private Outcome gradle(String... tasks) {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("opsmith.gradle"),
                "--no-daemon",
                "--offline",
                "-q",
                "-g",
                folder.resolve("home").toString()));
    command.addAll(List.of(tasks));
    return Outcome.run(folder, command);
  }

  private void buildChangeAndRebuild(Supplier<Outcome> build, Path classes) throws IOException {
    Project project = new Project(folder);
    String first = "class A { @Op(\"a\") static void a() {} %s }";
    project.add("com.acme.A", first.formatted("@Op(\"removed\") static void removed() {}"));
    Path deleted = project.add("com.acme.B", "class B { @Op(\"b\") static void b() {} }");
    project.add(
        "com.acme.Main",
        """
        class Main {
          public static void main(String[] arguments) {
            Operators.all().stream().map(Operator::name).filter(n -> n.startsWith("acme")).forEach(System.out::println);
          }
        }
        """);
    project.dependencies.add(classes);
    Supplier<List<String>> operators =
        () -> project.run("com.acme.Main").succeeded().lines().toList();

    build.get().succeeded();
    assertThat(operators.get()).containsExactly("acme::a", "acme::b", "acme::removed");

    project.add("com.acme.A", first.formatted("@Op(\"b\") static void twice(long dim) {}"));
    build.get().failedWith("[DuplicateOverload] acme::b");

    project.add("com.acme.A", first.formatted(""));
    build.get().succeeded();
    assertThat(operators.get()).containsExactly("acme::a", "acme::b");

    Files.delete(deleted);
    build.get().succeeded();
    assertThat(operators.get()).containsExactly("acme::a");
    assertThat(Files.readString(classes.resolve("META-INF/opsmith/acme/schemas.txt")))
        .isEqualTo("acme::a() -> ()\n");

    Path scaling = project.add("com.acme.Scaling", CompiledBodiesIT.OPERATOR.formatted(""));
    project.add("com.acme.Slope", CompiledBodiesIT.MAIN);
    for (int factor : new int[] {2, 3}) {
      project.add("com.acme.Helper", CompiledBodiesIT.HELPER.formatted(factor));
      build.get().succeeded();
      assertThat(project.run("com.acme.Slope").succeeded())
          .isEqualTo("%1$s.0 %1$s.0".formatted(factor));
    }

    Files.delete(scaling);
    project.add("com.acme.A", "class A {}");
    build.get().succeeded();
    assertThat(operators.get()).isEmpty();
    assertThat(Files.exists(classes.resolve("META-INF/opsmith/acme/schemas.txt"))).isFalse();
  }

  @Test
  @Tag("heavy")
  void twoLibrariesShadedIntoOneJarAreBothFound() throws IOException {
    writePom(
        Pages.first("README.md", "xml")
            .replace("</plugins>", Pages.first("docs/builds.md", "xml") + "</plugins>"));
    new Project(folder)
        .add(
            "com.acme.Main",
            """
            class Main {
              @Op("f") static void f() {}

              public static void main(String[] arguments) {
                System.out.println(Operators.get("acme::f").name() + " " + Operators.get("aten::multinomial").name());
              }
            }
            """);

    maven("package").succeeded();

    assertThat(
            Outcome.run(
                    folder,
                    List.of(
                        Outcome.JAVA_HOME + "/bin/java",
                        "-cp",
                        "target/app-1.jar",
                        "com.acme.Main"))
                .succeeded())
        .isEqualTo("acme::f aten::multinomial");
  }
}
