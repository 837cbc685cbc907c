package dev.opsmith.listing;

import dev.opsmith.listing.Listing.Extended;
import dev.opsmith.listing.Listing.Overload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The listings of one release, in which an overload is found by any of its names. */
final class Release {
  private final Map<String, Overload> overloads = new HashMap<>();
  private final Map<String, Listing> libraries = new HashMap<>();
  private final Map<String, List<Extended>> additions = new HashMap<>();

  Release(List<Listing> listings) {
    for (Listing listing : listings) {
      for (Overload overload : listing.overloads()) {
        libraries.put(overload.name(), listing);
        overload.names().forEach(name -> overloads.put(name, overload));
      }
    }
    for (Listing listing : listings) {
      for (Extended added : listing.additions()) {
        Overload target = overloads.get(added.name());
        Set<String> names = new HashSet<>(target == null ? added.formerNames() : target.names());
        names.add(added.name());
        names.forEach(name -> additions.computeIfAbsent(name, key -> new ArrayList<>()).add(added));
      }
    }
  }

  @Nullable Overload overload(String name) {
    return overloads.get(name);
  }

  Listing libraryOf(Overload overload) {
    return Objects.requireNonNull(libraries.get(overload.name()));
  }

  /** Returns whether an overload has a kernel for a backend, or a formula for an argument. */
  boolean has(String name, Function<Extended, List<Listing.Method>> kind, String subject) {
    return additions.getOrDefault(name, List.of()).stream()
        .flatMap(added -> kind.apply(added).stream())
        .anyMatch(method -> method.subject().equals(subject));
  }
}
