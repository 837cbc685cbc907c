package dev.opsmith.cli;

import dev.opsmith.listing.Listing;
import dev.opsmith.listing.Listing.Extended;
import dev.opsmith.listing.Listing.Method;
import dev.opsmith.listing.Listing.Overload;
import dev.opsmith.listing.SchemaChanges;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds what would fail at run time among jars that were not compiled together. */
final class Conflicts {
  /** An overload, and the jar that declares it. */
  private record Declared(Overload overload, String jar) {}

  private final Map<String, Declared> byName = new HashMap<>();

  /** For each thing that only one jar may have, where it was first seen. */
  private final Map<String, String> claims = new HashMap<>();

  private final List<String> found = new ArrayList<>();

  private Conflicts() {}

  /** Takes each listing with the name of its jar, and returns a sentence for each conflict. */
  static List<String> among(Map<Listing, String> jars) {
    Conflicts conflicts = new Conflicts();
    jars.forEach(conflicts::declare);
    jars.forEach(
        (listing, jar) -> {
          if (!listing.part().isEmpty()
              && jars.keySet().stream().noneMatch(each -> each.id().equals(listing.namespace()))) {
            conflicts.found.add(
                "%s is a part of the namespace %s, whose owner is missing"
                    .formatted(jar, listing.namespace()));
          }
          listing.additions().forEach(added -> conflicts.extend(added, jar));
        });
    return conflicts.found;
  }

  private void declare(Listing listing, String jar) {
    if (!listing.id().isEmpty()) {
      claim(
          "libraries claim the "
              + (listing.part().isEmpty() ? "namespace " : "part ")
              + listing.id(),
          jar);
    }
    for (Overload overload : listing.overloads()) {
      for (String name : overload.names()) {
        claim(
            "libraries declare " + name,
            name.equals(overload.name())
                ? jar
                : jar + " (as an old name of " + overload.name() + ")");
        byName.putIfAbsent(name, new Declared(overload, jar));
      }
    }
  }

  private void extend(Extended added, String jar) {
    Declared target = byName.get(added.name());
    if (target == null) {
      added
          .methods()
          .forEach(
              method ->
                  found.add(
                      "%s is for %s, which no library declares"
                          .formatted(place(method, jar), added.name())));
      return;
    }
    String name = target.overload().name();
    for (Method kernel : added.kernels()) {
      claim("kernels are for %s on %s".formatted(name, kernel.subject()), place(kernel, jar));
    }
    for (Method formula : added.derivatives()) {
      claim("formulas are for '%s' of %s".formatted(formula.subject(), name), place(formula, jar));
    }
    List<String> misfits = misfits(added, target.overload().schema());
    if (!misfits.isEmpty()) {
      Stream.concat(added.kernels().stream(), added.derivatives().stream())
          .forEach(
              method ->
                  found.add(
                      "%s does not fit %s in %s: %s"
                          .formatted(
                              place(method, jar), name, target.jar(), String.join("; ", misfits))));
    }
  }

  /** Returns how an overload differs from the one that some methods were compiled for. */
  private static List<String> misfits(Extended added, Schema now) {
    if (added.schema() == null) {
      List<String> arguments = now.arguments().stream().map(Argument::name).toList();
      return added.derivatives().stream()
          .map(Method::subject)
          .filter(wrt -> !arguments.contains(wrt))
          .map("the argument '%s' is gone"::formatted)
          .toList();
    }
    return SchemaChanges.between(added.schema(), now).stream()
        .filter(each -> !each.key().startsWith(SchemaChanges.DEFAULT))
        .map(SchemaChanges.Break::reason)
        .toList();
  }

  private void claim(String what, String place) {
    String first = claims.putIfAbsent(what, place);
    if (first != null) {
      found.add("two %s: %s and %s".formatted(what, first, place));
    }
  }

  private static String place(Method method, String jar) {
    return method.name() + " in " + jar;
  }
}
