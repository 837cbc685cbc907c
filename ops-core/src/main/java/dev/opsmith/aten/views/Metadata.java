package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;

/** Questions about a tensor's shape and type, as exported programs ask them. */
public final class Metadata {
  private Metadata() {}

  /** Returns the number of elements. */
  @Op("sym_numel")
  @Composite
  @Tags(Tag.SHAPE_QUERY)
  public static long symNumel(Tensor self) {
    return self.numel();
  }

  /** Returns the size of a dimension. */
  @Op("sym_size")
  @Overload("int")
  @Composite
  @Tags(Tag.SHAPE_QUERY)
  public static long symSize(Tensor self, long dim) {
    check(dim >= -self.dim() && dim < self.dim(), "%s has no dimension %s", self, dim);
    return self.size((int) dim);
  }

  /** Returns the stride of a dimension. */
  @Op("sym_stride")
  @Overload("int")
  @Composite
  @Tags(Tag.SHAPE_QUERY)
  public static long symStride(Tensor self, long dim) {
    check(dim >= -self.dim() && dim < self.dim(), "%s has no dimension %s", self, dim);
    return self.stride((int) dim);
  }

  /** Returns where in its storage the first element is. */
  @Op("sym_storage_offset")
  @Composite
  public static long symStorageOffset(Tensor self) {
    return self.storageOffset();
  }

  /** Returns whether the elements lie without gaps in the order of a format. */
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
