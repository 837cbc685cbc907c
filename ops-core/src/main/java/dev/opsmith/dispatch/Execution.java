package dev.opsmith.dispatch;

import dev.opsmith.Backend;
import dev.opsmith.Cpu;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.declaration.KernelText;
import dev.opsmith.schema.Return;
import dev.opsmith.state.Handles;
import dev.opsmith.state.NoStorage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last stage of a call: the backend's kernel, else the composite body, else the fallback. */
final class Execution {
  private Execution() {}

  static @Nullable Object onBackend(
      ThreadState thread, RegisteredOperator operator, @Nullable Object[] arguments) {
    // Other kernels do not promise to refuse before they write.
    List<Tensor> targets =
        operator.name().startsWith("aten::") ? operator.targetsIn(arguments) : List.of();
    long[] versions = new long[targets.size()];
    Arrays.setAll(versions, i -> targets.get(i).storage().version());
    try {
      return run(thread, operator, arguments);
    } catch (IllegalArgumentException e) {
      for (int i = 0; i < versions.length; i++) {
        if (targets.get(i).storage().backend() instanceof Cpu) {
          Handles.setVersion(targets.get(i).storage(), versions[i]);
        }
      }
      throw e;
    }
  }

  private static @Nullable Object run(
      ThreadState thread, RegisteredOperator operator, @Nullable Object[] arguments) {
    boolean isPlain = operator.isPlain(arguments);
    Backend backend = isPlain ? Backends.CPU : Backends.choose(operator, arguments);
    boolean isCpu = backend instanceof Cpu;
    Contribution kernel = isCpu ? operator.cpuKernel() : operator.kernelFor(backend.getClass());
    operator.markWritten(arguments);
    if (kernel == null && operator.isComposite()) {
      return body(operator, arguments);
    }
    if (!isPlain) {
      requireStorage(operator, arguments);
    }
    ThreadState.Installed installed = thread.installed;
    thread.installed = null;
    thread.kernels++;
    try {
      if (kernel != null) {
        Object result =
            invoke(kernel, operator, isCpu ? arguments : numbersOn(backend, operator, arguments));
        List<Return> returns = operator.schema().returns();
        if (result == null && !returns.isEmpty() && !returns.get(0).type().isOptional()) {
          throw new IllegalStateException(
              operator.name() + ": the kernel " + kernel.method() + " returned null");
        }
        return result;
      } else if (isCpu) {
        return operator.invokeDeclared(arguments);
      } else if (backend.fallsBackToCpu()) {
        return CpuFallback.run(operator, arguments, backend.device());
      }
      throw missingKernel(operator, backend);
    } finally {
      thread.kernels--;
      thread.installed = installed;
    }
  }

  static @Nullable Object body(RegisteredOperator operator, @Nullable Object[] arguments) {
    try {
      return operator.invokeDeclared(arguments);
    } catch (UnsupportedOperationException e) {
      // Of the composites on the way, only the outermost is named: that is the one the caller
      // knows.
      Throwable cause = e.getCause();
      Throwable first =
          cause instanceof UnsupportedOperationException
                  && String.valueOf(e.getMessage()).endsWith(": " + cause.getMessage())
              ? cause
              : e;
      boolean isNamed =
          e.getClass() != UnsupportedOperationException.class
              || String.valueOf(first.getMessage()).startsWith(operator.name() + " ");
      throw isNamed
          ? e
          : new UnsupportedOperationException(operator.name() + ": " + first.getMessage(), first);
    }
  }

  private static @Nullable Object invoke(
      Contribution kernel, RegisteredOperator operator, @Nullable Object[] arguments) {
    if (kernel.names().equals(operator.binder().names())) {
      return kernel.invoke(operator.name(), kernel.names(), arguments);
    }
    String unknown = operator.binder().firstSetBeyond(kernel.names(), arguments);
    if (unknown != null) {
      throw new UnsupportedOperationException(
          operator.name()
              + ": the kernel "
              + kernel.method()
              + " has no parameter for '"
              + unknown
              + "', and so serves only its default; add the parameter");
    }
    @Nullable Object[] own = new Object[kernel.names().size()];
    for (int i = 0; i < own.length; i++) {
      own[i] = arguments[operator.binder().position(kernel.names().get(i))];
    }
    return kernel.invoke(operator.name(), kernel.names(), own);
  }

  /** A kernel on another device gets even bare numbers in its own storage. */
  private static @Nullable Object[] numbersOn(
      Backend backend, RegisteredOperator operator, @Nullable Object[] arguments) {
    Device device = backend.device();
    return operator.mapTensors(
        arguments,
        tensor ->
            tensor.device().equals(device)
                ? tensor
                : Tensors.of(Handles.state(tensor).copyTo(device)));
  }

  private static void requireStorage(RegisteredOperator operator, @Nullable Object[] arguments) {
    for (Tensor tensor : operator.tensorsIn(arguments)) {
      if (tensor.storage() instanceof NoStorage absent) {
        throw new UnsupportedOperationException(
            operator.name() + " reached its kernel, but " + absent);
      }
    }
  }

  private static UnsupportedOperationException missingKernel(
      RegisteredOperator operator, Backend backend) {
    List<String> others = new ArrayList<>(List.of(Cpu.class.getSimpleName()));
    operator
        .extraKernels(backend.getClass())
        .forEach(kernel -> others.add(kernel.owner().getSimpleName()));
    String name = backend.getClass().getSimpleName();
    return new UnsupportedOperationException(
        operator.name()
            + " has no kernel for "
            + name
            + "; it has kernels for "
            + String.join(", ", others)
            + ". Write:\n  "
            + KernelText.annotation(operator.schema(), name)
            + "\n  "
            + KernelText.signature(operator.schema(), operator.resultType().getSimpleName()));
  }
}
