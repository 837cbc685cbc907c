package dev.opsmith.program;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.program.archive.Archive;
import dev.opsmith.program.graph.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Says which storage each of a file's blobs is read into.
 *
 * <p>The G1 collector gives each large array whole regions of the heap, which can add half to the
 * size of a model's matrices. So halves and small integers, which are chosen to save memory, share
 * a few long arrays.
 */
final class WeightLayout {
  /** G1 treats no shorter array in that way. */
  private static final long LEAST_SHARING_BYTES = 1 << 19;

  private static final long MOST_SHARED_BYTES = 1 << 28;

  private record Place(int storage, long offset, long size) {}

  private final List<Place> places = new ArrayList<>();
  private final List<DType> dtypes = new ArrayList<>();
  private final List<Long> sizes = new ArrayList<>();

  /** Takes the dtype that a blob of each dtype is held as. */
  WeightLayout(List<Archive.Blob> blobs, UnaryOperator<DType> held, Plan plan) {
    Map<DType, Integer> filling = new EnumMap<>(DType.class);
    for (int i = 0; i < blobs.size(); i++) {
      DType dtype = held.apply(blobs.get(i).dtype());
      long size = blobs.get(i).size();
      boolean shares =
          dtype.computeType() != dtype
              && size * dtype.bytes() >= LEAST_SHARING_BYTES
              && !plan.isPinned(i);
      Integer storage = shares ? filling.get(dtype) : null;
      if (storage == null || (sizes.get(storage) + size) * dtype.bytes() > MOST_SHARED_BYTES) {
        storage = sizes.size();
        dtypes.add(dtype);
        sizes.add(0L);
      }
      if (shares) {
        filling.put(dtype, storage);
      }
      places.add(new Place(storage, sizes.get(storage), size));
      sizes.set(storage, sizes.get(storage) + size);
    }
  }

  /** Returns the plan with each weight in its blob's place. */
  Plan applyTo(Plan plan) {
    if (sizes.size() == places.size()) {
      return plan;
    }
    return plan.withWeights(
        plan.graph().weights().stream()
            .map(
                weight -> {
                  Place place = places.get(weight.storage());
                  return weight.at(
                      place.storage(), place.offset() + weight.offset(), weight.strides());
                })
            .toList());
  }

  /** Returns a view of each blob's place. */
  List<Tensor> placesIn(List<Storage> storages) {
    return places.stream()
        .map(
            place ->
                Tensor.over(
                    storages.get(place.storage()),
                    place.offset(),
                    new long[] {place.size()},
                    new long[] {1}))
        .toList();
  }

  /**
   * Before JDK 21, G1 never moves a large array, and a heap that grows leaves gaps between them. So
   * they are made all at once, and if need be again when it has grown.
   */
  List<Storage> allocate() throws IOException {
    long needed =
        IntStream.range(0, sizes.size()).mapToLong(i -> sizes.get(i) * dtypes.get(i).bytes()).sum();
    long heap = Runtime.getRuntime().maxMemory();
    OutOfMemoryError failure = null;
    for (int attempt = 0; attempt < 2 && needed < heap; attempt++) {
      try {
        return IntStream.range(0, sizes.size())
            .mapToObj(i -> Storage.allocate(Device.CPU, dtypes.get(i), sizes.get(i)))
            .toList();
      } catch (OutOfMemoryError e) {
        failure = e;
      }
    }
    throw new IOException(
        "its weights take %s MB, which a heap of %s MB has no room for; raise -Xmx, and set -Xms to the same"
            .formatted(needed >> 20, heap >> 20),
        failure);
  }
}
