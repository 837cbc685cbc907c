package dev.opsmith.cli;

import dev.opsmith.expression.PrimitiveForm;
import dev.opsmith.listing.KernelNeeds;
import dev.opsmith.listing.Listing;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Says which of the kernels that one backend lacks an overload may end up needing. */
final class KernelDependencies {
  private final Catalog catalog;
  private final String backend;
  private final KernelNeeds needs;
  private final CalledOperators calls;
  private final Map<String, Set<String>> direct = new HashMap<>();

  KernelDependencies(Catalog catalog, String backend, ClassLoader files) {
    this.catalog = catalog;
    this.backend = backend;
    this.needs = new KernelNeeds(catalog.overloads());
    this.calls = new CalledOperators(catalog, files);
  }

  /** Returns the kernels that any call of an overload may need, whatever its arguments. */
  Set<String> lackedBy(String name) {
    Set<String> lacked = new TreeSet<>();
    Set<String> seen = new HashSet<>(Set.of(name));
    Deque<String> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      Listing.Overload overload = catalog.find(pending.pop()).orElse(null);
      if (overload != null && needs.isMissing(overload, backend)) {
        lacked.add(overload.name());
      } else if (overload != null) {
        direct.computeIfAbsent(overload.name(), same -> calledBy(overload)).stream()
            .filter(seen::add)
            .forEach(pending::add);
      }
    }
    return lacked;
  }

  /**
   * Returns, for each kernel that is lacking, how many overloads need it. Its own is one of them.
   */
  Map<String, Long> counts() {
    return catalog.overloads().stream()
        .flatMap(each -> lackedBy(each.name()).stream())
        .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
  }

  /** Follows the order in which the dispatcher looks for a way to run a call. */
  private Set<String> calledBy(Listing.Overload overload) {
    if (overload.kernelFor(backend).isPresent()
        || (backend.equals(KernelNeeds.META) && KernelNeeds.needsNoMetaKernel(overload))) {
      return Set.of();
    }
    Optional<Listing.Overload> functional = needs.functionalOf(overload);
    Optional<Listing.Method> body = overload.kernelFor(KernelNeeds.ANY_BACKEND);
    // A derived overload is listed with the method of the one that it is derived from.
    boolean hasOwnBody =
        body.isPresent()
            && functional
                .filter(each -> each.kernels().get(0).place().equals(body.get().place()))
                .isEmpty();
    if (hasOwnBody) {
      return calls.of(body.get());
    }
    return functional
        .map(each -> Set.copyOf(List.of(each.name(), PrimitiveForm.COPY)))
        .orElse(Set.copyOf(overload.pointwise().primitives()));
  }
}
