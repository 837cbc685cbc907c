package dev.opsmith.kernel;

import dev.opsmith.Storage;
import dev.opsmith.state.StorageAccess;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Caches data that a kernel derives from a constant weight, such as a packed copy of a matrix. */
public final class Prepared {
  private Prepared() {}

  /**
   * Returns the cached value for a storage and a key, and calls {@code prepare} to create it if
   * there is none.
   *
   * <p>Values are cached only if the storage belongs to a {@code Program} and the heap has enough
   * room. Otherwise this method returns null without calling {@code prepare}. The garbage collector
   * may drop a cached value, and the next call then creates it again.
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
