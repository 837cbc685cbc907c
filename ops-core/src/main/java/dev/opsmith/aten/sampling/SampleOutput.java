package dev.opsmith.aten.sampling;

import dev.opsmith.Tensor;

/** Where one row's draws go. */
final class SampleOutput {
  private final long[] array;
  private final int offset;
  private final int stride;
  private final int count;

  private SampleOutput(long[] array, int offset, int stride, int count) {
    this.array = array;
    this.offset = offset;
    this.stride = stride;
    this.count = count;
  }

  static SampleOutput row(Tensor result, int row) {
    int offset = (int) (result.storageOffset() + row * result.stride(0));
    return new SampleOutput(
        result.storage().longs(), offset, (int) result.stride(-1), (int) result.size(-1));
  }

  /** The low bits that hold any category, where one shares a long with something else. */
  static long indexMask(int categories) {
    return (1L << (Integer.SIZE - Integer.numberOfLeadingZeros(categories - 1))) - 1;
  }

  int count() {
    return count;
  }

  void set(int draw, int category) {
    array[offset + draw * stride] = category;
  }
}
