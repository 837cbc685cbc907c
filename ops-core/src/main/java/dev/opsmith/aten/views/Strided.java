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

  /**
   * Gives a tensor another shape, over the elements that lie in its storage from its first one on.
   * If there are too few, it moves to a longer copy of that storage, which its views do not follow.
   */
  @Op("resize_")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor resizeInPlace(
      Tensor self, long[] size, @KeywordOnly @Default("None") @Nullable MemoryFormat memoryFormat) {
    return Outputs.resize(self, size, MemoryFormats.strides(size, memoryFormat));
  }
}
