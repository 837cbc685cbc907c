package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingJson;
import dev.opsmith.program.Models;
import dev.opsmith.syntax.JavaText;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backends that have a given list of kernels, each borrowed from the CPU, and no fallback. */
final class BackendsIT {
  private static final int MOST_ORDINARY_KERNELS = 110;
  private static final String EVERY_DTYPE =
      ExtensionsIT.BACKEND.replace(
          "public Gpu() {}",
          "public Gpu() {} @Override public boolean supports(DType dtype) { return true; }");

  @TempDir Path folder;

  @Test
  @Tag("heavy")
  void aBackendWithJustWhatIsMissingPassesEveryCase() throws IOException {
    List<String> missing = missing();
    Project project =
        backendWith(
            missing,
            EVERY_DTYPE,
            "Borrowed.verifyEveryCase(GPU, name -> true); Borrowed.checkOwnAndPortableKernels(GPU); Borrowed.checkInterceptorsSeeNoInnerCalls(GPU);");

    assertThat(missing("--no-specialized").size()).isIn(Range.closed(1, MOST_ORDINARY_KERNELS));
    assertThat(
            Outcome.runTool("missing", "--backend", "Gpu", "--library", project.classes)
                .succeeded())
        .isEqualTo("gpu.Gpu lacks nothing.");
    run(project);
  }

  @Test
  @Tag("heavy")
  void aBackendWithTheKernelsOfTheFirstReleaseStillRunsItsOverloads() throws IOException {
    List<Listing.Overload> released =
        ListingJson.parse(Files.readString(Path.of("baseline/operators.json"))).overloads();
    List<String> kernels =
        released.stream()
            .filter(
                each ->
                    !each.composite()
                        && each.schema().arguments().stream()
                            .anyMatch(OperatorVariants::choosesBackend))
            .map(each -> each.schema().toString())
            .toList();
    String names =
        released.stream().map(each -> '"' + each.name() + '"').collect(Collectors.joining(", "));

    assertThat(released).hasSize(504);
    assertThat(kernels).hasSize(222);
    run(
        backendWith(
            kernels,
            ExtensionsIT.BACKEND,
            "Borrowed.verifyEveryCase(GPU, List.of(%s)::contains); dev.opsmith.testing.BackendCheck.of(GPU).check();"
                .formatted(names)));
  }

  @Test
  void aBackendWithJustWhatAModelNeedsRunsIt() throws IOException {
    Path model = Models.file("mixed.pt2").toAbsolutePath();
    List<String> missing = missing("--for", model);

    run(
        backendWith(
            missing,
            ExtensionsIT.BACKEND,
            "Borrowed.checkModel(GPU, java.nio.file.Path.of(%s), java.nio.file.Path.of(%s));"
                .formatted(
                    JavaText.literal(model.toString()),
                    JavaText.literal(model.resolveSibling("mixed-input.npy").toString()))));
  }

  private Project backendWith(List<String> schemas, String backend, String statements)
      throws IOException {
    Project project = new Project(folder);
    project.add("gpu.Gpu", backend);
    project.compile().succeeded();
    Outcome.runTool(
            "skeleton",
            Files.write(folder.resolve("schemas.txt"), schemas),
            "--backend",
            "Gpu",
            "--library",
            project.classes,
            "--package",
            "gpu",
            "--out",
            project.sources)
        .succeeded();
    for (Path file : project.files()) {
      Files.writeString(
          file,
          Pattern.compile("static (\\S+) \\w+\\((.*)\\) \\{\\s+throw .*\"(\\S+) awaits.*")
              .matcher(Files.readString(file))
              .replaceAll(BackendsIT::borrowing));
    }
    project.add(
        "gpu.Main",
        """
        import dev.opsmith.backend.Borrowed;
        class Main {
          static final Device GPU = Device.of("gpu");
          static Object borrow(String name, Object... values) { return Borrowed.run(name, GPU, values); }
          public static void main(String[] a) throws Exception { %s }
        }
        """
            .formatted(statements));
    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(each -> !each.isEmpty())
        .map(Path::of)
        .forEach(project.dependencies::add);
    project.warningsFail = false;
    project.compile().succeeded();
    return project;
  }

  private static List<String> missing(Object... options) {
    return Outcome.runTool(Stream.concat(Stream.of("missing"), Stream.of(options)).toArray())
        .output()
        .lines()
        .filter(line -> line.contains("::"))
        .toList();
  }

  private static void run(Project project) throws IOException {
    String reference = System.getProperty("opsmith.reference");
    project
        .run(
            "gpu.Main",
            reference == null ? new String[0] : new String[] {"-Dopsmith.reference=" + reference})
        .succeeded();
  }

  private static String borrowing(MatchResult method) {
    String names =
        Stream.of(method.group(2).split(", ", -1))
            .map(each -> each.substring(each.lastIndexOf(' ') + 1))
            .collect(Collectors.joining(", "));
    return "static $1 kernel"
        + method.start()
        + "($2) { return ($1) Main.borrow(\"$3\", "
        + names
        + ");";
  }
}
