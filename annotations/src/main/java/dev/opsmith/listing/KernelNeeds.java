package dev.opsmith.listing;

import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.OperatorVariants;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Says which overloads a backend has to write. It follows the order in which the dispatcher looks
 * for a kernel.
 */
public final class KernelNeeds {
  /** The backend that a listing names for a composite's body, and for a portable kernel. */
  public static final String ANY_BACKEND = "dev.opsmith.Backend";

  public static final String META = "dev.opsmith.Meta";

  private final Map<String, List<Listing.Overload>> byOperator = new HashMap<>();

  public KernelNeeds(Collection<Listing.Overload> overloads) {
    for (Listing.Overload each : overloads) {
      byOperator.computeIfAbsent(each.schema().operatorName(), name -> new ArrayList<>()).add(each);
    }
  }

  /** Returns whether a call can reach a backend, which then has to have a kernel for it. */
  public boolean needsKernel(Listing.Overload overload) {
    return !overload.composite()
        && !overload.isPortable()
        && overload.kernelFor(ANY_BACKEND).isEmpty()
        && functionalOf(overload).filter(functional -> !functional.composite()).isEmpty()
        && overload.schema().arguments().stream().anyMatch(OperatorVariants::choosesBackend);
  }

  /** Returns whether a backend needs a kernel for an overload, and has none that serves. */
  public boolean isMissing(Listing.Overload overload, String backend) {
    return needsKernel(overload)
        && overload.kernelFor(backend).isEmpty()
        && functionalOf(overload).flatMap(functional -> functional.kernelFor(backend)).isEmpty()
        && !(backend.equals(META) && needsNoMetaKernel(overload));
  }

  /** Returns the overload from which an out or in-place one can be derived. */
  public Optional<Listing.Overload> functionalOf(Listing.Overload form) {
    return byOperator
        .getOrDefault(OperatorVariants.functionalName(form.schema()), List.of())
        .stream()
        .filter(
            each ->
                OperatorVariants.canDerive(
                    form.schema(), each.schema(), form.result().equals(each.result())))
        .findFirst();
  }

  /**
   * Returns whether its results on the Meta backend follow from its declaration, or cannot be
   * known.
   */
  public static boolean needsNoMetaKernel(Listing.Overload overload) {
    return !overload.pointwise().bodies().isEmpty()
        || overload.shapes().determineResultsOf(overload.schema())
        || !overload.shapes().results().isEmpty()
        || overload.tags().has(Tag.DATA_DEPENDENT_SHAPE)
        || overload.tags().has(Tag.DATA_DEPENDENT_RESULT);
  }
}
