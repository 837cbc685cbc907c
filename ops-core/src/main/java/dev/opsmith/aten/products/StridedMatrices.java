package dev.opsmith.aten.products;

import dev.opsmith.Storage;
import dev.opsmith.Tensor;

/** A batch of matrices whose elements may lie anywhere in a storage. */
interface StridedMatrices {
  /** In place of an offset: the element is a zero that is not stored. */
  int ZERO = -1;

  Storage storage();

  /** Finds {@code count} elements of one row, from a column on. */
  void locate(int matrix, int row, int column, int count, int[] offsets);

  /** The matrices of a tensor with three dimensions. */
  static StridedMatrices of(Tensor batch) {
    long[] strides = batch.strides();
    return new StridedMatrices() {
      @Override
      public Storage storage() {
        return batch.storage();
      }

      @Override
      public void locate(int matrix, int row, int column, int count, int[] offsets) {
        long start = batch.storageOffset() + matrix * strides[0] + row * strides[1];
        for (int i = 0; i < count; i++) {
          offsets[i] = (int) (start + (column + i) * strides[2]);
        }
      }
    };
  }
}
