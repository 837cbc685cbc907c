package dev.opsmith.aten.copies;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import org.jspecify.annotations.Nullable;

/** Matrices made from diagonals, and the positions on either side of one. */
@ParamDoc(
    name = "offset",
    text =
        "which diagonal to use: 0 is the main diagonal, a positive number is above it, and"
            + " a negative number is below it")
public final class Diagonals {
  private Diagonals() {}

  /**
   * Builds square matrices that have given vectors on a diagonal and zeros elsewhere.
   *
   * @param self the vectors, of shape {@code [..., n]}
   * @param dim1 the dimension of the result that numbers the rows of each matrix
   * @param dim2 the dimension of the result that numbers the columns of each matrix
   * @return a new tensor of shape {@code [..., m, m]} with {@code m = n + abs(offset)}, in which
   *     the last two dimensions are moved to the given places
   */
  @Op("diag_embed")
  @Composite
  public static Tensor diagEmbed(
      Tensor self, @Default("0") long offset, @Default("-2") long dim1, @Default("-1") long dim2) {
    check(
        self.dim() > 0 && offset != Long.MIN_VALUE,
        "%s has no dimension to put on diagonal %s",
        self,
        offset);
    long side = Sizes.add(self.size(-1), Math.abs(offset));
    long[] shape = Sizes.join(Sizes.with(self, -1, side), side);
    Tensor result =
        self.newZeros(shape).movedim(new long[] {-2, -1}, new long[] {dim1, dim2}).contiguous();
    result.diagonal(offset, dim1, dim2).copy_(self);
    return result;
  }

  /**
   * Builds a diagonal matrix from a vector, or copies a diagonal out of a matrix.
   *
   * @param self a vector of shape {@code [n]}, or a matrix
   * @param diagonal which diagonal to use: 0 is the main diagonal, a positive number is above it,
   *     and a negative number is below it
   * @return for a vector, a square matrix with {@code n + abs(diagonal)} rows that is zero off that
   *     diagonal; for a matrix, a new vector with the elements of that diagonal
   */
  @Op("diag")
  @Composite
  public static Tensor diag(Tensor self, @Default("0") long diagonal) {
    check(self.dim() == 1 || self.dim() == 2, "%s is no vector or matrix", self);
    return self.dim() == 1 ? self.diagEmbed(diagonal) : self.diagonalCopy(diagonal);
  }

  /**
   * Builds a square matrix that has all the elements of a tensor on a diagonal, in row-major order,
   * and zeros elsewhere.
   *
   * @param self a tensor of any shape, with {@code n} elements
   * @return a new square matrix with {@code n + abs(offset)} rows
   */
  @Op("diagflat")
  @Composite
  public static Tensor diagflat(Tensor self, @Default("0") long offset) {
    return self.flatten().diagEmbed(offset);
  }

  /**
   * Returns the sum of the elements on the main diagonal of a matrix.
   *
   * @param self a matrix, which need not be square
   * @return a tensor with no dimensions, which is int64 for an integer or bool matrix
   */
  @Op("trace")
  @Composite
  public static Tensor trace(Tensor self) {
    check(self.dim() == 2, "%s is no matrix", self);
    return self.diagonal().sum();
  }

  /**
   * Returns a view of a diagonal of each matrix in a tensor. It is the same as {@code diagonal},
   * except that by default the matrices are in the last two dimensions.
   *
   * @param a a tensor with at least two dimensions
   * @param dim1 the dimension that numbers the rows of each matrix
   * @param dim2 the dimension that numbers the columns of each matrix
   * @return a view with the shape of {@code a} without the two dimensions, followed by the length
   *     of the diagonal
   */
  @Op("linalg_diagonal")
  @Composite
  public static Tensor diagonal(
      @Aliased @Name("A") Tensor a,
      @KeywordOnly @Default("0") long offset,
      @Default("-2") long dim1,
      @Default("-1") long dim2) {
    return a.diagonal(offset, dim1, dim2);
  }

  /**
   * Returns the row and column indices of the elements on and below a diagonal of a matrix, in
   * row-major order.
   *
   * @param row the number of rows of the matrix
   * @param col the number of columns of the matrix
   * @param dtype the dtype of the result; null means int64
   * @param layout the layout of the result, which must be {@code STRIDED}; null means the same
   * @return a tensor of shape {@code [2, count]}, with the row indices in its first row and the
   *     column indices in its second
   */
  @Op("tril_indices")
  @Composite
  public static Tensor trilIndices(
      long row,
      long col,
      @Default("0") long offset,
      @KeywordOnly @Default("long") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return positions(row, col, offset, /* isLower= */ true, dtype, layout, device);
  }

  /**
   * Returns the row and column indices of the elements on and above a diagonal of a matrix, in
   * row-major order.
   *
   * @param row the number of rows of the matrix
   * @param col the number of columns of the matrix
   * @param dtype the dtype of the result; null means int64
   * @param layout the layout of the result, which must be {@code STRIDED}; null means the same
   * @return a tensor of shape {@code [2, count]}, with the row indices in its first row and the
   *     column indices in its second
   */
  @Op("triu_indices")
  @Composite
  public static Tensor triuIndices(
      long row,
      long col,
      @Default("0") long offset,
      @KeywordOnly @Default("long") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return positions(row, col, offset, /* isLower= */ false, dtype, layout, device);
  }

  private static Tensor positions(
      long rows,
      long columns,
      long offset,
      boolean isLower,
      @Nullable DType dtype,
      @Nullable Layout layout,
      @Nullable Device device) {
    Arguments.count(rows, columns);
    long shift = Math.max(-rows - 1, Math.min(offset, columns + 1));
    long count =
        isLower
            ? countBelow(rows, columns, shift)
            : rows * columns - countBelow(rows, columns, shift - 1);
    Tensor result =
        Ops.empty(new long[] {2, count}, dtype == null ? DType.INT64 : dtype, layout, device);
    if (count == 0 || result.device().equals(Device.META)) {
      return result;
    }
    Tensor table = Outputs.allocate(DType.INT64, 2, count);
    long[] places = table.storage().longs();
    int at = 0;
    for (long row = isLower ? Math.max(0, -shift) : 0; at < count; row++) {
      long end = isLower ? Math.min(columns, row + shift + 1) : columns;
      for (long column = isLower ? 0 : Math.max(0, row + shift); column < end; column++) {
        places[at] = row;
        places[(int) count + at++] = column;
      }
    }
    return result.copy_(table.to(result.device()));
  }

  /** Counts the elements on and below a diagonal: a trapezoid, and then whole rows. */
  private static long countBelow(long rows, long columns, long offset) {
    long first = Math.min(rows, Math.max(0, -offset));
    long whole = Math.min(rows, Math.max(first, columns - offset - 1));
    long sloping = whole - first;
    return Sizes.multiply(sloping, first + whole + 2 * offset + 1) / 2 + (rows - whole) * columns;
  }
}
