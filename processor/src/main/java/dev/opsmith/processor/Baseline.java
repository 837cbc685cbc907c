package dev.opsmith.processor;

import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.listing.Change;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingFiles;
import dev.opsmith.listing.ReleaseComparison;
import dev.opsmith.processor.read.KnownOperators;
import dev.opsmith.processor.read.LibraryReader;
import dev.opsmith.processor.read.Reporter;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** The listing of the release that a build is held to, if an option names one. */
final class Baseline {
  static final String OPTION = "opsmith.baseline";

  private final Map<String, String> options;
  private final Reporter reporter;

  Baseline(Map<String, String> options, Reporter reporter) {
    this.options = options;
    this.reporter = reporter;
  }

  boolean isGiven() {
    return options.containsKey(OPTION);
  }

  /** The listing; null if there is none, or if it cannot be read, which is reported. */
  @Nullable Listing read() {
    String file = options.get(OPTION);
    try {
      return file == null ? null : ListingFiles.readLibrary(Path.of(file));
    } catch (IOException | InvalidPathException e) {
      reporter.report(
          null,
          ProblemKind.BAD_BASELINE,
          String.valueOf(file),
          e instanceof NoSuchFileException
              ? "there is no such file"
              : String.valueOf(e.getMessage()));
      return null;
    }
  }

  /** Returns, for each stub's signature, the qualified name of the overload that has it. */
  static Map<String, String> overloadsByStub(@Nullable Listing released) {
    Map<String, String> overloads = new HashMap<>();
    if (released != null) {
      released
          .overloads()
          .forEach(each -> each.stubs().forEach(stub -> overloads.put(stub, each.name())));
    }
    return overloads;
  }

  /**
   * Reports each break at its overload's method, or at the library if that is gone.
   *
   * @param declared the names in source, so that an overload with other mistakes is not called gone
   */
  void check(Listing released, Listing now, Set<String> declared, LibraryReader reader) {
    Set<String> faulty = new HashSet<>(declared);
    now.overloads().forEach(each -> faulty.remove(each.name()));
    for (Change change : ReleaseComparison.changes(List.of(released), List.of(now))) {
      if (!change.effect().isBreak() || faulty.contains(change.overload())) {
        continue;
      }
      Element method = reader.sites().methodOf(change.overload().replaceFirst(".*::", ""));
      reporter.report(
          method == null ? reader.anchor() : method,
          ProblemKind.BREAKING_CHANGE,
          change.overload(),
          change.reason());
    }
  }

  /** For a compilation that has no library. Takes the listings of its earlier builds. */
  void checkNoLibraryIsLost(List<Listing> earlier, Supplier<KnownOperators> targets) {
    Listing released = read();
    if (released != null) {
      String namespace = released.namespace();
      boolean wasOwn = earlier.stream().anyMatch(each -> each.namespace().equals(namespace));
      if (wasOwn || !targets.get().isUpstream(namespace)) {
        reporter.report(
            null,
            ProblemKind.BREAKING_CHANGE,
            "the namespace " + namespace,
            "it has no operators left");
      }
    }
  }
}
