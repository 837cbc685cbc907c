package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;

/** Questions about a tensor's shape and type, as exported programs ask them. */
@ParamDoc(name = "dim", text = "the dimension to ask about; -1 is the last")
public final class Metadata {
  private Metadata() {}

  /**
   * Returns the number of elements in a tensor.
   *
   * @return the product of the sizes, which is 1 for a tensor with no dimensions
   */
  @Op("sym_numel")
  @Composite
  @Tags(Tag.SHAPE_QUERY)
  public static long symNumel(Tensor self) {
    return self.numel();
  }

  /**
   * Returns the size of one dimension of a tensor.
   *
   * @return the number of positions along that dimension
   */
  @Op("sym_size")
  @Overload("int")
  @Composite
  @Tags(Tag.SHAPE_QUERY)
  public static long symSize(Tensor self, long dim) {
    check(dim >= -self.dim() && dim < self.dim(), "%s has no dimension %s", self, dim);
    return self.size((int) dim);
  }

  /**
   * Returns the stride of one dimension of a tensor.
   *
   * @return the distance in storage between neighbours along that dimension, counted in elements
   */
  @Op("sym_stride")
  @Overload("int")
  @Composite
  @Tags(Tag.SHAPE_QUERY)
  public static long symStride(Tensor self, long dim) {
    check(dim >= -self.dim() && dim < self.dim(), "%s has no dimension %s", self, dim);
    return self.stride((int) dim);
  }

  /**
   * Returns the position of a tensor's first element in its storage.
   *
   * @return the offset from the start of the storage, counted in elements
   */
  @Op("sym_storage_offset")
  @Composite
  public static long symStorageOffset(Tensor self) {
    return self.storageOffset();
  }

  /**
   * Returns whether the elements of a tensor are stored without gaps, in the order of a memory
   * format.
   *
   * @param memoryFormat the order to test for; {@code PRESERVE} is treated as {@code CONTIGUOUS}
   * @return true if the tensor is stored in that order; false if it is not, or has the wrong number
   *     of dimensions for the format
   */
  @Op("sym_is_contiguous")
  @Composite
  public static boolean symIsContiguous(
      Tensor self, @Default("contiguous_format") MemoryFormat memoryFormat) {
    int dims = memoryFormat == MemoryFormat.CHANNELS_LAST ? 4 : 5;
    return (memoryFormat == MemoryFormat.CONTIGUOUS || memoryFormat == MemoryFormat.PRESERVE)
        ? self.isContiguous()
        : (self.dim() == dims && MemoryFormats.has(self, memoryFormat));
  }
}
