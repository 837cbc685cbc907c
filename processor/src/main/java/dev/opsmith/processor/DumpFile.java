package dev.opsmith.processor;

import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.listing.Dump;
import dev.opsmith.listing.Listing;
import dev.opsmith.processor.read.Reporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The dump that is checked in beside the sources, if an option names one. */
final class DumpFile {
  static final String OPTION = "opsmith.dump";
  static final String UPDATE_OPTION = "opsmith.updateDump";

  private static final int MOST_LINES_SHOWN = 20;

  private final @Nullable String file;
  private final boolean updates;
  private final Reporter reporter;

  DumpFile(Map<String, String> options, Reporter reporter) {
    // An option that is given without a value maps to null.
    String update =
        Objects.requireNonNullElse(options.getOrDefault(UPDATE_OPTION, "false"), "true");
    this.file = options.get(OPTION);
    this.updates = update.equals("true");
    this.reporter = reporter;
    if (!updates && !update.equals("false")) {
      reporter.report(null, ProblemKind.BAD_OPTION, UPDATE_OPTION, update, "true or false");
    } else if (file == null && (updates || options.containsKey(OPTION))) {
      reporter.report(null, ProblemKind.BAD_OPTION, OPTION, "", "-A" + OPTION + "=FILE");
    }
  }

  boolean isGiven() {
    return file != null;
  }

  /** Checks or updates the file, unless it is the dump of another compilation. */
  void check(Listing now, Predicate<Dump.Subject> isOfAnother) {
    // Under a compiler that shows no bodies, the listing lacks what the dump says of them.
    if (file == null || now.overloads().stream().anyMatch(each -> !each.pointwise().areKnown())) {
      return;
    }
    try {
      Path path = Path.of(file).toAbsolutePath();
      List<String> found = Files.exists(path) ? Dump.linesIn(TextFiles.read(path)) : List.of();
      List<String> wanted = Dump.lines(now);
      if (found.equals(wanted) || (!found.isEmpty() && isOfAnother.test(subjectOf(found)))) {
        return;
      }
      if (updates) {
        Files.createDirectories(path.resolveSibling("."));
        Files.writeString(path, String.join("\n", wanted) + "\n");
      } else {
        reporter.report(null, ProblemKind.STALE_DUMP, file, differences(found, wanted));
      }
    } catch (IOException | InvalidPathException e) {
      reporter.report(null, ProblemKind.BAD_DUMP, file, TextFiles.reason(e));
    }
  }

  /** A slip in the option must not overwrite some other file. */
  private static Dump.Subject subjectOf(List<String> lines) throws IOException {
    return lines.stream()
        .flatMap(line -> Dump.subjectOf(line).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "it has no line that starts with \"# Opsmith dump of\". Name another file, or delete this one"));
  }

  private static String differences(List<String> found, List<String> wanted) {
    List<String> lines =
        Stream.concat(
                without(found, wanted).map(line -> "  - " + line),
                without(wanted, found).map(line -> "  + " + line))
            .toList();
    if (lines.isEmpty()) {
      return "  Its lines are repeated or in another order.";
    }
    String more =
        lines.size() > MOST_LINES_SHOWN
            ? "\n  and " + (lines.size() - MOST_LINES_SHOWN) + " more"
            : "";
    return lines.stream().limit(MOST_LINES_SHOWN).collect(Collectors.joining("\n")) + more;
  }

  private static Stream<String> without(List<String> lines, List<String> others) {
    return lines.stream().filter(Predicate.not(new HashSet<>(others)::contains));
  }
}
