package dev.opsmith.processor;

import dev.opsmith.declaration.Mistake;
import dev.opsmith.declaration.Release;
import dev.opsmith.processor.model.Listing;
import dev.opsmith.processor.output.ListingReader;
import dev.opsmith.processor.read.LibraryReader;
import dev.opsmith.processor.read.Reporter;
import dev.opsmith.processor.read.Targets;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
      return file == null ? null : ListingReader.read(Path.of(file));
    } catch (IOException | InvalidPathException e) {
      reporter.report(
          null, Mistake.BAD_BASELINE, String.valueOf(file), String.valueOf(e.getMessage()));
      return null;
    }
  }

  /** Reports each break at its overload's method, or at the library if that is gone. */
  void report(List<Release.Change> breaks, LibraryReader reader) {
    for (Release.Change change : breaks) {
      Element method = reader.sites().methodOf(change.overload().replaceFirst(".*::", ""));
      reporter.report(
          method == null ? reader.anchor() : method,
          Mistake.BREAKING_CHANGE,
          change.overload(),
          change.reason());
    }
  }

  /** For a compilation that has no library. Takes the listings of its earlier builds. */
  void checkNoLibraryIsLost(List<Listing> earlier, Supplier<Targets> targets) {
    Listing released = read();
    if (released != null) {
      String namespace = released.name().namespace();
      boolean wasOwn = earlier.stream().anyMatch(each -> each.name().namespace().equals(namespace));
      if (wasOwn || !targets.get().isUpstream(namespace)) {
        reporter.report(
            null,
            Mistake.BREAKING_CHANGE,
            "the namespace " + namespace,
            "it has no operators left");
      }
    }
  }
}
