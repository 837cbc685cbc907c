package dev.opsmith.state;

import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads and sets what a storage holds for the layers above it. */
public final class StorageAccess {
  private StorageAccess() {}

  /** Returns whether a CPU kernel can take it with no word to gradients or to another backend. */
  public static boolean isPlain(Tracked storage) {
    return !storage.needsDispatch;
  }

  /** Sends every later call on this storage through the dispatcher. */
  public static void requireDispatch(Tracked storage) {
    storage.requireDispatch();
  }

  public static @Nullable GradientState history(Tracked storage) {
    return storage.history;
  }

  public static void setHistory(Tracked storage, GradientState history) {
    storage.history = history;
    storage.requireDispatch();
    if (storage.twin != null) {
      storage.twin.requireDispatch();
    }
  }

  /** Returns the storage that shows the same array as complex numbers, or as their parts. */
  public static @Nullable Tracked twin(Tracked storage) {
    return storage.twin;
  }

  /**
   * Makes two storages twins unless another thread came first, and returns the first one's twin.
   */
  public static synchronized Tracked pair(Tracked storage, Tracked twin) {
    if (storage.twin == null) {
      twin.twin = storage;
      twin.version = storage.version;
      twin.needsDispatch = storage.needsDispatch;
      storage.twin = twin;
    }
    return storage.twin;
  }

  public static long version(Tracked storage) {
    return storage.version;
  }

  public static void setVersion(Tracked storage, long version) {
    setOwnVersion(storage, version);
    if (storage.twin != null) {
      setOwnVersion(storage.twin, version);
    }
  }

  private static void setOwnVersion(Tracked storage, long version) {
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
}
