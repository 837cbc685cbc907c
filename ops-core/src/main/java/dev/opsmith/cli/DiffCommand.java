package dev.opsmith.cli;

import dev.opsmith.listing.AcceptedBreaks;
import dev.opsmith.listing.Change;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ReleaseComparison;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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

  @Option(
      names = "--library",
      paramLabel = "JAR_OR_DIR",
      description = "A further module of the new release. May be repeated.")
  List<Path> modules = new ArrayList<>();

  @Option(
      names = "--old-library",
      paramLabel = "JAR_OR_DIR",
      description = "A further module of the old release. May be repeated.")
  List<Path> oldModules = new ArrayList<>();

  @Option(
      names = "--accept",
      paramLabel = "FILE",
      description = "The breaks that are accepted, each with its reason.")
  @Nullable Path acceptedFile;

  @Override
  public Integer call() throws BadInputException {
    List<Listing> old = read(before, oldModules);
    List<Listing> now = read(after, modules);
    AcceptedBreaks accepted = readAccepted();
    List<Change> changes = ReleaseComparison.changes(old, now);
    List<Change> open = changes.stream().filter(change -> !accepted.accepts(change)).toList();
    for (Change.Effect effect : Change.Effect.values()) {
      section(
          title(effect),
          open.stream()
              .filter(change -> change.effect() == effect)
              .map(change -> change.subject() + ": " + change.reason()));
    }
    section(
        "Accepted breaks:",
        changes.stream()
            .filter(accepted::accepts)
            .map(change -> change.id() + ": " + accepted.reasons().get(change.id())));
    section("Accepted, but no break; remove these lines:", accepted.unusedBy(changes).stream());
    List<Change> breaks = open.stream().filter(change -> change.effect().isBreak()).toList();
    section(
        "To accept a break, give --accept a file with its line, followed by the reason:",
        breaks.stream().map(Change::id));
    PrintWriter out = spec.commandLine().getOut();
    if (breaks.isEmpty()) {
      out.println(open.size() == changes.size() ? "Compatible." : "Every break is accepted.");
    }
    if (Stream.concat(old.stream(), now.stream()).anyMatch(Listing::hasOnlySchemas)) {
      out.println(
          "A file of schemas says nothing of Java or of backends, so only calls by name were judged.");
    }
    return breaks.isEmpty() ? 0 : Main.FINDING;
  }

  private static List<Listing> read(Path first, List<Path> others) throws BadInputException {
    List<Listing> listings = new ArrayList<>(ListingSource.read(first));
    for (Path other : others) {
      listings.addAll(ListingSource.read(other));
    }
    return listings;
  }

  private AcceptedBreaks readAccepted() throws BadInputException {
    if (acceptedFile == null) {
      return AcceptedBreaks.NONE;
    }
    try {
      return AcceptedBreaks.parse(SchemaFile.text(acceptedFile));
    } catch (IOException e) {
      throw new BadInputException("read", acceptedFile, e);
    }
  }

  private void section(String title, Stream<String> lines) {
    List<String> all = lines.distinct().toList();
    if (!all.isEmpty()) {
      spec.commandLine().getOut().println(title);
      all.forEach(line -> spec.commandLine().getOut().println("  " + line));
    }
  }

  private static String title(Change.Effect effect) {
    return switch (effect) {
      case BREAKS_CALLS_BY_NAME -> "Breaks calls by name and saved programs:";
      case BREAKS_JAVA_CALLERS -> "Breaks compiled Java callers:";
      case BREAKS_GRADIENTS -> "Breaks gradients:";
      case BREAKS_BACKEND_USERS -> "Breaks the users of a backend:";
      case RENAMED -> "Renamed:";
      case DEPRECATED -> "Deprecated:";
      case REMOVED_AS_ANNOUNCED -> "Removed, as the old release announced:";
      case BREAKS_BACKENDS -> "Breaks backends:";
      case BACKENDS_ADD -> "Backends must add:";
      case BACKENDS_MAY_DROP -> "Backends may drop:";
    };
  }
}
