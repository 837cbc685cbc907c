package dev.opsmith.aten.products;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;

/**
 * A convolution's weights: for each image and group, a row for each output, over channels and
 * kernel positions.
 */
final class Filters implements StridedMatrices {
  private final Tensor weight;
  private final int groups;
  private final long[] shape;
  private final long[] strides;
  private final long groupStride;
  private final long rowStride;

  Filters(Tensor weight, int groups) {
    this.weight = weight;
    this.groups = groups;
    this.shape = weight.shape();
    this.strides = weight.strides();
    this.groupStride = shape[0] / groups * strides[0];
    this.rowStride = strides[0];
  }

  @Override
  public Storage storage() {
    return weight.storage();
  }

  @Override
  public void locate(int matrix, int row, int column, int count, int[] offsets) {
    long start = weight.storageOffset() + matrix % groups * groupStride + row * rowStride;
    for (int i = 0; i < count; i++) {
      long offset = start;
      long rest = (long) column + i;
      for (int dim = shape.length - 1; dim > 1; dim--) {
        offset += rest % shape[dim] * strides[dim];
        rest /= shape[dim];
      }
      offsets[i] = (int) (offset + rest * strides[1]);
    }
  }
}
