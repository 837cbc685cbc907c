package dev.opsmith.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;

/**
 * A repository of the tests' own that has Opsmith's jars, so that the developer's is read and never
 * written.
 */
final class MavenRepository {
  private static final Path FOLDER = Jars.ROOT.resolve("ops-core/target/it-repository");

  /** The address of the developer's repository. */
  static final String CACHE = Path.of(System.getProperty("build.repository")).toUri().toString();

  /** The lines with which a pom finds everything else in the developer's repository. */
  static final String POM_LINES =
      """
  <repositories><repository><id>cache</id><url>%s</url></repository></repositories>
  <pluginRepositories><pluginRepository><id>cache</id><url>%1$s</url></pluginRepository></pluginRepositories>
  """
          .formatted(CACHE);

  private MavenRepository() {}

  /**
   * Fills the repository of one test class, since classes run at the same time, and returns its
   * folder.
   */
  static Path install(Class<?> test) throws IOException {
    Path repository = FOLDER.resolve(test.getSimpleName());
    install(repository, "opsmith-parent", "pom", Jars.ROOT.resolve("pom.xml"));
    for (var jar :
        Map.of(
                "opsmith-annotations",
                Jars.ANNOTATIONS,
                "opsmith-processor",
                Jars.PROCESSOR,
                "opsmith-core",
                Jars.CORE)
            .entrySet()) {
      install(repository, jar.getKey(), "jar", jar.getValue());
      Path reduced = jar.getValue().resolveSibling("published-pom.xml");
      install(
          repository,
          jar.getKey(),
          "pom",
          Files.exists(reduced) ? reduced : jar.getValue().getParent().resolveSibling("pom.xml"));
    }
    return repository;
  }

  private static void install(Path repository, String artifact, String extension, Path file)
      throws IOException {
    Path target =
        Files.createDirectories(repository.resolve("dev/opsmith/" + artifact + "/" + Jars.VERSION));
    Files.copy(
        file,
        target.resolve(artifact + "-" + Jars.VERSION + "." + extension),
        StandardCopyOption.REPLACE_EXISTING);
  }
}
