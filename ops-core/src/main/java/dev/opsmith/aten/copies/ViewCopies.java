package dev.opsmith.aten.copies;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import java.util.List;

/** The views that return copies, as a model has them once it is made functional. */
@ParamDoc(name = "dim", text = "the dimension to split; -1 is the last")
public final class ViewCopies {
  private ViewCopies() {}

  /**
   * Returns a contiguous copy of a whole tensor. It is the copying form of {@code alias}.
   *
   * @return a new contiguous tensor with the shape of {@code self}
   */
  @Op("alias_copy")
  @Composite
  public static Tensor aliasCopy(Tensor self) {
    return self.alias().clone(MemoryFormat.CONTIGUOUS);
  }

  /**
   * Copies a diagonal of each matrix in a tensor. It is the copying form of {@code diagonal}.
   *
   * @param self a tensor with at least two dimensions
   * @param offset which diagonal to copy: 0 is the main diagonal, a positive number is above it,
   *     and a negative number is below it
   * @param dim1 the dimension that numbers the rows of each matrix
   * @param dim2 the dimension that numbers the columns of each matrix
   * @return a new contiguous tensor with the shape of {@code self} without the two dimensions,
   *     followed by the length of the diagonal
   */
  @Op("diagonal_copy")
  @Composite
  public static Tensor diagonalCopy(
      Tensor self, @Default("0") long offset, @Default("0") long dim1, @Default("1") long dim2) {
    return self.diagonal(offset, dim1, dim2).clone(MemoryFormat.CONTIGUOUS);
  }

  /**
   * Copies a tensor into a larger shape, by repeating it along dimensions of size 1 and new leading
   * ones. It is the copying form of {@code expand}.
   *
   * @param size the shape of the result, which may have more leading dimensions than {@code self};
   *     -1 keeps the size of an existing dimension
   * @param implicit has no effect; it is there to match PyTorch's schema
   * @return a new contiguous tensor of the given shape
   */
  @Op("expand_copy")
  @Composite
  public static Tensor expandCopy(
      Tensor self, long[] size, @KeywordOnly @Default("False") boolean implicit) {
    return self.expand(size, implicit).clone(MemoryFormat.CONTIGUOUS);
  }

  /**
   * Copies a range of consecutive positions along a dimension. It is the copying form of {@code
   * narrow}.
   *
   * @param dim the dimension to narrow; -1 is the last
   * @param start the first position to keep; a negative one counts from the end
   * @param length the number of positions to keep, which must all exist
   * @return a new contiguous tensor with the shape of {@code self}, except that dimension {@code
   *     dim} has the size {@code length}
   */
  @Op("narrow_copy")
  @Composite
  public static Tensor narrowCopy(Tensor self, long dim, long start, long length) {
    return self.narrow(dim, start, length).clone(MemoryFormat.CONTIGUOUS);
  }

  /**
   * Copies a tensor with its dimensions in another order. It is the copying form of {@code
   * permute}.
   *
   * @param dims for each dimension of the result, the dimension of {@code self} that it is; each
   *     must be listed once, and -1 is the last
   * @return a new contiguous tensor whose dimension {@code i} has the size of dimension {@code
   *     dims[i]} of {@code self}
   */
  @Op("permute_copy")
  @Composite
  public static Tensor permuteCopy(Tensor self, long[] dims) {
    return self.permute(dims).clone(MemoryFormat.CONTIGUOUS);
  }

  /**
   * Copies a tensor without its dimensions of size 1. It is the copying form of {@code squeeze}.
   *
   * @return a new contiguous tensor with the shape of {@code self} without any size of 1
   */
  @Op("squeeze_copy")
  @Composite
  public static Tensor squeezeCopy(Tensor self) {
    return self.squeeze().clone(MemoryFormat.CONTIGUOUS);
  }

  /**
   * Copies a tensor, and removes one dimension if its size is 1. It is the copying form of {@code
   * squeeze}.
   *
   * @param dim the dimension to remove; -1 is the last
   * @return a new contiguous tensor with the shape of {@code self}, without dimension {@code dim}
   *     if its size is 1
   */
  @Op("squeeze_copy")
  @Overload("dim")
  @Composite
  public static Tensor squeezeCopy(Tensor self, long dim) {
    return self.squeeze(dim).clone(MemoryFormat.CONTIGUOUS);
  }

  /**
   * Copies the transpose of a matrix. It is the copying form of {@code t}.
   *
   * @param self a tensor with at most two dimensions
   * @return a new contiguous tensor of shape {@code [columns, rows]}, or with the shape of {@code
   *     self} if that has fewer than two dimensions
   */
  @Op("t_copy")
  @Composite
  public static Tensor tCopy(Tensor self) {
    return self.t().clone(MemoryFormat.CONTIGUOUS);
  }

  /**
   * Copies a tensor with two dimensions swapped. It is the copying form of {@code transpose}.
   *
   * @param dim0 one of the dimensions to swap; -1 is the last
   * @param dim1 the other dimension to swap
   * @return a new contiguous tensor with the shape of {@code self}, except that the two sizes are
   *     swapped
   */
  @Op("transpose_copy")
  @Overload("int")
  @Composite
  public static Tensor transposeCopy(Tensor self, long dim0, long dim1) {
    return self.transpose(dim0, dim1).clone(MemoryFormat.CONTIGUOUS);
  }

  /**
   * Copies the sliding windows along one dimension of a tensor. It is the copying form of {@code
   * unfold}.
   *
   * @param dimension the dimension that the windows slide along; -1 is the last
   * @param size the number of elements in a window, which is at most the dimension's length
   * @param step the distance between the starts of two windows, which must be positive
   * @return a new contiguous tensor that has the shape of {@code self} with {@code (length - size)
   *     / step + 1} windows in place of the dimension's length, and a new last dimension of {@code
   *     size} elements
   */
  @Op("unfold_copy")
  @Composite
  public static Tensor unfoldCopy(Tensor self, long dimension, long size, long step) {
    return self.unfold(dimension, size, step).clone(MemoryFormat.CONTIGUOUS);
  }

  /**
   * Copies a tensor, and inserts a dimension of size 1. It is the copying form of {@code
   * unsqueeze}.
   *
   * @param dim the position of the new dimension in the result; -1 puts it last
   * @return a new contiguous tensor with one more dimension than {@code self}
   */
  @Op("unsqueeze_copy")
  @Composite
  public static Tensor unsqueezeCopy(Tensor self, long dim) {
    return self.unsqueeze(dim).clone(MemoryFormat.CONTIGUOUS);
  }

  /**
   * Copies the elements of a tensor, in row-major order, into another shape. It is the copying form
   * of {@code view}, and accepts any strides.
   *
   * @param size the new shape, which must have as many elements as {@code self}; one size may be
   *     -1, and is then inferred
   * @return a new contiguous tensor of the given shape
   */
  @Op("view_copy")
  @Composite
  public static Tensor viewCopy(Tensor self, long[] size) {
    return self.clone(MemoryFormat.CONTIGUOUS).view(size);
  }

  /**
   * Splits a tensor along a dimension into parts of given sizes, and copies each part. It is the
   * copying form of {@code split_with_sizes}.
   *
   * @param splitSizes the size of each part; the sizes must add up to that of the dimension
   * @return the parts in order, as new contiguous tensors that have the shape of {@code self}
   *     except in dimension {@code dim}
   */
  @Op("split_with_sizes_copy")
  @Composite
  public static List<Tensor> splitWithSizesCopy(
      Tensor self, long[] splitSizes, @Default("0") long dim) {
    return copies(self.splitWithSizes(splitSizes, dim));
  }

  /**
   * Copies each slice of a tensor along a dimension. It is the copying form of {@code unbind}.
   *
   * @param dim the dimension to remove; -1 is the last
   * @return one new contiguous tensor for each position of the dimension, with the shape of {@code
   *     self} without that dimension
   */
  @Op("unbind_copy")
  @Overload("int")
  @Composite
  public static List<Tensor> unbindCopy(Tensor self, @Default("0") long dim) {
    return copies(self.unbind(dim));
  }

  /**
   * Splits a tensor along a dimension into at most a given number of parts, and copies each part.
   * The parts have the same size, except that the last may be smaller.
   *
   * @param chunks the greatest number of parts, which must be positive
   * @return the parts in order, as new contiguous tensors that have the shape of {@code self}
   *     except in dimension {@code dim}
   */
  @Op("unsafe_chunk")
  @Composite
  public static List<Tensor> unsafeChunk(Tensor self, long chunks, @Default("0") long dim) {
    return copies(self.chunk(chunks, dim));
  }

  /**
   * Splits a tensor along a dimension into parts of one size, and copies each part. The parts are
   * those of {@code split}, so the last may be smaller.
   *
   * @param splitSize the size of each part, which must be positive unless the dimension is empty
   * @return the parts in order, as new contiguous tensors that have the shape of {@code self}
   *     except in dimension {@code dim}
   */
  @Op("unsafe_split")
  @Overload("Tensor")
  @Composite
  public static List<Tensor> unsafeSplit(Tensor self, long splitSize, @Default("0") long dim) {
    return copies(self.split(splitSize, dim));
  }

  private static List<Tensor> copies(List<Tensor> views) {
    return views.stream().map(view -> view.clone(MemoryFormat.CONTIGUOUS)).toList();
  }
}
