package dev.opsmith.spi;

import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Tensor;
import dev.opsmith.dispatch.InterceptorStack;
import dev.opsmith.state.TensorAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a stub may call its kernel directly. The stub asks {@link #isOpen} and then about
 * each argument, and takes its {@link Route} unless every answer is true. Nothing here allocates.
 *
 * <p>Stubs live in users' jars for ever, so they ask questions and know none of the reasons.
 */
public final class Guard {
  private Guard() {}

  /** Returns whether nothing but a call's arguments could divert it on this thread. */
  public static boolean isOpen() {
    return InterceptorStack.isEmpty();
  }

  /** Returns whether a required argument is there; the route explains a null. */
  public static boolean has(@Nullable Object argument) {
    return argument != null;
  }

  /** Returns whether a CPU kernel can be handed this tensor as it is. */
  public static boolean reads(@Nullable Tensor tensor) {
    return tensor != null && tensor.getClass() == Tensor.class && TensorAccess.isPlain(tensor);
  }

  /** Returns {@link #reads} of every element. */
  public static boolean readsAll(@Nullable List<Tensor> tensors) {
    if (tensors == null) {
      return false;
    }
    for (int i = 0; i < tensors.size(); i++) {
      if (!reads(tensors.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Returns {@link #reads} of every element that is not null. */
  public static boolean readsPresent(@Nullable List<? extends @Nullable Tensor> tensors) {
    if (tensors == null) {
      return false;
    }
    for (int i = 0; i < tensors.size(); i++) {
      Tensor tensor = tensors.get(i);
      if (tensor != null && !reads(tensor)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns {@link #reads}, and if true advances the storage's version. That comes before the
   * kernel, because a kernel that throws may have written.
   */
  public static boolean writes(@Nullable Tensor tensor) {
    if (tensor == null || !reads(tensor)) {
      return false;
    }
    tensor.storage().markWritten();
    return true;
  }

  /** Returns {@link #writes} of every element, and false for a null one. */
  public static boolean writesAll(@Nullable List<? extends @Nullable Tensor> tensors) {
    if (tensors == null) {
      return false;
    }
    for (int i = 0; i < tensors.size(); i++) {
      if (!writes(tensors.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether no element of a list of numbers is null. */
  public static boolean hasAll(@Nullable List<? extends Number> numbers) {
    if (numbers == null) {
      return false;
    }
    for (int i = 0; i < numbers.size(); i++) {
      if (!has(numbers.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether an argument named {@code device} chooses the CPU backend. */
  public static boolean selects(@Nullable Device device) {
    return Device.CPU.equals(device);
  }

  /** Returns whether an argument named {@code layout} chooses the CPU backend. */
  public static boolean selects(@Nullable Layout layout) {
    return layout == Layout.STRIDED;
  }
}
