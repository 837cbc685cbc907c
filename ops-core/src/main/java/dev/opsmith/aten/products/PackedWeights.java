package dev.opsmith.aten.products;

import dev.opsmith.Storage;
import dev.opsmith.kernel.Prepared;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The packed copies of the matrices in one of a program's weights. There may be several, such as
 * one for each expert. But a model that computes {@code x @ w[:n]} has a matrix for every {@code
 * n}, so no more are kept once they take twice the room of the weight.
 */
final class PackedWeights {
  /** Which of the storage's matrices a copy is of. */
  record Key(int offset, int rowStride, int columnStride, int rows, int columns) {}

  private final Map<Key, float[]> copies = new ConcurrentHashMap<>();
  private long room;

  private PackedWeights(Storage storage) {
    this.room = 2 * storage.size();
  }

  /** Returns the kept copy, or null if the matrix is no weight or there is no room for it. */
  static float @Nullable [] of(Storage storage, Key key, Supplier<float[]> pack) {
    PackedWeights kept =
        Prepared.once(
            storage, PackedWeights.class, PackedWeights.class, () -> new PackedWeights(storage));
    if (kept == null) {
      return null;
    }
    float[] copy = kept.copies.get(key);
    return copy != null ? copy : kept.add(key, pack);
  }

  private synchronized float @Nullable [] add(Key key, Supplier<float[]> pack) {
    float[] copy = copies.get(key);
    if (copy == null && room > 0) {
      copy = pack.get();
      copies.put(key, copy);
      room -= copy.length;
    }
    return copy;
  }
}
