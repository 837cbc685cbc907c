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

  /** Does {@code linalg_det}, and also returns the LU factors. */
  @Op("_linalg_det")
  @Composite
  public static FactoredDeterminant coreDet(@Name("A") Tensor a) {
    CheckedLuFactors factors = factored(a);
    return new FactoredDeterminant(
        factors.lu().diagonal(0, -2, -1).prod(-1).mul(signOfSwaps(factors)),
        factors.lu(),
        factors.pivots());
  }

  /** Returns the determinant. */
  @Op("linalg_det")
  @Composite
  public static Tensor det(@Name("A") Tensor a) {
    return Ops.Internal.linalgDet(a).result();
  }

  /** Another name for {@code linalg_det}. */
  @Op("det")
  @Composite
  public static Tensor oldDet(Tensor self) {
    return Ops.linalgDet(self);
  }

  /** Does {@code linalg_slogdet}, and also returns the LU factors. */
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

  /** Returns the determinant as a sign and a logarithm, which does not overflow. */
  @Op("linalg_slogdet")
  @Composite
  public static LogDeterminant slogdet(@Name("A") Tensor a) {
    FactoredLogDeterminant all = Ops.Internal.linalgSlogdet(a);
    return new LogDeterminant(all.sign(), all.logabsdet());
  }

  /** Returns the logarithm of the determinant, which is NaN if that is negative. */
  @Op("logdet")
  @Composite
  public static Tensor logdet(Tensor self) {
    LogDeterminant both = Ops.linalgSlogdet(self);
    return both.logabsdet().maskedFill(both.sign().lt(0), Double.NaN);
  }

  /** Multiplies a matrix by itself {@code n} times. A negative number takes its inverse. */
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

  /** Returns the exponential of a matrix. */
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

  /** Another name for {@code linalg_matrix_exp}. */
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
