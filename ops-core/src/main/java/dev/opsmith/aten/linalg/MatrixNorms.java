package dev.opsmith.aten.linalg;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.result.Inverse;
import dev.opsmith.result.Svd;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Norms of matrices, and what else follows from their singular values. */
public final class MatrixNorms {
  private MatrixNorms() {}

  /**
   * Returns the norm of order 1, 2 or infinity of the matrices in two dimensions. A negative order
   * takes the least where that takes the greatest.
   */
  @Op("linalg_matrix_norm")
  @Composite
  public static Tensor matrixNorm(
      Tensor self,
      Scalar ord,
      @Default("[-2,-1]") long[] dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("None") @Nullable DType dtype) {
    Tensor matrices = matrices(self, dim, dtype);
    double order = Math.abs(ord.doubleValue());
    check(
        order == 1 || order == 2 || Double.isInfinite(order),
        "a matrix has no norm of order %s",
        ord);
    Tensor sizes =
        order == 2 ? Ops.linalgSvdvals(matrices) : matrices.abs().sum(order == 1 ? -2 : -1);
    boolean isGreatest = ord.doubleValue() > 0;
    return kept(
        isGreatest && sizes.size(-1) == 0
            ? sizes.sum(-1)
            : isGreatest ? sizes.amax(-1) : sizes.amin(-1),
        self,
        dim,
        keepdim);
  }

  /**
   * Returns the Frobenius norm, "fro", or the nuclear norm, "nuc", of the matrices in two
   * dimensions.
   */
  @Op("linalg_matrix_norm")
  @Overload("str_ord")
  @Composite
  public static Tensor matrixNorm(
      Tensor self,
      @Default("'fro'") String ord,
      @Default("[-2,-1]") long[] dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("None") @Nullable DType dtype) {
    Tensor matrices = matrices(self, dim, dtype);
    check(ord.matches("fro|nuc"), "ord is \"%s\", and must be \"fro\" or \"nuc\"", ord);
    return kept(
        ord.equals("fro")
            ? matrices.linalgVectorNorm(2, new long[] {-2, -1})
            : Ops.linalgSvdvals(matrices).sum(-1),
        self,
        dim,
        keepdim);
  }

  /**
   * Returns the norm of vectors along one dimension, or of matrices in two. With no order, it is
   * the root of the sum of squares.
   */
  @Op("linalg_norm")
  @Composite
  public static Tensor norm(
      Tensor self,
      @Default("None") @Nullable Scalar ord,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("None") @Nullable DType dtype) {
    check(
        dim == null
            ? ord == null || self.dim() == 1 || self.dim() == 2
            : dim.length == 1 || dim.length == 2,
        "%s has no such norm over the dimensions %s",
        self,
        dim);
    return ord != null && (dim == null ? self.dim() : dim.length) == 2
        ? Ops.linalgMatrixNorm(self, ord, dim == null ? new long[] {0, 1} : dim, keepdim, dtype)
        : self.linalgVectorNorm(ord == null ? 2 : ord, dim, keepdim, dtype);
  }

  /** Returns the norm "fro" or "nuc" of a matrix, or of the matrices in two dimensions. */
  @Op("linalg_norm")
  @Overload("ord_str")
  @Composite
  public static Tensor norm(
      Tensor self,
      String ord,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("None") @Nullable DType dtype) {
    check(dim != null || self.dim() == 2, "%s is no matrix", self);
    return Ops.linalgMatrixNorm(self, ord, dim == null ? new long[] {0, 1} : dim, keepdim, dtype);
  }

  /** Returns the condition number in the norm of an order, by default 2. */
  @Op("linalg_cond")
  @Composite
  public static Tensor cond(Tensor self, @Default("None") @Nullable Scalar p) {
    MatrixShapes.checkMatrices(self);
    double order = p == null ? 2 : p.doubleValue();
    if (MatrixShapes.rank(self) == 0) {
      return self.newZeros(MatrixShapes.batchOf(self));
    } else if (Math.abs(order) == 2) {
      Tensor values = Ops.linalgSvdvals(self);
      return values.select(-1, order > 0 ? 0 : -1).div(values.select(-1, order > 0 ? -1 : 0));
    }
    Inverse inverse = Ops.linalgInvEx(self);
    return Ops.linalgMatrixNorm(self, order)
        .mul(Ops.linalgMatrixNorm(inverse.inverse(), order))
        .maskedFill(inverse.info().gt(0), Double.POSITIVE_INFINITY);
  }

  /**
   * Counts the singular values that are above both the absolute tolerance, and the relative
   * tolerance times the largest. Without either, the relative one is the longer side times the
   * epsilon of the dtype.
   */
  @Op("linalg_matrix_rank")
  @Overload("atol_rtol_tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor matrixRank(
      Tensor input,
      @KeywordOnly @Default("None") @Nullable Tensor atol,
      @Default("None") @Nullable Tensor rtol,
      @Default("False") boolean hermitian) {
    Tensor matrices = input.detach();
    return isSignificant(
            hermitian ? Ops.linalgEigvalsh(matrices).abs() : Ops.linalgSvdvals(matrices),
            input,
            atol,
            rtol)
        .sum(-1);
  }

  /** Does {@code linalg_matrix_rank} with tolerances that are numbers. */
  @Op("linalg_matrix_rank")
  @Overload("atol_rtol_float")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor matrixRank(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable Double atol,
      @Default("None") @Nullable Double rtol,
      @Default("False") boolean hermitian) {
    return Ops.linalgMatrixRank(self, tolerance(self, atol), tolerance(self, rtol), hermitian);
  }

  /** Returns the pseudoinverse, from the singular values that {@code linalg_matrix_rank} counts. */
  @Op("linalg_pinv")
  @Overload("atol_rtol_tensor")
  @Composite
  public static Tensor pinv(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable Tensor atol,
      @Default("None") @Nullable Tensor rtol,
      @Default("False") boolean hermitian) {
    Svd svd = Ops.linalgSvd(hermitian ? symmetric(self) : self, false);
    Tensor inverses = Ops.where(isSignificant(svd.s(), self, atol, rtol), svd.s().reciprocal(), 0);
    return svd.vh().mT().mul(inverses.unsqueeze(-2)).matmul(svd.u().mT());
  }

  /** Does {@code linalg_pinv} with tolerances that are numbers. */
  @Op("linalg_pinv")
  @Overload("atol_rtol_float")
  @Composite
  public static Tensor pinv(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable Double atol,
      @Default("None") @Nullable Double rtol,
      @Default("False") boolean hermitian) {
    return Ops.linalgPinv(self, tolerance(self, atol), tolerance(self, rtol), hermitian);
  }

  /** Does {@code linalg_pinv} with a relative tolerance. */
  @Op("pinverse")
  @Composite
  public static Tensor pinverse(Tensor self, @Default("1e-15") double rcond) {
    return Ops.linalgPinv(self, 0.0, rcond, false);
  }

  private static Tensor symmetric(Tensor lower) {
    MatrixShapes.checkSquare(lower);
    return lower.tril().add(lower.tril(-1).mT());
  }

  private static @Nullable Tensor tolerance(Tensor self, @Nullable Double value) {
    return value == null ? null : self.newFull(new long[0], value, DType.FLOAT64);
  }

  private static Tensor isSignificant(
      Tensor values, Tensor matrices, @Nullable Tensor atol, @Nullable Tensor rtol) {
    Tensor absolute = atol == null ? values.newZeros() : atol;
    double usual =
        matrices.dtype().epsilon() * (double) Math.max(matrices.size(-2), matrices.size(-1));
    Tensor relative = rtol == null ? absolute.le(0).to(DType.FLOAT64).mul(usual) : rtol;
    Tensor largest = values.size(-1) == 0 ? values.sum(-1) : values.amax(-1);
    return values.gt(largest.mul(relative).maximum(absolute).unsqueeze(-1));
  }

  private static Tensor matrices(Tensor self, long[] dim, @Nullable DType dtype) {
    Arguments.anyFloating(self);
    check(self.dim() >= 2 && dim.length == 2, "%s has no matrices in the dimensions %s", self, dim);
    check(
        dtype == null || (dtype.isFloatingPoint() && dtype.promote(self.dtype()) == dtype),
        "%s does not hold the norm of %s",
        dtype,
        self);
    return (dtype == null ? self : self.to(dtype)).movedim(dim, new long[] {-2, -1});
  }

  private static Tensor kept(Tensor norms, Tensor self, long[] dim, boolean keepdim) {
    boolean[] along = Arguments.dims(self, dim);
    return keepdim
        ? norms.reshape(
            IntStream.range(0, along.length)
                .mapToLong(each -> along[each] ? 1 : self.size(each))
                .toArray())
        : norms;
  }
}
