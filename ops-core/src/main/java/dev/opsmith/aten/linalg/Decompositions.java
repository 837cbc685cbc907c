package dev.opsmith.aten.linalg;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.result.CheckedLuFactors;
import dev.opsmith.result.CholeskyFactor;
import dev.opsmith.result.Eigensystem;
import dev.opsmith.result.LuFactors;
import dev.opsmith.result.Plu;
import dev.opsmith.result.Qr;
import dev.opsmith.result.Svd;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The decompositions that the rest of linear algebra is made of. */
public final class Decompositions {
  private Decompositions() {}

  /**
   * Factors matrices by Gaussian elimination with row swaps.
   *
   * @param checkErrors whether to refuse a singular matrix
   */
  @Op("linalg_lu_factor_ex")
  @Tags(Tag.SPECIALIZED)
  public static CheckedLuFactors luFactorEx(
      @Name("A") Tensor a,
      @KeywordOnly @Default("True") boolean pivot,
      @Default("False") boolean checkErrors) {
    CheckedLuFactors result = MatrixShapes.lu(a, pivot, checkErrors);
    Ejml.lu(a, result);
    requireSuccess(checkErrors, result.info(), "is singular: its pivot %s is zero");
    return result;
  }

  /** Factors matrices by Gaussian elimination with row swaps, and refuses a singular one. */
  @Op("linalg_lu_factor")
  @Composite
  public static LuFactors luFactor(
      @Name("A") Tensor a, @KeywordOnly @Default("True") boolean pivot) {
    CheckedLuFactors factors = Ops.linalgLuFactorEx(a, pivot, true);
    return new LuFactors(factors.lu(), factors.pivots());
  }

  /** Turns packed LU factors into three matrices. Those that are not asked for are empty. */
  @Op("lu_unpack")
  @Tags(Tag.SPECIALIZED)
  public static Plu luUnpack(
      @Name("LU_data") Tensor luData,
      @Name("LU_pivots") Tensor luPivots,
      @Default("True") boolean unpackData,
      @Default("True") boolean unpackPivots) {
    Plu result = MatrixShapes.unpacked(luData, luPivots, unpackData, unpackPivots);
    long rank = MatrixShapes.rank(luData);
    if (unpackData) {
      result.l().copy_(luData.narrow(-1, 0, rank).tril(-1)).diagonal(0, -2, -1).fill_(1);
      result.u().copy_(luData.narrow(-2, 0, rank).triu());
    }
    if (result.p().numel() > 0) {
      fillPermutations(result.p(), luPivots.toLongArray(), (int) rank);
    }
    return result;
  }

  /**
   * Factors matrices into a permutation, a lower triangle with ones on its diagonal, and an upper
   * triangle.
   */
  @Op("linalg_lu")
  @Composite
  public static Plu lu(@Name("A") Tensor a, @KeywordOnly @Default("True") boolean pivot) {
    CheckedLuFactors factors = Ops.linalgLuFactorEx(a, pivot);
    return Ops.luUnpack(factors.lu(), factors.pivots());
  }

  /**
   * Factors symmetric positive definite matrices into a triangle times its transpose. It reads only
   * that triangle.
   *
   * @param checkErrors whether to refuse a matrix that is not positive definite
   */
  @Op("linalg_cholesky_ex")
  @Tags(Tag.SPECIALIZED)
  public static CholeskyFactor choleskyEx(
      Tensor self,
      @KeywordOnly @Default("False") boolean upper,
      @Default("False") boolean checkErrors) {
    CholeskyFactor result = MatrixShapes.cholesky(self, upper, checkErrors);
    Ejml.cholesky(
        upper ? self.mT() : self, upper ? result.factor().mT() : result.factor(), result.info());
    requireSuccess(
        checkErrors,
        result.info(),
        "is not positive definite: its leading minor of order %s is not");
    return result;
  }

  /**
   * Factors symmetric positive definite matrices into a triangle times its transpose, and refuses
   * any other.
   */
  @Op("linalg_cholesky")
  @Composite
  public static Tensor cholesky(Tensor self, @KeywordOnly @Default("False") boolean upper) {
    return Ops.linalgCholeskyEx(self, upper, true).factor();
  }

  /** Another name for {@code linalg_cholesky}. */
  @Op("cholesky")
  @Composite
  public static Tensor oldCholesky(Tensor self, @Default("False") boolean upper) {
    return Ops.linalgCholesky(self, upper);
  }

  /**
   * Factors matrices by Householder reflections.
   *
   * @param mode "reduced", "complete" for a square Q, or "r" for none
   */
  @Op("linalg_qr")
  @Tags(Tag.SPECIALIZED)
  public static Qr qr(@Name("A") Tensor a, @Default("'reduced'") String mode) {
    Qr result = MatrixShapes.qr(a, mode);
    Ejml.qr(a, result);
    return result;
  }

  /** Does {@code linalg_svd}, and leaves the vectors empty unless they are asked for. */
  @Op("_linalg_svd")
  @Tags(Tag.SPECIALIZED)
  public static Svd coreSvd(
      @Name("A") Tensor a,
      @Default("False") boolean fullMatrices,
      @Default("True") boolean computeUv,
      @KeywordOnly @Default("None") @Nullable String driver) {
    Svd result = MatrixShapes.svd(a, fullMatrices, computeUv, driver);
    Ejml.svd(a, fullMatrices, computeUv, result);
    return result;
  }

  /**
   * Returns the singular value decomposition. The signs of the vectors are arbitrary.
   *
   * @param fullMatrices whether both sets of vectors are square
   */
  @Op("linalg_svd")
  @Composite
  public static Svd svd(
      @Name("A") Tensor a,
      @Default("True") boolean fullMatrices,
      @KeywordOnly @Default("None") @Nullable String driver) {
    return Ops.Internal.linalgSvd(a, fullMatrices, true, driver);
  }

  /** Returns the singular values, the largest first. */
  @Op("linalg_svdvals")
  @Composite
  public static Tensor svdvals(
      @Name("A") Tensor a, @KeywordOnly @Default("None") @Nullable String driver) {
    return Ops.Internal.linalgSvd(a, false, false, driver).s();
  }

  /** Does {@code linalg_eigh}, and leaves the vectors empty unless they are asked for. */
  @Op("_linalg_eigh")
  @Tags(Tag.SPECIALIZED)
  public static Eigensystem coreEigh(
      @Name("A") Tensor a,
      @Default("\"L\"") @Name("UPLO") String uplo,
      @Default("True") boolean computeV) {
    Eigensystem result = MatrixShapes.eigh(a, uplo, computeV);
    Tensor lower = uplo.equalsIgnoreCase("L") ? a : a.mT();
    Ejml.eigh(lower.tril().add(lower.tril(-1).mT()), computeV, result);
    return result;
  }

  /**
   * Returns the eigenvalues and eigenvectors of symmetric matrices. The signs of the vectors are
   * arbitrary.
   *
   * @param uplo which triangle to read: "L" or "U"
   */
  @Op("linalg_eigh")
  @Composite
  public static Eigensystem eigh(Tensor self, @Default("\"L\"") @Name("UPLO") String uplo) {
    return Ops.Internal.linalgEigh(self, uplo, true);
  }

  /** Returns the eigenvalues of symmetric matrices, in ascending order. */
  @Op("linalg_eigvalsh")
  @Composite
  public static Tensor eigvalsh(Tensor self, @Default("\"L\"") @Name("UPLO") String uplo) {
    return Ops.Internal.linalgEigh(self, uplo, false).eigenvalues();
  }

  private static void requireSuccess(boolean isAsked, Tensor info, String fault) {
    long[] codes = isAsked ? info.toLongArray() : new long[0];
    for (int i = 0; i < codes.length; i++) {
      check(
          codes[i] == 0,
          "%s " + fault,
          info.dim() == 0 ? "the matrix" : "matrix " + i + " of the batch",
          codes[i]);
    }
  }

  private static void fillPermutations(Tensor permutations, long[] pivots, int rank) {
    int size = (int) permutations.size(-1);
    for (int matrix = 0; matrix < permutations.numel() / size / size; matrix++) {
      int[] rows = IntStream.range(0, size).toArray();
      for (int i = 0; i < rank; i++) {
        long pivot = pivots[matrix * rank + i];
        check(pivot >= 1 && pivot <= size, "a pivot is %s, and must be from 1 to %s", pivot, size);
        int swapped = rows[(int) pivot - 1];
        rows[(int) pivot - 1] = rows[i];
        rows[i] = swapped;
      }
      for (int i = 0; i < size; i++) {
        permutations.storage().setDouble((matrix * size + rows[i]) * size + i, 1);
      }
    }
  }
}
