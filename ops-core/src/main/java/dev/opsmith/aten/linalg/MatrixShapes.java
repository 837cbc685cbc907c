package dev.opsmith.aten.linalg;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Name;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.result.CheckedLuFactors;
import dev.opsmith.result.CholeskyFactor;
import dev.opsmith.result.Eigensystem;
import dev.opsmith.result.Plu;
import dev.opsmith.result.Qr;
import dev.opsmith.result.Svd;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The checks of linear algebra, and the Meta kernels of the decompositions. */
final class MatrixShapes {
  private MatrixShapes() {}

  @Kernel(value = "aten::linalg_lu_factor_ex", backend = Meta.class)
  static CheckedLuFactors lu(@Name("A") Tensor a, boolean pivot, boolean checkErrors) {
    checkMatrices(a);
    check(pivot, "there is no LU decomposition without pivoting");
    return new CheckedLuFactors(
        like(a, a.dtype(), a.size(-2), a.size(-1)),
        like(a, DType.INT32, rank(a)),
        like(a, DType.INT32));
  }

  @Kernel(value = "aten::lu_unpack", backend = Meta.class)
  static Plu unpacked(
      @Name("LU_data") Tensor luData,
      @Name("LU_pivots") Tensor luPivots,
      boolean unpackData,
      boolean unpackPivots) {
    checkMatrices(luData);
    long rows = luData.size(-2);
    check(
        !unpackPivots
            || (luPivots.dtype() == DType.INT32
                && Arrays.equals(luPivots.shape(), Sizes.join(batchOf(luData), rank(luData)))),
        "the pivots %s do not fit %s",
        luPivots,
        luData);
    DType dtype = luData.dtype();
    return new Plu(
        unpackPivots ? like(luData, dtype, rows, rows) : luData.newEmpty(0),
        unpackData ? like(luData, dtype, rows, rank(luData)) : luData.newEmpty(0),
        unpackData ? like(luData, dtype, rank(luData), luData.size(-1)) : luData.newEmpty(0));
  }

  @Kernel(value = "aten::linalg_cholesky_ex", backend = Meta.class)
  static CholeskyFactor cholesky(Tensor self, boolean upper, boolean checkErrors) {
    checkSquare(self);
    return new CholeskyFactor(
        like(self, self.dtype(), self.size(-1), self.size(-1)), like(self, DType.INT32));
  }

  @Kernel(value = "aten::linalg_solve_triangular", backend = Meta.class)
  static Tensor solveTriangular(
      Tensor self, @Name("B") Tensor b, boolean upper, boolean left, boolean unitriangular) {
    checkSystem(self, b, left);
    return Outputs.allocateOn(
        self.device(),
        self.dtype(),
        Sizes.join(Arguments.broadcast(batchOf(self), batchOf(b)), b.size(-2), b.size(-1)));
  }

  @Kernel(value = "aten::linalg_qr", backend = Meta.class)
  static Qr qr(@Name("A") Tensor a, String mode) {
    checkMatrices(a);
    check(
        mode.matches("reduced|complete|r"),
        "mode is \"%s\", and must be \"reduced\", \"complete\" or \"r\"",
        mode);
    long inner = mode.equals("complete") ? a.size(-2) : rank(a);
    return new Qr(
        mode.equals("r") ? a.newEmpty(0) : like(a, a.dtype(), a.size(-2), inner),
        like(a, a.dtype(), inner, a.size(-1)));
  }

  @Kernel(value = "aten::_linalg_svd", backend = Meta.class)
  static Svd svd(
      @Name("A") Tensor a, boolean fullMatrices, boolean computeUv, @Nullable String driver) {
    checkMatrices(a);
    check(driver == null, "there is no driver to choose");
    long rows = a.size(-2);
    long columns = a.size(-1);
    return new Svd(
        computeUv ? like(a, a.dtype(), rows, fullMatrices ? rows : rank(a)) : a.newEmpty(0),
        like(a, a.dtype(), rank(a)),
        computeUv ? like(a, a.dtype(), fullMatrices ? columns : rank(a), columns) : a.newEmpty(0));
  }

  @Kernel(value = "aten::_linalg_eigh", backend = Meta.class)
  static Eigensystem eigh(@Name("A") Tensor a, @Name("UPLO") String uplo, boolean computeV) {
    checkSquare(a);
    check(uplo.matches("[LUlu]"), "UPLO is \"%s\", and must be \"L\" or \"U\"", uplo);
    return new Eigensystem(
        like(a, a.dtype(), rank(a)),
        computeV ? like(a, a.dtype(), rank(a), rank(a)) : a.newEmpty(0));
  }

  static void checkMatrices(Tensor a) {
    Arguments.floating(a);
    check(a.dim() >= 2, "%s is no matrix or batch of matrices", a);
  }

  static void checkSquare(Tensor a) {
    checkMatrices(a);
    check(a.size(-2) == a.size(-1), "the matrices of %s are not square", a);
  }

  /** Checks the system {@code a x = b}, or on the right {@code x a = b}. */
  static void checkSystem(Tensor a, Tensor b, boolean left) {
    checkSquare(a);
    Arguments.sameDtype(a, b);
    check(
        b.dim() >= 2 && b.size(left ? -2 : -1) == a.size(-1),
        "the right-hand side %s does not fit %s",
        b,
        a);
  }

  static long rank(Tensor a) {
    return Math.min(a.size(-2), a.size(-1));
  }

  static long[] batchOf(Tensor a) {
    return Arrays.copyOf(a.shape(), a.dim() - 2);
  }

  static Tensor identityLike(Tensor a) {
    return Ops.eye(a.size(-1), a.dtype(), null, a.device());
  }

  private static Tensor like(Tensor a, DType dtype, long... each) {
    return Outputs.allocateOn(a.device(), dtype, Sizes.join(batchOf(a), each));
  }
}
