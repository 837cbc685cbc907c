package dev.opsmith.cli;

import dev.opsmith.listing.Listing;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description =
        "Finds what would fail if these jars ran together, and exits with 1 if there is anything.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CheckCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--library",
      required = true,
      arity = "1..*",
      paramLabel = "JAR_OR_DIR",
      description =
          "The libraries, extensions and backends. The built-in library is always among them.")
  List<Path> paths;

  @Override
  public Integer call() throws BadInputException {
    // Two copies of one library are harmless, and count as one.
    Map<Listing, String> jars = new LinkedHashMap<>();
    for (Path path : paths) {
      ListingSource.read(path).forEach(listing -> jars.putIfAbsent(listing, path.toString()));
    }
    if (jars.keySet().stream().noneMatch(Libraries::isBuiltIn)) {
      Libraries.builtIn().forEach(listing -> jars.put(listing, "opsmith-core"));
    }
    List<String> conflicts = Conflicts.among(jars);
    PrintWriter out = spec.commandLine().getOut();
    conflicts.forEach(out::println);
    if (conflicts.isEmpty()) {
      out.println("No conflicts.");
    }
    return conflicts.isEmpty() ? 0 : Main.FINDING;
  }
}
