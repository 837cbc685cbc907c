package dev.opsmith.aten.views;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import org.jspecify.annotations.Nullable;

/** The view that every other view is a case of. */
public final class Strided {
  private Strided() {}

  /**
   * Views a tensor's storage with any shape and strides. A write through either shows in both.
   *
   * @param self the tensor whose storage is viewed
   * @param size the view's shape
   * @param stride each dimension's step through the storage, in elements; 0 repeats an element
   * @param storageOffset where in the storage the view starts; by default, where {@code self} does
   * @return the view
   * @throws IllegalArgumentException if a number is negative, or the view leaves the storage
   */
  @Op("as_strided")
  @Composite
  public static Tensor asStrided(
      @Aliased Tensor self,
      long[] size,
      long[] stride,
      @Default("None") @Nullable Long storageOffset) {
    long offset = storageOffset == null ? self.storageOffset() : storageOffset;
    return Tensor.over(self.storage(), offset, size, stride);
  }
}
