package dev.opsmith.listing;

import dev.opsmith.listing.Listing.Extended;
import dev.opsmith.listing.Listing.Method;
import dev.opsmith.listing.Listing.Overload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A listing as text to review, with one line for each overload. It has no places in the sources and
 * no comments, so it changes only when what the library offers does. All but the schemas stands
 * behind a {@code #}, which makes a dump a file of schemas too.
 */
public final class Dump {
  private static final String LIBRARY = "# Opsmith dump of the library ";
  private static final String EXTENSIONS = "# Opsmith dump of the extensions beside ";
  private static final String NOTHING = "# Opsmith dump of nothing";

  /**
   * What a dump's first line says of the compilation that it describes.
   *
   * @param library the library's id, or empty if there is none
   * @param someClass without a library, one of the compilation's classes; otherwise empty
   */
  public record Subject(String library, String someClass) {
    public static Subject of(Listing listing) {
      Stream<String> owners =
          listing.extended().stream().flatMap(Extended::methods).map(Method::owner).sorted();
      String someClass = Stream.concat(owners, listing.backends().stream()).findFirst().orElse("");
      return new Subject(listing.id(), listing.id().isEmpty() ? someClass : "");
    }
  }

  private Dump() {}

  public static List<String> lines(Listing listing) {
    Subject subject = Subject.of(listing);
    List<String> lines = new ArrayList<>();
    lines.add(
        !subject.library().isEmpty()
            ? LIBRARY + subject.library()
            : subject.someClass().isEmpty() ? NOTHING : EXTENSIONS + subject.someClass());
    listing.overloads().forEach(overload -> lines.add(line(overload)));
    listing.extended().forEach(extended -> lines.add(line(extended)));
    listing.backends().forEach(backend -> lines.add("# backend " + backend));
    return lines;
  }

  /** Returns the lines of a file, without what an editor or a checkout may have added. */
  public static List<String> linesIn(String text) {
    return text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
  }

  /** Returns nothing if this is not the first line of a dump. */
  public static Optional<Subject> subjectOf(String line) {
    if (line.startsWith(LIBRARY)) {
      return Optional.of(new Subject(line.substring(LIBRARY.length()), ""));
    }
    if (line.startsWith(EXTENSIONS)) {
      return Optional.of(new Subject("", line.substring(EXTENSIONS.length())));
    }
    return line.equals(NOTHING) ? Optional.of(new Subject("", "")) : Optional.empty();
  }

  private static String line(Overload overload) {
    List<String> facts = new ArrayList<>(overload.composite() ? List.of("composite") : List.of());
    if (overload.pointwise().areCompiled()) {
      facts.add("compiled");
    }
    add(
        facts,
        "backends",
        subjects(overload.kernels().stream().skip(overload.composite() ? 1 : 0).toList()));
    add(facts, "gradients", subjects(overload.derivatives()));
    add(facts, "derived gradients", overload.pointwise().gradients());
    add(facts, "replaces", overload.patterns().stream().map(Method::name).toList());
    if (overload.differentiable()
        && overload.derivatives().isEmpty()
        && overload.pointwise().gradients().isEmpty()) {
      facts.add("differentiable");
    }
    if (!overload.shapes().isEmpty()) {
      facts.add("shapes: " + overload.shapes());
    }
    add(facts, "tags", overload.tags().own());
    overload.tags().arguments().forEach((name, tags) -> add(facts, "tags of " + name, tags));
    overload
        .constants()
        .forEach((name, constants) -> add(facts, "constants of " + name, constants));
    add(facts, "constants for removal", overload.lifecycle().constantsForRemoval());
    if (overload.lifecycle().deprecation() != null) {
      facts.add(overload.lifecycle().deprecation().toString());
    }
    add(facts, "formerly", overload.lifecycle().formerNames());
    return overload.schema() + "  # " + String.join("; ", facts);
  }

  private static String line(Extended extended) {
    List<String> facts = new ArrayList<>(List.of("# extends " + extended.name()));
    add(facts, "backends", subjects(extended.kernels()));
    add(facts, "gradients", subjects(extended.derivatives()));
    add(facts, "replaces", extended.patterns().stream().map(Method::name).toList());
    add(facts, "intercepted by", subjects(extended.interceptors()));
    return String.join("; ", facts);
  }

  private static List<String> subjects(List<Method> methods) {
    return methods.stream()
        .map(
            each ->
                each.subject().replaceFirst("^dev\\.opsmith\\.(?=\\p{Upper})", "")
                    + (each.forRemoval() ? " (for removal)" : ""))
        .toList();
  }

  private static void add(List<String> facts, String label, Collection<?> values) {
    if (!values.isEmpty()) {
      facts.add(
          label + ": " + values.stream().map(String::valueOf).collect(Collectors.joining(", ")));
    }
  }
}
