package dev.opsmith.aten.linalg;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.result.CheckedLuFactors;
import dev.opsmith.result.FactoredDeterminant;
import dev.opsmith.result.FactoredLogDeterminant;
import dev.opsmith.result.LogDeterminant;

/** Determinants, powers and exponentials of square matrices. */
public final class MatrixFunctions {
  private static final int TAYLOR_TERMS = 18;

  private MatrixFunctions() {}

  /**
   * Computes the determinant of each square matrix, and also returns the LU decomposition that it
   * is computed from.
   *
   * @return the determinants as {@code result}, of shape {@code [...]}; the packed factors {@code
   *     lu}, of shape {@code [..., n, n]}; and the int32 {@code pivots}, of shape {@code [..., n]}
   */
  @Op("_linalg_det")
  @Composite
  public static FactoredDeterminant coreDet(@Name("A") Tensor a) {
    CheckedLuFactors factors = factored(a);
    return new FactoredDeterminant(
        factors.lu().diagonal(0, -2, -1).prod(-1).mul(signOfSwaps(factors)),
        factors.lu(),
        factors.pivots());
  }

  /**
   * Computes the determinant of each square matrix.
   *
   * @return the determinants, of shape {@code [...]}
   */
  @Op("linalg_det")
  @Composite
  public static Tensor det(@Name("A") Tensor a) {
    return Ops.Internal.linalgDet(a).result();
  }

  /**
   * Computes the determinant of each square matrix. It is the same as {@code linalg_det}.
   *
   * @return the determinants, of shape {@code [...]}
   */
  @Op("det")
  @Composite
  public static Tensor oldDet(Tensor self) {
    return Ops.linalgDet(self);
  }

  /**
   * Computes the sign and the logarithm of the absolute value of each determinant, and also returns
   * the LU decomposition that they are computed from. A singular matrix has the sign 0 and the
   * logarithm negative infinity.
   *
   * @return {@code sign} and {@code logabsdet}, both of shape {@code [...]}; the packed factors
   *     {@code lu}, of shape {@code [..., n, n]}; and the int32 {@code pivots}, of shape {@code
   *     [..., n]}
   */
  @Op("_linalg_slogdet")
  @Composite
  public static FactoredLogDeterminant coreSlogdet(@Name("A") Tensor a) {
    CheckedLuFactors factors = factored(a);
    Tensor diagonal = factors.lu().diagonal(0, -2, -1);
    return new FactoredLogDeterminant(
        diagonal.sign().prod(-1).mul(signOfSwaps(factors)),
        diagonal.abs().log().sum(-1),
        factors.lu(),
        factors.pivots());
  }

  /**
   * Computes the sign and the natural logarithm of the absolute value of the determinant of each
   * square matrix. Unlike the determinant itself, these do not overflow. A singular matrix has the
   * sign 0 and the logarithm negative infinity.
   *
   * @return {@code sign}, which is -1, 0 or 1, and {@code logabsdet}, both of shape {@code [...]}
   */
  @Op("linalg_slogdet")
  @Composite
  public static LogDeterminant slogdet(@Name("A") Tensor a) {
    FactoredLogDeterminant all = Ops.Internal.linalgSlogdet(a);
    return new LogDeterminant(all.sign(), all.logabsdet());
  }

  /**
   * Computes the natural logarithm of the determinant of each square matrix. The result is NaN if
   * the determinant is negative, and negative infinity if it is zero.
   *
   * @return the logarithms, of shape {@code [...]}
   */
  @Op("logdet")
  @Composite
  public static Tensor logdet(Tensor self) {
    LogDeterminant both = Ops.linalgSlogdet(self);
    return both.logabsdet().maskedFill(both.sign().lt(0), Double.NaN);
  }

  /**
   * Raises each square matrix to an integer power, by repeated matrix multiplication.
   *
   * @param self a square matrix, or a batch of them, of shape {@code [..., m, m]}; for a negative
   *     power it must be invertible, and float32 or float64
   * @param n the exponent; 0 gives the identity matrix, and a negative number gives that power of
   *     the inverse
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("linalg_matrix_power")
  @Composite
  public static Tensor matrixPower(Tensor self, long n) {
    check(
        self.dim() >= 2 && self.size(-1) == self.size(-2),
        "the matrices of %s are not square",
        self);
    Tensor square = n < 0 ? Ops.linalgInv(self) : self;
    Tensor power = null;
    for (long bits = Math.abs(n); bits != 0; bits >>>= 1) {
      if ((bits & 1) != 0) {
        power = power == null ? square.clone() : power.matmul(square);
      }
      square = bits == 1 ? square : square.matmul(square);
    }
    return power != null
        ? power
        : self.maskedFill(self.newOnes(new long[0], DType.BOOL), 0)
            .add(MatrixShapes.identityLike(self));
  }

  /**
   * Computes the matrix exponential of each square matrix, which is the sum of {@code self^k / k!}
   * over all {@code k} from 0 on.
   *
   * @param self a floating-point square matrix, or a batch of them, of shape {@code [..., n, n]}
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("linalg_matrix_exp")
  @Composite
  public static Tensor matrixExp(Tensor self) {
    Arguments.anyFloating(self);
    Tensor wide = self.to(DType.FLOAT64);
    MatrixShapes.checkSquare(wide);
    if (self.numel() == 0) {
      return self.clone();
    }
    // Each matrix is halved until Taylor's series converges fast, and its result is squared as
    // often.
    Tensor halvings =
        Ops.linalgMatrixNorm(wide.detach(), 1, new long[] {-2, -1}, true)
            .log2()
            .ceil()
            .nanToNum(0.0, 0.0, 0.0)
            .clampMin(0);
    Tensor small = wide.mul(halvings.neg().exp2());
    Tensor identity = MatrixShapes.identityLike(wide);
    Tensor result = identity;
    for (int term = TAYLOR_TERMS; term > 0; term--) {
      result = identity.add(small.matmul(result), 1.0 / term);
    }
    long most = self.device().equals(Device.META) ? 0 : halvings.max().item().longValue();
    for (long done = 0; done < most; done++) {
      result = Ops.where(halvings.gt(done), result.matmul(result), result);
    }
    return result.to(self.dtype());
  }

  /**
   * Computes the matrix exponential of each square matrix, which is the sum of {@code self^k / k!}
   * over all {@code k} from 0 on. It is the same as {@code linalg_matrix_exp}.
   *
   * @param self a floating-point square matrix, or a batch of them, of shape {@code [..., n, n]}
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("matrix_exp")
  @Composite
  public static Tensor oldMatrixExp(Tensor self) {
    return Ops.linalgMatrixExp(self);
  }

  private static CheckedLuFactors factored(Tensor a) {
    MatrixShapes.checkSquare(a);
    return Ops.linalgLuFactorEx(a);
  }

  private static Tensor signOfSwaps(CheckedLuFactors factors) {
    Tensor unmoved =
        Ops.arange(1, factors.pivots().size(-1) + 1, 1, null, null, factors.lu().device());
    return factors.pivots().ne(unmoved).sum(-1).remainder(2).mul(-2).add(1);
  }
}
