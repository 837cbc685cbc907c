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
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.result.Inverse;
import dev.opsmith.result.Svd;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Norms of matrices, and what else follows from their singular values. */
@ParamDoc(
    name = "self",
    text = "a float32 or float64 matrix, or a batch of them, of shape {@code [..., m, n]}")
@ParamDoc(
    name = "dim",
    text =
        "the two dimensions that hold the rows and the columns of the matrices; -1 is the"
            + " last")
@ParamDoc(
    name = "dtype",
    text =
        "the floating-point dtype to compute in and to return, which must be able to hold"
            + " every value of the dtype of {@code self}; null means the dtype of {@code self}")
@ParamDoc(name = "atol", text = "the absolute tolerance; null means 0")
@ParamDoc(
    name = "rtol",
    text =
        "the tolerance relative to the largest singular value; null means 0 if"
            + " {@code atol} is positive, and otherwise {@code max(m, n)} times the machine"
            + " epsilon of the dtype")
@ParamDoc(
    name = "hermitian",
    text =
        "whether to take each matrix as symmetric and read only its lower triangle; it"
            + " must then be square")
public final class MatrixNorms {
  private MatrixNorms() {}

  /**
   * Computes the matrix norm of order 1, 2 or infinity, or of their negatives, for each matrix.
   *
   * @param self a floating-point tensor with at least two dimensions; the norms that use singular
   *     values are computed only in float32 or float64
   * @param ord 1 for the largest sum of absolute values in a column, infinity for the largest such
   *     sum in a row, or 2 for the largest singular value; the negative of each takes the smallest
   *     instead of the largest
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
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
   * Computes the Frobenius norm or the nuclear norm of each matrix.
   *
   * @param self a floating-point tensor with at least two dimensions; the norms that use singular
   *     values are computed only in float32 or float64
   * @param ord {@code "fro"} for the Frobenius norm, which is the square root of the sum of
   *     squares, or {@code "nuc"} for the nuclear norm, which is the sum of the singular values
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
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
   * Computes a vector norm along one dimension, or a matrix norm over two.
   *
   * @param self the input tensor, which must have a floating-point dtype
   * @param ord the order of the norm, as in {@code linalg_vector_norm} for one dimension and as in
   *     {@code linalg_matrix_norm} for two; null means the square root of the sum of squares
   * @param dim one dimension for a vector norm or two for a matrix norm, where -1 is the last; null
   *     means all dimensions, of which there must be one or two if {@code ord} is given
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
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

  /**
   * Computes the Frobenius norm or the nuclear norm of a matrix, or of each matrix in two given
   * dimensions.
   *
   * @param self a floating-point tensor with at least two dimensions; the norms that use singular
   *     values are computed only in float32 or float64
   * @param ord {@code "fro"} for the Frobenius norm, which is the square root of the sum of
   *     squares, or {@code "nuc"} for the nuclear norm, which is the sum of the singular values
   * @param dim the two dimensions that hold the rows and the columns of the matrices, where -1 is
   *     the last; null means that {@code self} is a single matrix
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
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

  /**
   * Computes the condition number of each matrix, which is its norm times the norm of its inverse.
   * For the order 2, this is the largest singular value divided by the smallest, and for -2 it is
   * the reciprocal of that. For the other orders, the matrices must be square, and a singular one
   * gives infinity.
   *
   * @param p the order of the matrix norm: 1, 2, infinity or the negative of one of these; null
   *     means 2
   * @return the condition numbers, of shape {@code [...]}
   */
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
   * Computes the numerical rank of each matrix, with tolerances that are tensors. The rank is the
   * number of singular values that are greater than the absolute tolerance, and also greater than
   * the relative tolerance times the largest singular value.
   *
   * @param input a float32 or float64 matrix, or a batch of them, of shape {@code [..., m, n]}
   * @param atol the absolute tolerance for each matrix, which is broadcast with the batch
   *     dimensions; null means 0
   * @param rtol the tolerance for each matrix relative to its largest singular value, which is
   *     broadcast with the batch dimensions; null means 0 where {@code atol} is positive, and
   *     elsewhere {@code max(m, n)} times the machine epsilon of the dtype
   * @return the int64 ranks, of shape {@code [...]}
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

  /**
   * Computes the numerical rank of each matrix, with tolerances that are numbers. The rank is the
   * number of singular values that are greater than the absolute tolerance, and also greater than
   * the relative tolerance times the largest singular value.
   *
   * @return the int64 ranks, of shape {@code [...]}
   */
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

  /**
   * Computes the Moore-Penrose pseudoinverse of each matrix, with tolerances that are tensors. A
   * singular value counts as zero unless it is greater than the absolute tolerance, and also
   * greater than the relative tolerance times the largest singular value.
   *
   * @param atol the absolute tolerance for each matrix, which is broadcast with the batch
   *     dimensions; null means 0
   * @param rtol the tolerance for each matrix relative to its largest singular value, which is
   *     broadcast with the batch dimensions; null means 0 where {@code atol} is positive, and
   *     elsewhere {@code max(m, n)} times the machine epsilon of the dtype
   * @return the pseudoinverses, of shape {@code [..., n, m]}
   */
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

  /**
   * Computes the Moore-Penrose pseudoinverse of each matrix, with tolerances that are numbers. A
   * singular value counts as zero unless it is greater than the absolute tolerance, and also
   * greater than the relative tolerance times the largest singular value.
   *
   * @return the pseudoinverses, of shape {@code [..., n, m]}
   */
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

  /**
   * Computes the Moore-Penrose pseudoinverse of each matrix. It is the same as {@code linalg_pinv}
   * with only a relative tolerance.
   *
   * @param rcond the relative tolerance: a singular value counts as zero unless it is greater than
   *     this times the largest
   * @return the pseudoinverses, of shape {@code [..., n, m]}
   */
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
