package dev.opsmith.cli;

import dev.opsmith.listing.Change;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ReleaseComparison;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "diff",
    description =
        "Says what a change to a library breaks, and what backends must do. It exits with 1 for a break.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DiffCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "OLD",
      description = "A jar, a folder, an operators.json or a schemas.txt.")
  Path before;

  @Parameters(index = "1", paramLabel = "NEW", description = "The same, after the change.")
  Path after;

  @Override
  public Integer call() throws BadInputException {
    List<Listing> old = ListingSource.read(before);
    List<Listing> now = ListingSource.read(after);
    boolean knowsJava =
        Stream.concat(old.stream(), now.stream()).noneMatch(Listing::hasOnlySchemas);
    List<Change> changes = ReleaseComparison.changes(old, now);
    PrintWriter out = spec.commandLine().getOut();
    changes.stream()
        .collect(Collectors.groupingBy(Change::effect, TreeMap::new, Collectors.toList()))
        .forEach(
            (effect, own) -> {
              out.println(title(effect));
              own.forEach(change -> out.println("  " + change.overload() + ": " + change.reason()));
            });
    boolean breaks = changes.stream().anyMatch(change -> change.effect().isBreak());
    if (!breaks) {
      out.println("Compatible.");
    }
    if (!knowsJava) {
      out.println(
          "A file of schemas says nothing of Java or of backends, so only calls by name were judged.");
    }
    return breaks ? Main.FINDING : 0;
  }

  private static String title(Change.Effect effect) {
    return switch (effect) {
      case BREAKS_CALLS_BY_NAME -> "Breaks calls by name and saved programs:";
      case BREAKS_JAVA_CALLERS -> "Breaks compiled Java callers:";
      case BREAKS_BACKENDS -> "Breaks backends:";
      case BACKENDS_ADD -> "Backends must add:";
      case BACKENDS_MAY_DROP -> "Backends may drop:";
    };
  }
}
