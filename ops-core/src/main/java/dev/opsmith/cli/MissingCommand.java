package dev.opsmith.cli;

import dev.opsmith.annotation.Tag;
import dev.opsmith.listing.Listing;
import dev.opsmith.program.archive.ArchiveFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "missing",
    sortOptions = false,
    description =
        "Lists the schemas that a backend has yet to write kernels for, and exits with 1 if there are any. Those that the most overloads need come first.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MissingCommand implements Callable<Integer> {
  private static final String NEW_BACKEND = "A new backend";

  @Spec CommandSpec spec;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "The backend's class. By default, one that has no kernels yet.")
  @Nullable String backend;

  @Option(
      names = "--for",
      paramLabel = "MODEL",
      description = "List only what running this .pt2 archive or saved program needs.")
  @Nullable Path file;

  @Option(
      names = "--bind",
      paramLabel = "NAME=OPERATOR",
      description = "Call OPERATOR where the model has NAME. May be repeated.")
  Map<String, String> bound = new LinkedHashMap<>();

  @Option(names = "--counts", description = "Say in a comment how many overloads need each kernel.")
  boolean showsCounts;

  @Option(
      names = "--specialized",
      negatable = true,
      description =
          "Only the kernels that nothing but linear algebra, FFT and special functions need. They otherwise come last.")
  @Nullable Boolean specialized;

  @Mixin Libraries libraries;

  @Override
  public Integer call() throws BadInputException {
    if (file == null && !bound.isEmpty()) {
      throw new BadInputException("--bind needs a model; add --for");
    }
    Catalog catalog = libraries.catalog();
    String type =
        backend == null ? NEW_BACKEND : catalog.backend(backend, spec.commandLine().getErr());
    return Model.withLibraries(libraries.paths, () -> list(catalog, type));
  }

  private int list(Catalog catalog, String type) throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    KernelDependencies dependencies =
        new KernelDependencies(catalog, type, Thread.currentThread().getContextClassLoader());
    Map<String, Long> counts = dependencies.counts();
    Set<String> wanted =
        file == null
            ? counts.keySet()
            : ArchiveFiles.open(
                file,
                false,
                archive ->
                    new ModelKernels(catalog, type, dependencies)
                        .lackedFor(archive, Model.bindings(bound), err));
    List<Listing.Overload> missing =
        catalog.missing(type).stream()
            .filter(each -> wanted.contains(each.name()))
            .filter(each -> specialized == null || specialized == isSpecialized(each))
            .sorted(
                Comparator.comparing(MissingCommand::isSpecialized)
                    .thenComparing(each -> -counts.getOrDefault(each.name(), 0L)))
            .toList();
    for (Listing.Overload each : missing) {
      spec.commandLine()
          .getOut()
          .println(each.schema() + (showsCounts ? "  # needed by " + counts.get(each.name()) : ""));
    }
    String lacking =
        file == null
            ? "%s of %s overloads; 'skeleton --backend' writes their methods."
                .formatted(missing.size(), catalog.overloads().size())
            : "%s kernels for this model; give this list to 'skeleton --backend' to have their methods written."
                .formatted(missing.size());
    err.println(type + " lacks " + (missing.isEmpty() ? "nothing." : lacking));
    long rare = missing.stream().filter(MissingCommand::isSpecialized).count();
    if (rare > 0 && specialized == null) {
      err.println(
          "Only linear algebra, FFT and special functions need the last %s; --no-specialized lists just the first %s."
              .formatted(rare, missing.size() - rare));
    }
    return missing.isEmpty() ? 0 : Main.FINDING;
  }

  private static boolean isSpecialized(Listing.Overload overload) {
    return overload.tags().has(Tag.SPECIALIZED);
  }
}
