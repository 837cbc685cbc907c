package dev.opsmith.dispatch;

import dev.opsmith.Device;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.schema.Return;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.Tensors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls a {@code @Kernel} method. */
final class KernelMethods {
  private KernelMethods() {}

  static @Nullable Object invoke(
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
          "%s: the kernel %s has no parameter for '%s', so it can run only when that argument has its default value; add the parameter"
              .formatted(operator.name(), kernel.method(), unknown));
    }
    @Nullable Object[] own = new Object[kernel.names().size()];
    for (int i = 0; i < own.length; i++) {
      own[i] = arguments[operator.binder().position(kernel.names().get(i))];
    }
    return own;
  }

  /** A kernel on another device gets even bare numbers in its own storage. */
  static @Nullable Object[] withNumbersOn(Device device, OperatorCall call) {
    return call.mapTensors(
        tensor ->
            tensor.device().equals(device)
                ? tensor
                : Tensors.of(TensorAccess.state(tensor).copyTo(device)));
  }
}
