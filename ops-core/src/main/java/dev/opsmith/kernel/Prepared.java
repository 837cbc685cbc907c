package dev.opsmith.kernel;

import dev.opsmith.Storage;
import dev.opsmith.state.StorageAccess;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets a kernel prepare a weight once, where the weight is known never to change. */
public final class Prepared {
  private Prepared() {}

  /**
   * Returns what {@code prepare} made for this storage and key, now or before; or null, without
   * running it, unless the storage belongs to a {@code Program} and the heap has room. The
   * collector may drop what was made.
   */
  public static <T> @Nullable T once(
      Storage storage, Object key, Class<T> type, Supplier<T> prepare) {
    Map<Object, SoftReference<Object>> cache = StorageAccess.prepared(storage);
    if (cache == null) {
      return null;
    }
    SoftReference<Object> known = cache.get(key);
    Object value = known == null ? null : known.get();
    if (value == null) {
      value = prepare.get();
      cache.put(key, new SoftReference<>(value));
    }
    return type.cast(value);
  }
}
