package dev.opsmith.cli;

import dev.opsmith.Cpu;
import dev.opsmith.declaration.Deprecation;
import dev.opsmith.declaration.Lifecycle;
import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.listing.KernelNeeds;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.Listing.Overload;
import dev.opsmith.schema.Schema;
import dev.opsmith.syntax.Spelling;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The overloads of several listings, each with what the others add to it. */
final class Catalog {

  private final SortedMap<String, Overload> overloads = new TreeMap<>();
  private final Map<String, String> renamed = new HashMap<>();
  private final Map<String, String> facades = new HashMap<>();
  private final Map<String, List<Overload>> registries = new HashMap<>();
  private final SortedSet<String> backends = new TreeSet<>(List.of(Cpu.class.getName()));

  Catalog(List<Listing> listings) throws BadInputException {
    for (Listing listing : listings) {
      backends.addAll(listing.backends());
      registries.put(listing.facade() + "Library", listing.overloads());
      for (Overload overload : listing.overloads()) {
        if (overloads.put(overload.name(), overload) != null) {
          throw new BadInputException(
              "two libraries declare " + overload.name() + "; to compare them, use diff");
        }
        facades.put(overload.name(), listing.facade());
        overload.lifecycle().formerNames().forEach(name -> renamed.put(name, overload.name()));
      }
    }
    for (Listing listing : listings) {
      for (Listing.Extended extension : listing.extended()) {
        extend(extension);
      }
    }
    markDifferentiableForms();
    overloads
        .values()
        .forEach(each -> each.kernels().forEach(kernel -> backends.add(kernel.subject())));
    backends.remove(KernelNeeds.ANY_BACKEND);
  }

  Collection<Overload> overloads() {
    return overloads.values();
  }

  /** The CPU first. */
  List<String> backends() {
    return backends.stream()
        .sorted(Comparator.comparing(name -> !name.equals(Cpu.class.getName())))
        .toList();
  }

  String facade(Overload overload) {
    return facades.getOrDefault(overload.name(), "");
  }

  /** Returns an overload's longest stub, with simple names for its types; empty if it has none. */
  String stub(Overload overload) {
    List<String> stubs = overload.stubs();
    return stubs.isEmpty()
        ? ""
        : facade(overload)
            + "."
            + stubs.get(stubs.size() - 1).replaceAll("[\\w$]+\\.", "").replace(",", ", ");
  }

  /** Returns the word for one of an overload's kernels, which is usually its backend's name. */
  static String role(Overload overload, Listing.Method kernel) {
    if (kernel.subject().equals(KernelNeeds.ANY_BACKEND)) {
      return overload.composite() ? "body" : "portable";
    }
    return simpleName(kernel.subject());
  }

  static String names(Set<? extends Enum<?>> tags) {
    return tags.stream().map(Enum::name).collect(Collectors.joining(", "));
  }

  Overload overload(String name) throws BadInputException {
    return find(name).orElseThrow(() -> unknown(name));
  }

  Optional<Overload> find(String name) {
    return Optional.ofNullable(overloads.get(renamed.getOrDefault(name, name)));
  }

  /**
   * Returns the overload that a generated registry gives a number to, or null if it is not here.
   */
  @Nullable String nameInRegistry(String registry, int number) {
    List<Overload> numbered = registries.getOrDefault(registry, List.of());
    return number < numbered.size() ? numbered.get(number).name() : null;
  }

  /** Returns the overloads of an operator, or one of them, by a name in schemas, Python or Java. */
  List<Overload> named(String name) throws BadInputException {
    String translated = PythonNames.translate(name);
    List<Predicate<Overload>> readings =
        List.of(
            each -> isCalled(each.name(), name),
            each -> isCalled(each.name(), translated),
            each -> hasStub(each, name),
            each ->
                each.names().stream()
                    .anyMatch(own -> isCalled(own, name) || isCalled(own, translated)));
    for (Predicate<Overload> reading : readings) {
      List<Overload> found = overloads().stream().filter(reading).toList();
      if (!found.isEmpty()) {
        return found;
      }
    }
    throw unknown(name);
  }

  /** The namespace may be left off, and the unnamed overload is {@code default}, as in PyTorch. */
  private static boolean isCalled(String qualified, String name) {
    return Stream.of(
            qualified.replaceFirst("\\..*", ""),
            qualified.contains(".") ? qualified : qualified + ".default")
        .anyMatch(own -> own.equals(name) || own.endsWith("::" + name));
  }

  /** Takes a name such as {@code AcmeOps.scale} or {@code com.acme.AcmeOps#scale}. */
  private boolean hasStub(Overload overload, String name) {
    String wanted = "." + name.replaceFirst("\\(.*", "").replace("::", ".").replace('#', '.');
    return wanted.lastIndexOf('.') > 0
        && overload.stubs().stream()
            .anyMatch(
                stub ->
                    ("." + facade(overload) + "." + stub.replaceFirst("\\(.*", ""))
                        .endsWith(wanted));
  }

  /** A backend's qualified name. One that is qualified already need not have been written yet. */
  String backend(String name, PrintWriter notes) throws BadInputException {
    List<String> found =
        backends.contains(name)
            ? List.of(name)
            : backends.stream().filter(each -> simpleName(each).equalsIgnoreCase(name)).toList();
    if (found.size() == 1) {
      return found.get(0);
    }
    if (found.isEmpty()
        && name.matches(
            "(\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*\\.)+\\p{javaJavaIdentifierPart}+")
        && Spelling.nearest(name, backends).isEmpty()) {
      notes.println("No library has the backend " + name + ", so it counts as having no kernels.");
      return name;
    }
    throw new BadInputException(
        "there %s %s; choose from %s, or add its --library"
            .formatted(
                found.isEmpty() ? "is no backend" : "are several backends",
                name,
                String.join(", ", backends)));
  }

  /** Returns the overloads that a backend has to write and has not, by name. */
  List<Overload> missing(String backend) {
    KernelNeeds needs = new KernelNeeds(overloads());
    return overloads().stream().filter(each -> needs.isMissing(each, backend)).toList();
  }

  static List<String> flags(Overload overload) {
    return Stream.of(
            overload.composite() ? "composite" : "",
            overload.sparse() ? "sparse" : "",
            overload.differentiable() ? "differentiable" : "",
            overload.lifecycle().deprecation() != null ? "deprecated" : "")
        .filter(flag -> !flag.isEmpty())
        .toList();
  }

  static String simpleName(String type) {
    return type.substring(type.lastIndexOf('.') + 1);
  }

  /** What extends a library that is not here has nothing to be listed under. */
  private void extend(Listing.Extended extension) throws BadInputException {
    extension.kernels().forEach(kernel -> backends.add(kernel.subject()));
    Overload base = overloads.get(renamed.getOrDefault(extension.name(), extension.name()));
    if (base == null) {
      return;
    }
    for (Listing.Method added : extension.kernels()) {
      for (Listing.Method known : base.kernels()) {
        if (known.subject().equals(added.subject())) {
          throw new BadInputException(
              "%s has two kernels for %s: %s and %s"
                  .formatted(base.name(), added.subject(), known.name(), added.name()));
        }
      }
    }
    overloads.put(
        base.name(),
        base.with(
            extension.kernels(),
            extension.derivatives(),
            extension.patterns(),
            !extension.derivatives().isEmpty()));
  }

  /** An out or in-place overload uses its functional form's formulas, whichever jar has them. */
  private void markDifferentiableForms() {
    List<Schema> withFormulas =
        overloads().stream()
            .filter(each -> !each.derivatives().isEmpty())
            .map(Overload::schema)
            .toList();
    overloads.replaceAll(
        (name, each) ->
            each.with(
                List.of(),
                List.of(),
                List.of(),
                withFormulas.stream()
                    .anyMatch(functional -> OperatorVariants.isFormOf(each.schema(), functional))));
  }

  private BadInputException unknown(String name) {
    String meant = PythonNames.translate(name);
    List<String> nearest =
        Spelling.nearest(meant.contains("::") ? meant : "aten::" + meant, overloads.keySet());
    return new BadInputException(
        "there is no operator "
            + name
            + (nearest.isEmpty()
                ? "; is its --library missing?"
                : "; did you mean " + String.join(", ", nearest) + "?"));
  }

  /** Returns what there is to say of an overload's deprecation and old names; often nothing. */
  static List<String> history(Overload overload) {
    Lifecycle lifecycle = overload.lifecycle();
    return Stream.concat(
            Stream.ofNullable(lifecycle.deprecation()).map(Deprecation::toString),
            lifecycle.formerNames().stream().map(name -> "formerly " + name))
        .toList();
  }
}
