package dev.opsmith.listing;

import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.Deprecation;
import dev.opsmith.listing.Change.Effect;
import dev.opsmith.listing.Listing.Extended;
import dev.opsmith.listing.Listing.Method;
import dev.opsmith.listing.Listing.Overload;
import dev.opsmith.notation.ShapeChanges;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two releases, for the tool's {@code diff} and for the processor's baseline. */
public final class ReleaseComparison {
  private static final String REMOVED = "removed";
  private static final String STUBS = "stubs";

  private final Release before;
  private final Release after;

  /** False if either side has only schemas. */
  private final boolean knowsJava;

  private final KernelNeeds neededBefore;
  private final KernelNeeds neededAfter;

  private final List<Change> changes = new ArrayList<>();

  private ReleaseComparison(List<Listing> before, List<Listing> after) {
    this.before = new Release(before);
    this.after = new Release(after);
    this.neededBefore = needsOf(before);
    this.neededAfter = needsOf(after);
    this.knowsJava =
        Stream.concat(before.stream(), after.stream()).noneMatch(Listing::hasOnlySchemas);
  }

  public static List<Change> changes(List<Listing> before, List<Listing> after) {
    ReleaseComparison comparison = new ReleaseComparison(before, after);
    for (Listing old : before) {
      old.overloads().forEach(comparison::compareOverload);
      if (comparison.knowsJava) {
        old.additions().forEach(comparison::compareAdditions);
        comparison.compareClasses(old, after);
      }
    }
    after.forEach(listing -> listing.overloads().forEach(comparison::noteIfNew));
    return comparison.changes;
  }

  private static KernelNeeds needsOf(List<Listing> listings) {
    return new KernelNeeds(listings.stream().flatMap(each -> each.overloads().stream()).toList());
  }

  private void compareClasses(Listing old, List<Listing> later) {
    for (Listing now : later) {
      if (!old.facade().isEmpty()
          && !now.facade().isEmpty()
          && old.id().equals(now.id())
          && !old.facade().equals(now.facade())) {
        add(
            Effect.BREAKS_JAVA_CALLERS,
            old.facade(),
            "facade",
            "the facade is now " + now.facade());
      }
    }
    // A backend that has kernels is judged by those, which may have been marked for removal.
    Set<String> gone = new TreeSet<>(old.backends());
    later.forEach(now -> now.backends().forEach(gone::remove));
    old.additions()
        .forEach(added -> added.kernels().forEach(kernel -> gone.remove(kernel.subject())));
    gone.forEach(
        backend -> add(Effect.BREAKS_BACKEND_USERS, backend, REMOVED, "the backend is gone"));
  }

  private void compareOverload(Overload old) {
    Overload now = after.overload(old.name());
    if (knowsJava) {
      compareNeedForKernels(old, now);
    }
    if (now == null) {
      noteRemoval(old);
      return;
    }
    compareCalls(old, now);
    if (knowsJava) {
      compareStubs(old, now);
      compareConstants(old, now);
      compareShapes(old, now);
      compareGradientsOfComposite(old, now);
      compareDerivedGradients(old, now);
    }
    if (!now.name().equals(old.name())) {
      add(Effect.RENAMED, old.name(), "", "it is now " + now.name());
    }
    Deprecation deprecation = now.lifecycle().deprecation();
    if (knowsJava && deprecation != null && !deprecation.equals(old.lifecycle().deprecation())) {
      add(Effect.DEPRECATED, old.name(), "", "it is " + deprecation);
    }
  }

  private void noteRemoval(Overload old) {
    if (old.lifecycle().isForRemoval()) {
      add(Effect.REMOVED_AS_ANNOUNCED, old.name(), REMOVED, "it is gone");
      return;
    }
    add(Effect.BREAKS_CALLS_BY_NAME, old.name(), REMOVED, "it is gone");
    if (knowsJava) {
      old.stubs()
          .forEach(
              stub ->
                  add(
                      Effect.BREAKS_JAVA_CALLERS,
                      old.name(),
                      REMOVED,
                      "it no longer has the stub " + stub));
    }
  }

  private void compareCalls(Overload old, Overload now) {
    for (SchemaChanges.Break each : SchemaChanges.between(old.schema(), now.schema())) {
      add(Effect.BREAKS_CALLS_BY_NAME, old.name(), each.key(), each.reason());
    }
    for (String name : old.lifecycle().formerNames()) {
      if (knowsJava && !now.names().contains(name)) {
        add(
            Effect.BREAKS_CALLS_BY_NAME,
            old.name(),
            "formerly:" + name,
            "it no longer has the old name " + name);
      }
    }
  }

  /** An argument that is no longer an enum takes any text, so it has lost nothing. */
  private void compareConstants(Overload old, Overload now) {
    for (Map.Entry<String, List<String>> argument : old.constants().entrySet()) {
      List<String> kept = now.constants().getOrDefault(argument.getKey(), argument.getValue());
      for (String constant : argument.getValue()) {
        String qualified = argument.getKey() + "." + constant;
        if (!kept.contains(constant)) {
          add(
              old.lifecycle().constantsForRemoval().contains(qualified)
                  ? Effect.REMOVED_AS_ANNOUNCED
                  : Effect.BREAKS_CALLS_BY_NAME,
              old.name(),
              "constant:" + qualified,
              "'%s' no longer takes the constant %s".formatted(argument.getKey(), constant));
        }
      }
    }
  }

  private void compareStubs(Overload old, Overload now) {
    if (old.stubs().isEmpty()) {
      return;
    }
    Listing from = before.libraryOf(old);
    Listing to = after.libraryOf(now);
    if (!from.id().equals(to.id()) && !from.facade().equals(to.facade())) {
      // The compiler sees one module, and calls this a removal. One accepted line must serve both.
      add(
          Effect.BREAKS_JAVA_CALLERS,
          old.name(),
          REMOVED,
          "its stubs have moved to " + to.facade());
    }
    for (String stub : old.stubs()) {
      if (!now.stubs().contains(stub)) {
        add(Effect.BREAKS_JAVA_CALLERS, old.name(), STUBS, "it no longer has the stub " + stub);
      }
    }
    if (!old.result().equals(now.result())) {
      add(
          Effect.BREAKS_JAVA_CALLERS,
          old.name(),
          STUBS,
          "its stubs returned " + old.result() + " and return " + now.result());
    }
  }

  private void compareNeedForKernels(Overload old, @Nullable Overload now) {
    String name = old.name();
    if (now == null || !neededAfter.needsKernel(now)) {
      if (neededBefore.needsKernel(old)) {
        add(Effect.BACKENDS_MAY_DROP, name, "", now == null ? "it is gone" : whatServes(now));
      }
    } else if (old.isPortable() && now.pointwise().areKnown()) {
      add(
          Effect.BREAKS_BACKENDS,
          name,
          "compiled",
          "its body no longer runs on other backends, so every backend must add a kernel");
    } else if (old.composite() && now.pointwise().areKnown()) {
      add(
          Effect.BREAKS_BACKENDS,
          name,
          "composite",
          "it is no longer a composite, so every backend must add a kernel");
    } else {
      List<String> known = old.schema().arguments().stream().map(Argument::name).toList();
      for (Argument each : now.schema().arguments()) {
        if (!known.contains(each.name()) && each.defaultValue().isPresent()) {
          add(
              Effect.BACKENDS_ADD,
              name,
              "",
              "a kernel without the new '"
                  + each.name()
                  + "' can run only when that argument has its default value");
        }
      }
    }
  }

  private static String whatServes(Overload now) {
    if (now.composite()) {
      return "it is now a composite";
    }
    return now.isPortable()
        ? "its compiled body now serves them"
        : "their other kernels now serve it";
  }

  private void compareShapes(Overload old, Overload now) {
    for (ShapeChanges.Break each :
        ShapeChanges.between(old.schema(), old.shapes(), now.schema(), now.shapes())) {
      add(Effect.BREAKS_CALLS_BY_NAME, old.name(), each.key(), each.reason());
    }
    if (old.shapes().determineResultsOf(old.schema())
        && neededAfter.isMissing(now, KernelNeeds.META)) {
      add(
          Effect.BREAKS_BACKEND_USERS,
          old.name(),
          "kernel:" + KernelNeeds.META,
          "its result's shape is no longer declared, so it does not run on Meta");
    }
  }

  /** A composite's body gives every argument a gradient, with no formula to be missed. */
  private void compareGradientsOfComposite(Overload old, Overload now) {
    if (!old.composite() || !old.differentiable()) {
      return;
    }
    if (now.composite()) {
      if (now.tags().has(Tag.NON_DIFFERENTIABLE)) {
        add(Effect.BREAKS_GRADIENTS, old.name(), "gradient", "it is now NON_DIFFERENTIABLE");
      }
    } else if (!now.differentiable() && now.pointwise().areKnown()) {
      add(
          Effect.BREAKS_GRADIENTS,
          old.name(),
          "gradient",
          "it is no longer a composite, and has no formula");
    } else if (!now.derivatives().isEmpty()) {
      for (Argument each : old.schema().arguments()) {
        if (each.type().kind() == Type.Kind.TENSOR
            && !each.isOut()
            && !hasGradient(now, each.name())) {
          add(
              Effect.BREAKS_GRADIENTS,
              old.name(),
              "gradient:" + each.name(),
              "it is no longer a composite, and has no formula for '" + each.name() + "'");
        }
      }
    }
  }

  private void compareDerivedGradients(Overload old, Overload now) {
    // The out and in-place forms would only repeat what is said of the functional one.
    for (String argument : old.pointwise().gradients()) {
      if (!now.composite()
          && old.schema().arguments().stream().noneMatch(each -> each.type().isMutable())
          && !hasGradient(now, argument)) {
        add(
            Effect.BREAKS_GRADIENTS,
            old.name(),
            "derived:" + argument,
            "the gradient of '" + argument + "' is no longer derived from its body");
      }
    }
  }

  /** If the compiler showed no bodies, they get the benefit of the doubt. */
  private boolean hasGradient(Overload now, String argument) {
    return !now.pointwise().areKnown()
        || now.pointwise().gradients().contains(argument)
        || after.has(now.name(), Extended::derivatives, argument);
  }

  private void compareAdditions(Extended added) {
    String name = added.name();
    Overload old = before.overload(name);
    Overload now = after.overload(name);
    if (old != null && now == null) {
      return;
    }
    boolean becameComposite = old != null && now != null && !old.composite() && now.composite();
    for (Method kernel : added.kernels()) {
      // Without its fused kernel, a composite's body gives the CPU the same result.
      boolean isServed =
          becameComposite
              || kernel.subject().equals("dev.opsmith.Cpu")
              || (kernel.subject().equals(KernelNeeds.META)
                  && now != null
                  && KernelNeeds.needsNoMetaKernel(now));
      if (!isServed && !after.has(name, Extended::kernels, kernel.subject())) {
        noteLoss(kernel, Effect.BREAKS_BACKEND_USERS, name, "kernel:", "its kernel for %s is gone");
      }
    }
    // The gradient may now come from a composite's body, or from the functional form's formulas.
    boolean isDerived =
        now != null
            && now.differentiable()
            && now.derivatives().isEmpty()
            && now.pointwise().gradients().isEmpty()
            && (becameComposite || !now.composite());
    for (Method formula : added.derivatives()) {
      boolean isKept =
          now == null
              ? after.has(name, Extended::derivatives, formula.subject())
              : hasGradient(now, formula.subject());
      if (!isDerived && !isKept) {
        noteLoss(
            formula,
            Effect.BREAKS_GRADIENTS,
            name,
            "gradient:",
            "the formula for the gradient of '%s' is gone");
      }
    }
  }

  private void noteLoss(Method method, Effect effect, String name, String key, String reason) {
    add(
        method.forRemoval() ? Effect.REMOVED_AS_ANNOUNCED : effect,
        name,
        key + method.subject(),
        reason.formatted(method.subject()));
  }

  private void noteIfNew(Overload now) {
    if (knowsJava
        && neededAfter.needsKernel(now)
        && now.names().stream().allMatch(name -> before.overload(name) == null)) {
      add(Effect.BACKENDS_ADD, now.name(), "", "it is new, and no composite");
    }
  }

  private void add(Effect effect, String subject, String key, String reason) {
    changes.add(new Change(effect, subject, key, reason));
  }
}
