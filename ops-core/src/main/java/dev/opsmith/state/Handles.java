package dev.opsmith.state;

import dev.opsmith.Call;
import dev.opsmith.Tensor;
import dev.opsmith.gradient.Lineage;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The dispatcher's way to what {@link Handle} and {@link Tracked} keep from their subclasses. */
public final class Handles {
  private Handles() {}

  public static TensorState state(Handle tensor) {
    return tensor.state;
  }

  public static Tensor around(Handle model, TensorState state) {
    return (Tensor) model.around(state);
  }

  public static Tensor adopt(Handle heir, Tensor result, Call call) {
    return heir.adopt(result, call);
  }

  /** Whether a CPU kernel can take the tensor with no word to gradients or to another backend. */
  public static boolean isPlain(Handle tensor) {
    return !Tracked.isAnyDiverted || !((Tracked) tensor.state.storage).isDiverted;
  }

  /** Sends every later call on this storage through the dispatcher. */
  public static void divert(Tracked storage) {
    storage.divert();
  }

  public static @Nullable Lineage lineage(Tracked storage) {
    return storage.lineage;
  }

  public static void setLineage(Tracked storage, Lineage lineage) {
    storage.lineage = lineage;
    storage.divert();
  }

  public static long version(Tracked storage) {
    return storage.version;
  }

  public static void setVersion(Tracked storage, long version) {
    storage.version = version;
    // An interceptor can get hold of a program's weight, and write to it.
    if (storage.prepared != null) {
      storage.prepared = null;
    }
  }

  /** Lets kernels keep what they make of a storage's elements. */
  public static void declareConstant(Tracked storage) {
    storage.prepared = new ConcurrentHashMap<>();
  }

  public static @Nullable Map<Object, SoftReference<Object>> prepared(Tracked storage) {
    return storage.prepared;
  }

  public static @Nullable Object interceptors(Handle tensor) {
    return tensor.interceptors;
  }

  public static void setInterceptors(Handle tensor, Object interceptors) {
    tensor.interceptors = interceptors;
  }
}
