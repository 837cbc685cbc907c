package dev.opsmith.dispatch;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Backend;
import dev.opsmith.Cpu;
import dev.opsmith.Meta;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.derived.Variants;
import dev.opsmith.gradient.GradientMode;
import dev.opsmith.gradient.History;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.state.StorageAccess;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last stage: the backend's kernel, or else the body of a composite, or else a substitute. */
record KernelStage() implements Stage {
  @Override
  public Outcome run(OperatorCall call) {
    if (call.isDecomposed()) {
      markWritten(call);
      return Outcome.of(runBody(call));
    }
    if (call.isPlain()) {
      markWritten(call);
      return Outcome.of(runOnCpu(call));
    }
    List<Tensor> targets =
        call.definition().tags().has(Tag.CHECKS_BEFORE_WRITING) ? call.targets() : List.of();
    long[] versions = new long[targets.size()];
    Arrays.setAll(versions, i -> targets.get(i).storage().version());
    try {
      return runOn(BackendChoice.of(call), call);
    } catch (IllegalArgumentException e) {
      for (int i = 0; i < versions.length; i++) {
        // The tag speaks for the operator's own kernel, and not for another backend's.
        if (targets.get(i).storage().backend() instanceof Cpu) {
          StorageAccess.setVersion(targets.get(i).storage(), versions[i]);
        }
      }
      throw e;
    }
  }

  /** Runs a composite's body, and says which composite it was if a kernel inside is missing. */
  static @Nullable Object runBody(OperatorCall call) {
    try {
      return runDeclared(call);
    } catch (UnsupportedOperationException e) {
      throw call.isPlain() ? e : MissingKernels.inside(call.name(), e);
    }
  }

  private static Outcome runOn(Backend backend, OperatorCall call) {
    OperatorDefinition operator = call.definition();
    ExtensionMethod kernel =
        backend instanceof Cpu ? operator.cpuKernel() : operator.kernelFor(backend.getClass());
    markWritten(call);
    if (kernel == null
        && operator.isComposite()
        && !(backend instanceof Meta && MetaCalls.skipsBody(operator))) {
      return Outcome.of(runBody(call));
    }
    requireStorage(call);
    return EnclosingCall.asKernel(same -> Outcome.of(runKernel(backend, kernel, call)), call);
  }

  private static @Nullable Object runKernel(
      Backend backend, @Nullable ExtensionMethod kernel, OperatorCall call) {
    if (backend instanceof Cpu) {
      return runOnCpu(call);
    } else if (backend instanceof Meta && MetaCalls.canRun(call.definition())) {
      return MetaCalls.run(call);
    }
    return kernel == null
        ? Substitutes.run(backend, call)
        : KernelMethods.invoke(
            kernel, call.definition(), KernelMethods.withNumbersOn(backend.device(), call));
  }

  private static @Nullable Object runDeclared(OperatorCall call) {
    OperatorDefinition operator = call.definition();
    if (!operator.isDerived()) {
      return operator.invokeDeclared(call.arguments());
    }
    boolean isRecorded =
        !call.isPlain()
            && GradientMode.isEnabled()
            && !EnclosingCall.hidesGradients()
            && call.tensors().stream().anyMatch(History::hasHistory);
    return Variants.run(call, requireNonNull(operator.derivableFrom()), isRecorded);
  }

  private static @Nullable Object runOnCpu(OperatorCall call) {
    OperatorDefinition operator = call.definition();
    ExtensionMethod kernel = operator.cpuKernel();
    return kernel == null
        ? runDeclared(call)
        : KernelMethods.invoke(kernel, operator, call.arguments());
  }

  private static void markWritten(OperatorCall call) {
    List<Tensor> targets = call.targets();
    for (int i = 0; i < targets.size(); i++) {
      targets.get(i).storage().markWritten();
    }
  }

  private static void requireStorage(OperatorCall call) {
    for (Tensor tensor : call.tensors()) {
      if (!tensor.hasStorage()) {
        throw new UnsupportedOperationException(
            call.name() + " reached its kernel, but " + tensor.storage());
      }
    }
  }
}
