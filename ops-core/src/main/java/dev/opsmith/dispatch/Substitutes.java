package dev.opsmith.dispatch;

import dev.opsmith.Backend;
import dev.opsmith.Layout;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.derived.PortableBody;
import dev.opsmith.derived.Variants;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.refusal.Refusals;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs an operator on a backend that has no kernel for it. It takes the first of the functional
 * overload, the portable kernel, the compiled body and the CPU. {@code KernelNeeds} tells the tool
 * the same.
 */
final class Substitutes {
  private Substitutes() {}

  static @Nullable Object run(Backend backend, OperatorCall call) {
    OperatorDefinition operator = call.definition();
    OperatorDefinition functional = operator.derivableFrom();
    if (functional != null && shouldDerive(backend, call, functional)) {
      return naming(call, () -> Variants.run(call, functional, /* isRecorded= */ false));
    }
    // A backend's own kernel may be built on the very operator that a portable one would call it
    // for.
    ExtensionMethod portable =
        EnclosingCall.isInside(operator) ? null : operator.portableKernel(backend);
    if (portable != null) {
      if (MetaCalls.canRun(operator)) {
        MetaCalls.run(call.onMeta());
      }
      return naming(
          call,
          () ->
              KernelMethods.invoke(
                  portable, operator, KernelMethods.withNumbersOn(backend.device(), call)));
    }
    return runBodyOrFallBack(backend, call);
  }

  private static boolean shouldDerive(
      Backend backend, OperatorCall call, OperatorDefinition functional) {
    // The backend's functional kernel may itself be written with this variant.
    if (backend.layout() != Layout.STRIDED || EnclosingCall.isInside(functional)) {
      return false;
    } else if (functional.kernelFor(backend.getClass()) != null) {
      return true;
    } else if (functional.isComposite()) {
      // Its body may call this variant, as that of index_put does.
      return false;
    }
    return !backend.fallsBackToCpu() || hasBodyFor(backend, call, functional);
  }

  private static boolean hasBodyFor(
      Backend backend, OperatorCall call, OperatorDefinition functional) {
    try {
      return PortableBody.of(Variants.functionalCall(call, functional), backend)
          .filter(body -> body.lacked().isEmpty())
          .isPresent();
    } catch (IllegalArgumentException e) {
      throw Refusals.leaving(call.name(), e);
    }
  }

  private static @Nullable Object runBodyOrFallBack(Backend backend, OperatorCall call) {
    Optional<PortableBody> body = PortableBody.of(call, backend);
    List<String> lacked = body.map(PortableBody::lacked).orElse(List.of());
    if (body.isPresent() && lacked.isEmpty()) {
      Object result = naming(call, () -> body.get().run().orElse(null));
      if (result != null) {
        return result;
      }
      // The body throws for some element, and only the CPU can run it to get that exception.
    } else if (!backend.fallsBackToCpu()) {
      throw MissingKernels.of(call.definition(), backend, lacked);
    }
    return CpuFallback.run(call, backend.device());
  }

  private static @Nullable Object naming(OperatorCall call, Supplier<@Nullable Object> work) {
    try {
      return work.get();
    } catch (UnsupportedOperationException e) {
      throw MissingKernels.inside(call.name(), e);
    }
  }
}
