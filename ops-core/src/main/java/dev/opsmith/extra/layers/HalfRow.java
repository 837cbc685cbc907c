package dev.opsmith.extra.layers;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Elements;

/** A row of halves, widened to float32 in a thread's scratch memory. Its methods return it. */
final class HalfRow {
  final float[] floats;
  private final Storage storage;
  private final int length;

  HalfRow(Scratch scratch, int length) {
    this.floats = scratch.floats(length);
    this.storage = Storage.wrap(DType.FLOAT32, floats);
    this.length = length;
  }

  /** Reads the row that has a number in row-major order. */
  HalfRow load(Tensor source, int row) {
    long at = source.storageOffset();
    long rest = row;
    for (int dim = source.dim() - 2; dim >= 0; dim--) {
      at += rest % source.size(dim) * source.stride(dim);
      rest /= source.size(dim);
    }
    Elements.copy(source.storage(), (int) at, (int) source.stride(-1), storage, 0, 1, length);
    return this;
  }

  /** Reads all the heads of one position, from a tensor whose batch and heads may broadcast. */
  HalfRow loadHeads(Tensor source, int item, int position) {
    int width = (int) source.size(3);
    int at =
        (int)
            (source.storageOffset()
                + item % source.size(0) * source.stride(0)
                + position * source.stride(2));
    int step =
        source.size(1) > 1 && source.stride(1) == width && source.stride(3) == 1 ? length : width;
    for (int done = 0; done < length; done += step) {
      if (done > 0 && source.size(1) == 1) {
        System.arraycopy(floats, 0, floats, done, width);
      } else {
        Elements.copy(
            source.storage(),
            at + done / width * (int) source.stride(1),
            (int) source.stride(3),
            storage,
            done,
            1,
            step);
      }
    }
    return this;
  }

  /** Writes to the row that has a number in the order of a new tensor's storage. */
  void store(Tensor result, int row) {
    Elements.copy(storage, 0, 1, result.storage(), row * length, 1, length);
  }

  /** Rounds to a result's dtype, by way of one of its rows. */
  HalfRow roundThrough(Tensor result, int row) {
    store(result, row);
    Elements.copy(result.storage(), row * length, 1, storage, 0, 1, length);
    return this;
  }

  HalfRow times(HalfRow other) {
    for (int i = 0; i < length; i++) {
      floats[i] *= other.floats[i];
    }
    return this;
  }

  HalfRow plus(HalfRow other) {
    for (int i = 0; i < length; i++) {
      floats[i] += other.floats[i];
    }
    return this;
  }
}
