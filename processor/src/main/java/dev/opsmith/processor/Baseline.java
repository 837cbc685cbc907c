package dev.opsmith.processor;

import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.listing.AcceptedBreaks;
import dev.opsmith.listing.Change;
import dev.opsmith.listing.Dump;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingFiles;
import dev.opsmith.listing.ListingJson;
import dev.opsmith.listing.ReleaseComparison;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.read.KnownOperators;
import dev.opsmith.processor.read.LibraryReader;
import dev.opsmith.processor.read.Reporter;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The release that a build is held to, if an option names one. */
final class Baseline {
  static final String OPTION = "opsmith.baseline";
  static final String ACCEPTED_OPTION = "opsmith.acceptedBreaks";

  private final Map<String, String> options;
  private final Reporter reporter;
  private final List<Listing> released;

  Baseline(Map<String, String> options, Reporter reporter) {
    this.options = options;
    this.reporter = reporter;
    this.released =
        isGiven() ? read(Objects.requireNonNullElse(options.get(OPTION), "")) : List.of();
  }

  boolean isGiven() {
    return options.containsKey(OPTION);
  }

  /** Returns, for each stub's signature in a library, the name of the overload that had it. */
  Map<String, String> overloadsByStub(LibraryName library) {
    Map<String, String> overloads = new HashMap<>();
    released.stream()
        .filter(
            listing ->
                listing.id().equals(library.id())
                    || listing.facade().equals(library.facade().canonicalName()))
        .flatMap(listing -> listing.overloads().stream())
        .forEach(each -> each.stubs().forEach(stub -> overloads.put(stub, each.name())));
    return overloads;
  }

  /**
   * Reports each break at its overload's method, or at the library if that is gone.
   *
   * @param isOfAnother tells what describes another compilation. Tests are often compiled with the
   *     options of the library that they test.
   */
  void check(
      Listing now,
      Predicate<Dump.Subject> isOfAnother,
      KnownOperators targets,
      LibraryReader reader) {
    List<Listing> before =
        released.stream().filter(listing -> !isOfAnother.test(Dump.Subject.of(listing))).toList();
    if (before.isEmpty()) {
      return;
    }
    // A kernel or a formula with a mistake is not in the listing, and would be called gone.
    boolean hasMistakes = reporter.hasErrors();
    AcceptedBreaks accepted = readAccepted();
    List<Change> changes =
        ReleaseComparison.changes(before, now.hasOnlySchemas() ? List.of() : List.of(now));
    Map<String, List<Change>> breaks =
        changes.stream()
            .filter(
                change ->
                    change.effect().isBreak()
                        && !accepted.accepts(change)
                        && !targets.isFaulty(change.subject()))
            .filter(change -> !(hasMistakes && concernsExtensions(change)))
            .collect(Collectors.groupingBy(Change::id, LinkedHashMap::new, Collectors.toList()));
    for (List<Change> same : breaks.values()) {
      Change change = same.get(0);
      String reasons = same.stream().map(Change::reason).collect(Collectors.joining("; "));
      reporter.report(
          reader.methodOf(targets.currentName(change.subject())),
          ProblemKind.BREAKING_CHANGE,
          change.subject(),
          reasons,
          advice(change, targets),
          change.key());
    }
    for (String unused : hasMistakes ? List.<String>of() : accepted.unusedBy(changes)) {
      reporter.report(
          null,
          ProblemKind.UNUSED_ACCEPTED_BREAK,
          String.valueOf(options.get(ACCEPTED_OPTION)),
          unused);
    }
  }

  private static boolean concernsExtensions(Change change) {
    return change.effect() == Change.Effect.BREAKS_GRADIENTS
        || change.effect() == Change.Effect.BREAKS_BACKEND_USERS;
  }

  private static String advice(Change change, KnownOperators targets) {
    if (change.key().contains(":")
        && concernsExtensions(change)
        && targets.find(change.subject()) == null) {
      return "Its operator is gone too.";
    }
    return switch (change.key().replaceFirst(":.*", ":")) {
      case "removed" ->
          concernsExtensions(change)
              ? "Put it back."
              : "If it was renamed, add @Formerly(\"" + change.subject() + "\").";
      case "gradient:", "kernel:", "constant:" ->
          "Put it back. To retire it, release it as @Deprecated(forRemoval = true) first.";
      case "gradient" -> "Keep the gradient, with a composite body or with formulas.";
      case "derived:", "compiled" ->
          "The tool's show command says what keeps the body from being compiled.";
      case "formerly:" -> "Keep the name in @Formerly.";
      case "facade" -> "Keep the old class with @OpLibrary(facade = ...).";
      default -> "Undo the change, and add an overload for what is new.";
    };
  }

  private List<Listing> read(String file) {
    try {
      Path path = Path.of(file);
      return ListingFiles.isJarOrFolder(path)
          ? ListingFiles.readAll(path)
          : List.of(ListingJson.parse(TextFiles.read(path)));
    } catch (IOException | InvalidPathException e) {
      reporter.report(null, ProblemKind.BAD_BASELINE, file, TextFiles.reason(e));
      return List.of();
    }
  }

  private AcceptedBreaks readAccepted() {
    String file = options.get(ACCEPTED_OPTION);
    try {
      return file == null
          ? AcceptedBreaks.NONE
          : AcceptedBreaks.parse(TextFiles.read(Path.of(file)));
    } catch (IOException | InvalidPathException e) {
      reporter.report(
          null, ProblemKind.BAD_ACCEPTED_BREAKS, String.valueOf(file), TextFiles.reason(e));
      return AcceptedBreaks.NONE;
    }
  }
}
