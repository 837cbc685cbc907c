package dev.opsmith.listing;

import dev.opsmith.listing.Change.Effect;
import dev.opsmith.listing.Listing.Overload;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Compatibility;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two releases, for the tool's {@code diff} and for the processor's baseline. */
public final class ReleaseComparison {
  private final List<Change> changes = new ArrayList<>();

  private ReleaseComparison() {}

  public static List<Change> changes(List<Listing> before, List<Listing> after) {
    ReleaseComparison comparison = new ReleaseComparison();
    boolean knowsJava =
        Stream.concat(before.stream(), after.stream()).noneMatch(Listing::hasOnlySchemas);
    Map<String, Overload> unmatched = new LinkedHashMap<>();
    after.forEach(listing -> listing.overloads().forEach(each -> unmatched.put(each.name(), each)));
    for (Listing listing : before) {
      for (Listing later : after) {
        if (!listing.namespace().isEmpty()
            && listing.namespace().equals(later.namespace())
            && !listing.facade().equals(later.facade())) {
          comparison.add(
              Effect.BREAKS_JAVA_CALLERS, listing.facade(), "the facade is now " + later.facade());
        }
      }
      listing
          .overloads()
          .forEach(old -> comparison.compare(old, unmatched.remove(old.name()), knowsJava));
    }
    unmatched.values().stream()
        .filter(each -> knowsJava && each.needsKernel())
        .forEach(
            each ->
                comparison.add(Effect.BACKENDS_ADD, each.name(), "it is new, and no composite"));
    return comparison.changes;
  }

  private void compare(Overload old, @Nullable Overload now, boolean knowsJava) {
    (now == null ? List.of("it is gone") : Compatibility.breaks(old.schema(), now.schema()))
        .forEach(reason -> add(Effect.BREAKS_CALLS_BY_NAME, old.name(), reason));
    if (knowsJava) {
      compareStubs(old, now);
      compareKernels(old, now);
    }
  }

  private void compareStubs(Overload old, @Nullable Overload now) {
    for (String stub : old.stubs()) {
      if (now == null || !now.stubs().contains(stub)) {
        add(Effect.BREAKS_JAVA_CALLERS, old.name(), "it no longer has the stub " + stub);
      }
    }
    if (now != null && !old.stubs().isEmpty() && !old.result().equals(now.result())) {
      String reason = "its stubs returned " + old.result() + " and return " + now.result();
      add(Effect.BREAKS_JAVA_CALLERS, old.name(), reason);
    }
  }

  private void compareKernels(Overload old, @Nullable Overload now) {
    String name = old.name();
    if (now == null || !now.needsKernel()) {
      if (old.needsKernel()) {
        add(Effect.BACKENDS_MAY_DROP, name, now == null ? "it is gone" : "it is now a composite");
      }
    } else if (old.composite()) {
      add(
          Effect.BREAKS_BACKENDS,
          name,
          "it is no longer a composite, so every backend must add a kernel");
    } else {
      List<String> known = old.schema().arguments().stream().map(Argument::name).toList();
      for (Argument each : now.schema().arguments()) {
        if (!known.contains(each.name()) && each.defaultValue().isPresent()) {
          String reason = "a kernel without the new '" + each.name() + "' serves only its default";
          add(Effect.BACKENDS_ADD, name, reason);
        }
      }
    }
  }

  private void add(Effect effect, String overload, String reason) {
    changes.add(new Change(effect, overload, reason));
  }
}
