package dev.opsmith.state;

import dev.opsmith.Call;
import dev.opsmith.Tensor;
import org.jspecify.annotations.Nullable;

/** Reads and sets what a tensor holds for the layers above it. */
public final class TensorAccess {
  private TensorAccess() {}

  public static TensorState state(Handle tensor) {
    return tensor.state;
  }

  /** Returns {@link StorageAccess#isPlain} of the tensor's storage. */
  public static boolean isPlain(Handle tensor) {
    return !Tracked.doesAnyNeedDispatch || StorageAccess.isPlain(tensor.state.storage);
  }

  /** Returns a shallow copy of a tensor object, with another state. */
  public static Tensor withState(Handle prototype, TensorState state) {
    return (Tensor) prototype.withState(state);
  }

  public static Tensor adopt(Handle prototype, Tensor result, Call call) {
    return prototype.adopt(result, call);
  }

  public static @Nullable Object interceptors(Handle tensor) {
    return tensor.interceptors;
  }

  public static void setInterceptors(Handle tensor, Object interceptors) {
    tensor.interceptors = interceptors;
  }
}
