package dev.opsmith.aten.copies;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Backend;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.declaration.KeepsVarargs;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Copies of the same shape, with elements moved, replaced or cleared. */
public final class Rearranging {
  private static final double NANOS_PER_ELEMENT = 0.5;

  private Rearranging() {}

  /**
   * Reverses the order of the elements along some dimensions.
   *
   * @param dims the dimensions to reverse, each listed at most once; -1 is the last
   * @return a new tensor with the shape of {@code self}
   */
  @Op("flip")
  public static Tensor flip(Tensor self, long[] dims) {
    Tensor result = CopyShapes.flip(self, dims);
    if (result.numel() == 0) {
      return result;
    }
    // The source is the result's twin in storage, so each place follows from the result's by a
    // mirror image.
    Tensor source =
        self.isContiguous() || Arrays.equals(self.strides(), result.strides())
            ? self
            : self.clone();
    boolean[] isReversed = Arguments.dims(self, dims);
    int inner =
        IntStream.range(0, self.dim())
            .filter(dim -> self.size(dim) > 1 && result.stride(dim) == 1)
            .findFirst()
            .orElse(-1);
    if (inner < 0) {
      return result.copy_(self);
    }
    int length = (int) self.size(inner);
    long[] shape = result.shape();
    long[] strides = result.strides();
    Parallel.forEach(
        (int) result.numel() / length,
        NANOS_PER_ELEMENT * length,
        (first, end) -> {
          for (int to = first * length; to < end * length; to += length) {
            long from = source.storageOffset() + to;
            for (int dim = 0; dim < shape.length; dim++) {
              from +=
                  isReversed[dim]
                      ? (shape[dim] - 1 - 2 * (to / strides[dim] % shape[dim])) * strides[dim]
                      : 0;
            }
            Elements.copy(
                source.storage(),
                (int) from,
                isReversed[inner] ? -1 : 1,
                result.storage(),
                to,
                1,
                length);
          }
        });
    return result;
  }

  @Kernel(value = "aten::flip", backend = Backend.class)
  static Tensor portableFlip(Tensor self, long[] dims) {
    Tensor flipped = self;
    for (int i = 0; self.numel() > 1 && i < dims.length; i++) {
      long last = self.size(Arguments.dim(self, dims[i])) - 1;
      flipped = flipped.indexSelect(dims[i], Ops.arange(last, -1, -1, null, null, self.device()));
    }
    return CopyShapes.flip(self, dims).copy_(flipped);
  }

  /**
   * Returns a copy of a tensor in which the slice at one position of a dimension is replaced. The
   * slice is the one that {@code select} returns.
   *
   * @param src the new values, in the shape of {@code self} without dimension {@code dim}
   * @param dim the dimension to select from; -1 is the last
   * @param index the position of the slice; a negative one counts from the end
   * @return a new tensor with the shape of {@code self}
   */
  @Op("select_scatter")
  @Composite
  public static Tensor selectScatter(Tensor self, Tensor src, long dim, long index) {
    return replacing(self, src, whole -> whole.select(dim, index));
  }

  /**
   * Returns a copy of a tensor in which a range of positions along a dimension is replaced. The
   * range is the one that {@code slice} returns.
   *
   * @param src the new values, in exactly the shape of the slice
   * @param dim the dimension to slice; -1 is the last
   * @param start the first position of the slice; a negative one counts from the end, and null
   *     means 0
   * @param end the position before which the slice stops; a negative one counts from the end, and
   *     null means the size of the dimension
   * @param step the distance between the positions of the slice, which must be positive
   * @return a new tensor with the shape of {@code self}
   */
  @Op("slice_scatter")
  @Composite
  public static Tensor sliceScatter(
      Tensor self,
      Tensor src,
      @Default("0") long dim,
      @Default("None") @Nullable Long start,
      @Default("None") @Nullable Long end,
      @Default("1") long step) {
    return replacing(self, src, whole -> whole.slice(dim, start, end, step));
  }

  /**
   * Keeps the lower triangle of each matrix, and sets the elements above a diagonal to zero.
   *
   * @param self matrices of shape {@code [..., rows, columns]}
   * @param diagonal the highest diagonal to keep: 0 is the main diagonal, a positive number is
   *     above it, and a negative number is below it
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "tril", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor tril(Tensor self, @Default("0") long diagonal) {
    return triangle(self, diagonal, Tensor::gt);
  }

  /**
   * Keeps the upper triangle of each matrix, and sets the elements below a diagonal to zero.
   *
   * @param self matrices of shape {@code [..., rows, columns]}
   * @param diagonal the lowest diagonal to keep: 0 is the main diagonal, a positive number is above
   *     it, and a negative number is below it
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "triu", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor triu(Tensor self, @Default("0") long diagonal) {
    return triangle(self, diagonal, Tensor::lt);
  }

  /**
   * Shifts the elements of a tensor along some dimensions, and wraps those that leave one end
   * around to the other. For example, {@code [1, 2, 3]} shifted by 1 is {@code [3, 1, 2]}.
   *
   * @param shifts how far to shift toward higher positions, with one number for each listed
   *     dimension, or one number if none is listed; a negative number shifts the other way
   * @param dims the dimensions to shift along; an empty list shifts all the elements in row-major
   *     order
   * @return a new tensor with the shape of {@code self}
   */
  @Op("roll")
  @Composite
  @KeepsVarargs
  public static Tensor roll(
      Tensor self, @Length(1) long[] shifts, @Length(1) @Default("[]") long[] dims) {
    check(
        shifts.length == Math.max(1, dims.length),
        "needs a shift for each dimension of %s, but got %s",
        dims,
        shifts);
    if (dims.length == 0) {
      return self.flatten().roll(shifts, new long[1]).view(self.shape());
    }
    Tensor result = self;
    for (int i = 0; i < dims.length; i++) {
      long size = self.size(Arguments.dim(self, dims[i]));
      long cut = size - Math.floorMod(shifts[i], Math.max(1, size));
      result =
          Ops.cat(List.of(result.slice(dims[i], cut), result.slice(dims[i], 0L, cut)), dims[i]);
    }
    return result;
  }

  /**
   * Returns a copy of a tensor in which a diagonal of each matrix is replaced. The diagonal is the
   * one that the operator {@code diagonal} returns.
   *
   * @param self a tensor with at least two dimensions
   * @param src the new values, in the shape of {@code self} without the two dimensions, followed by
   *     the length of the diagonal
   * @param offset which diagonal to replace: 0 is the main diagonal, a positive number is above it,
   *     and a negative number is below it
   * @param dim1 the dimension that numbers the rows of each matrix
   * @param dim2 the dimension that numbers the columns of each matrix
   * @return a new tensor with the shape of {@code self}
   */
  @Op("diagonal_scatter")
  @Composite
  public static Tensor diagonalScatter(
      Tensor self,
      Tensor src,
      @Default("0") long offset,
      @Default("0") long dim1,
      @Default("1") long dim2) {
    return replacing(self, src, whole -> whole.diagonal(offset, dim1, dim2));
  }

  /**
   * Reverses dimension 1 of a tensor, which flips a matrix from left to right.
   *
   * @param self a tensor with at least two dimensions
   * @return a new tensor with the shape of {@code self}
   */
  @Op("fliplr")
  @Composite
  public static Tensor fliplr(Tensor self) {
    check(self.dim() >= 2, "%s has fewer than 2 dimensions", self);
    return self.flip(1);
  }

  /**
   * Reverses dimension 0 of a tensor, which flips a matrix upside down.
   *
   * @param self a tensor with at least one dimension
   * @return a new tensor with the shape of {@code self}
   */
  @Op("flipud")
  @Composite
  public static Tensor flipud(Tensor self) {
    check(self.dim() >= 1, "%s has no dimensions", self);
    return self.flip(0);
  }

  /**
   * Rotates a tensor by quarter turns in the plane of two dimensions. A turn goes from the first of
   * them toward the second, which is counterclockwise for a matrix and the dimensions {@code [0,
   * 1]}.
   *
   * @param self a tensor with at least two dimensions
   * @param k the number of quarter turns; a negative number turns the other way
   * @param dims the two different dimensions that span the plane
   * @return a new tensor with the shape of {@code self}, except that the sizes of the two
   *     dimensions are swapped if {@code k} is odd
   */
  @Op("rot90")
  @Composite
  public static Tensor rot90(Tensor self, @Default("1") long k, @Default("[0,1]") long[] dims) {
    check(
        dims.length == 2 && self.dim() >= 2,
        "%s cannot be turned in the dimensions %s",
        self,
        dims);
    Arguments.dims(self, dims);
    return switch (Math.floorMod(k, 4)) {
      case 1 -> self.flip(dims[1]).transpose(dims[0], dims[1]);
      case 2 -> self.flip(dims);
      case 3 -> self.flip(dims[0]).transpose(dims[0], dims[1]);
      default -> self.clone(MemoryFormat.CONTIGUOUS);
    };
  }

  private static Tensor replacing(Tensor self, Tensor src, UnaryOperator<Tensor> part) {
    Tensor result = self.clone();
    Tensor target = part.apply(result);
    check(
        Arrays.equals(target.shape(), src.shape()),
        "src is %s, but its place has shape %s",
        src,
        target.shape());
    target.copy_(src);
    return result;
  }

  /** Clears where a column's number compares so with that of the diagonal's column in its row. */
  private static Tensor triangle(Tensor self, long diagonal, BinaryOperator<Tensor> isCleared) {
    check(self.dim() >= 2, "%s has fewer than 2 dimensions", self);
    if (self.numel() == 0) {
      return self.clone();
    }
    long shift = Math.max(-self.size(-2), Math.min(diagonal, self.size(-1)));
    Tensor columns = Ops.arange(self.size(-1), null, null, self.device());
    Tensor onDiagonal = Ops.arange(shift, shift + self.size(-2), 1, null, null, self.device());
    return self.maskedFill(isCleared.apply(columns, onDiagonal.unsqueeze(1)), 0);
  }
}
