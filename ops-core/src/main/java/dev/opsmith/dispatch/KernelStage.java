package dev.opsmith.dispatch;

import dev.opsmith.Backend;
import dev.opsmith.Cpu;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.derived.PortableBody;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.schema.Return;
import dev.opsmith.state.StorageAccess;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.Tensors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The last stage: the backend's kernel, or else the body of a composite or a compiled operator, or
 * else the fallback.
 */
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
      return call.definition().invokeDeclared(call.arguments());
    } catch (UnsupportedOperationException e) {
      throw call.isPlain() ? e : MissingKernels.inside(call.name(), e);
    }
  }

  private static Outcome runOn(Backend backend, OperatorCall call) {
    OperatorDefinition operator = call.definition();
    boolean isCpu = backend instanceof Cpu;
    ExtensionMethod kernel = isCpu ? operator.cpuKernel() : operator.kernelFor(backend.getClass());
    markWritten(call);
    if (kernel == null && operator.isComposite()) {
      return Outcome.of(runBody(call));
    }
    requireStorage(call);
    return EnclosingCall.asOneStep(
        same ->
            Outcome.of(
                isCpu
                    ? runOnCpu(call)
                    : kernel == null
                        ? runWithoutKernel(backend, call)
                        : invoke(kernel, operator, withNumbersOn(backend.device(), call))),
        call);
  }

  private static @Nullable Object runWithoutKernel(Backend backend, OperatorCall call) {
    Optional<PortableBody> body = PortableBody.of(call, backend);
    List<String> lacked = body.map(PortableBody::lacked).orElse(List.of());
    if (body.isPresent() && lacked.isEmpty()) {
      Optional<Tensor> result = body.get().run();
      if (result.isPresent()) {
        return result.get();
      }
      // The body throws for some element, and only the CPU can run it to get that exception.
    } else if (!backend.fallsBackToCpu()) {
      throw MissingKernels.of(call.definition(), backend, lacked);
    }
    return CpuFallback.run(call, backend.device());
  }

  private static @Nullable Object runOnCpu(OperatorCall call) {
    OperatorDefinition operator = call.definition();
    ExtensionMethod kernel = operator.cpuKernel();
    return kernel == null
        ? operator.invokeDeclared(call.arguments())
        : invoke(kernel, operator, call.arguments());
  }

  private static @Nullable Object invoke(
      ExtensionMethod kernel, OperatorDefinition operator, @Nullable Object[] arguments) {
    Object result =
        kernel.invokeFor(operator.name(), kernel.names(), takenBy(kernel, operator, arguments));
    List<Return> returns = operator.schema().returns();
    if (result == null && !returns.isEmpty() && !returns.get(0).type().isOptional()) {
      throw new IllegalStateException(
          operator.name() + ": the kernel " + kernel.method() + " returned null");
    }
    return result;
  }

  /** A kernel may be older than some of the schema's arguments. */
  private static @Nullable Object[] takenBy(
      ExtensionMethod kernel, OperatorDefinition operator, @Nullable Object[] arguments) {
    if (kernel.names().equals(operator.binder().names())) {
      return arguments;
    }
    String unknown = operator.binder().firstSetBeyond(kernel.names(), arguments);
    if (unknown != null) {
      throw new UnsupportedOperationException(
          "%s: the kernel %s has no parameter for '%s', and so serves only its default; add the parameter"
              .formatted(operator.name(), kernel.method(), unknown));
    }
    @Nullable Object[] own = new Object[kernel.names().size()];
    for (int i = 0; i < own.length; i++) {
      own[i] = arguments[operator.binder().position(kernel.names().get(i))];
    }
    return own;
  }

  /** A kernel on another device gets even bare numbers in its own storage. */
  private static @Nullable Object[] withNumbersOn(Device device, OperatorCall call) {
    return call.mapTensors(
        tensor ->
            tensor.device().equals(device)
                ? tensor
                : Tensors.of(TensorAccess.state(tensor).copyTo(device)));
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
