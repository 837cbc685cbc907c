package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
  private static final String CACHE =
      Path.of(System.getProperty("build.repository")).toUri().toString();
  private static final Path REPOSITORY = Jars.ROOT.resolve("ops-core/target/it-repository");

  @TempDir Path folder;

  /** A repository of the tests' own, so that the developer's is read and never written. */
  @BeforeAll
  static void install() throws IOException {
    install("opsmith-parent", "pom", Jars.ROOT.resolve("pom.xml"));
    for (var jar :
        Map.of(
                "opsmith-annotations",
                Jars.ANNOTATIONS,
                "opsmith-processor",
                Jars.PROCESSOR,
                "opsmith-core",
                Jars.CORE)
            .entrySet()) {
      install(jar.getKey(), "jar", jar.getValue());
      Path reduced = jar.getValue().resolveSibling("published-pom.xml");
      install(
          jar.getKey(),
          "pom",
          Files.exists(reduced) ? reduced : jar.getValue().getParent().resolveSibling("pom.xml"));
    }
  }

  private static void install(String artifact, String extension, Path file) throws IOException {
    Path target =
        Files.createDirectories(REPOSITORY.resolve("dev/opsmith/" + artifact + "/" + Jars.VERSION));
    Files.copy(
        file,
        target.resolve(artifact + "-" + Jars.VERSION + "." + extension),
        StandardCopyOption.REPLACE_EXISTING);
  }

  private void writePom(String body) throws IOException {
    Files.writeString(
        folder.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>com.acme</groupId><artifactId>app</artifactId><version>1</version>
          <repositories><repository><id>cache</id><url>%s</url></repository></repositories>
          <pluginRepositories><pluginRepository><id>cache</id><url>%1$s</url></pluginRepository></pluginRepositories>
          %s
        </project>
        """
            .formatted(CACHE, body));
  }

  private Outcome maven(String... goals) {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("build.maven") + "/bin/mvn",
                "-B",
                "-q",
                "-Dmaven.repo.local=" + REPOSITORY));
    command.addAll(List.of(goals));
    return Outcome.run(folder, command);
  }

  @Test
  void mavenForgetsWhatWasRemoved() throws IOException {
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
  void gradleForgetsWhatWasRemoved() throws IOException {
    Files.writeString(folder.resolve("settings.gradle"), "");
    Files.writeString(
        folder.resolve("build.gradle"),
        "plugins { id 'java' }\n"
            + Pages.first("README.md", "groovy")
                .replace(
                    "mavenLocal()",
                    "maven { url = '%s' }; maven { url = '%s' }"
                        .formatted(REPOSITORY.toUri(), CACHE)));
    List<String> command =
        List.of(
            System.getProperty("opsmith.gradle"),
            "--no-daemon",
            "--offline",
            "-q",
            "-g",
            folder.resolve("home").toString(),
            "classes");

    buildChangeAndRebuild(
        () -> Outcome.run(folder, command), folder.resolve("build/classes/java/main"));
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

    project.add("com.acme.A", "class A {}");
    build.get().succeeded();
    assertThat(operators.get()).isEmpty();
    assertThat(Files.exists(classes.resolve("META-INF/opsmith/acme/schemas.txt"))).isFalse();
  }

  @Test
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
