package dev.opsmith.aten.views;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Outputs;
import org.jspecify.annotations.Nullable;

/** The view that every other view is a case of. */
public final class Strided {
  private Strided() {}

  /**
   * Returns a view of a tensor's storage with any shape and strides. A write through either tensor
   * shows in both.
   *
   * @param self the tensor whose storage is viewed
   * @param size the view's shape
   * @param stride each dimension's step through the storage, in elements; 0 repeats an element
   * @param storageOffset where in the storage the view starts; null means where {@code self} does
   * @return a view of shape {@code size}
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

  /**
   * Changes the shape of a tensor in place, even to another number of elements. The tensor then
   * covers the elements that lie in its storage from its first one on, whatever its strides were.
   * If the storage is too short, the tensor moves to a longer copy of it, and its existing views
   * stay on the old storage. A tensor that already has the shape is left as it is.
   *
   * @param self the tensor to resize, which must not require a gradient
   * @param size the new shape
   * @param memoryFormat the order in which the new shape is laid over the storage, which cannot be
   *     {@code PRESERVE}; null means row-major order
   * @return {@code self}
   */
  @Op("resize_")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor resizeInPlace(
      Tensor self, long[] size, @KeywordOnly @Default("None") @Nullable MemoryFormat memoryFormat) {
    return Outputs.resize(self, size, MemoryFormats.strides(size, memoryFormat));
  }
}
