package dev.opsmith.dispatch;

import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Tensor;
import dev.opsmith.spi.Guard;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The route of every call that is not a stub's direct call. Each stage is one method that takes the
 * operator and its bound arguments and calls the next, outermost first:
 *
 * <ol>
 *   <li>{@link #withPlainViews} takes subclasses off the arguments and hands them back after;
 *   <li>{@link #onBackend} chooses the kernel;
 *   <li>{@link #runKernel} advances the versions of mutable arguments and runs it.
 * </ol>
 *
 * <p>Whatever must see the caller's own objects goes above the first stage, and whatever must see
 * every backend's calls goes above the second. A new reason to come this way is one more condition
 * in {@link Guard}, and no change to any stub.
 */
final class Dispatcher {
  private Dispatcher() {}

  static @Nullable Object dispatch(RegisteredOperator operator, @Nullable Object[] arguments) {
    return withPlainViews(operator, arguments);
  }

  private static @Nullable Object withPlainViews(
      RegisteredOperator operator, @Nullable Object[] arguments) {
    @Nullable Object[] plain = arguments;
    for (int i : operator.roles().tensors()) {
      Object view = plainViews(arguments[i]);
      if (view != arguments[i]) {
        plain = plain == arguments ? arguments.clone() : plain;
        plain[i] = view;
      }
    }
    Object result = onBackend(operator, plain);
    for (int i : operator.roles().mutable()) {
      if (result != null && result == plain[i]) {
        return arguments[i];
      }
    }
    return result;
  }

  private static @Nullable Object onBackend(
      RegisteredOperator operator, @Nullable Object[] arguments) {
    for (int i : operator.roles().selectors()) {
      Object value = arguments[i];
      if ((value instanceof Device device && !Guard.selects(device))
          || (value instanceof Layout layout && !Guard.selects(layout))) {
        throw new UnsupportedOperationException(
            operator.name()
                + " has no kernel for "
                + operator.schema().arguments().get(i).name()
                + " "
                + value
                + "; it has one for strided tensors on the CPU");
      }
    }
    return runKernel(operator, arguments);
  }

  private static @Nullable Object runKernel(
      RegisteredOperator operator, @Nullable Object[] arguments) {
    for (int i : operator.roles().mutable()) {
      markWritten(arguments[i]);
    }
    return operator.invokeCpuKernel(arguments);
  }

  private static @Nullable Object plainViews(@Nullable Object value) {
    if (value instanceof Tensor tensor) {
      return tensor.plain();
    }
    if (value instanceof List<?> tensors) {
      List<@Nullable Object> views = new ArrayList<>(tensors.size());
      for (Object tensor : tensors) {
        views.add(plainViews(tensor));
      }
      return Collections.unmodifiableList(views);
    }
    return value;
  }

  private static void markWritten(@Nullable Object value) {
    if (value instanceof Tensor tensor) {
      tensor.storage().markWritten();
    } else if (value instanceof List<?> tensors) {
      for (Object tensor : tensors) {
        markWritten(tensor);
      }
    }
  }
}
