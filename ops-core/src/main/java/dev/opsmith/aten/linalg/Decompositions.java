package dev.opsmith.aten.linalg;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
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
@ParamDoc(
    name = "a",
    text = "a float32 or float64 matrix, or a batch of them, of shape {@code [..., m, n]}")
@ParamDoc(
    name = "pivot",
    text =
        "whether to swap rows, which must be true because there is no decomposition"
            + " without pivoting")
@ParamDoc(
    name = "upper",
    text =
        "whether to read the upper triangle and return an upper factor {@code U} with"
            + " {@code self = U^T U}, instead of reading the lower triangle and returning a"
            + " lower factor {@code L} with {@code self = L L^T}")
@ParamDoc(name = "driver", text = "must be null, because there is no choice of algorithm")
@ParamDoc(
    name = "fullMatrices",
    text =
        "whether {@code u} and {@code vh} are square, instead of having only the"
            + " {@code min(m, n)} vectors that belong to the singular values")
@ParamDoc(
    name = "uplo",
    text =
        "the triangle of each matrix to read: {@code \"L\"} for the lower or {@code \"U\"}"
            + " for the upper")
public final class Decompositions {
  private Decompositions() {}

  /**
   * Computes the packed LU decomposition of each matrix, and reports which matrices are singular.
   * It uses Gaussian elimination with partial pivoting.
   *
   * <p>The two factors are packed into one matrix: the upper factor is on and above the diagonal,
   * and the lower factor is below it, without its diagonal of ones. Element {@code i} of the pivots
   * is the row, counted from 1, that was swapped with row {@code i}. {@code lu_unpack} separates
   * the factors, and {@code linalg_lu_solve} solves systems with them.
   *
   * @return the packed factors {@code lu}, of shape {@code [..., m, n]}; the int32 pivots, of shape
   *     {@code [..., min(m, n)]}; and the int32 {@code info}, of shape {@code [...]}, which for
   *     each matrix is 0 or else the position of its first zero pivot, counted from 1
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

  /**
   * Computes the packed LU decomposition of each matrix, and throws an exception if one is
   * singular. It uses Gaussian elimination with partial pivoting.
   *
   * <p>The two factors are packed into one matrix: the upper factor is on and above the diagonal,
   * and the lower factor is below it, without its diagonal of ones. Element {@code i} of the pivots
   * is the row, counted from 1, that was swapped with row {@code i}. {@code lu_unpack} separates
   * the factors, and {@code linalg_lu_solve} solves systems with them.
   *
   * @return the packed factors {@code lu}, of shape {@code [..., m, n]}, and the int32 pivots, of
   *     shape {@code [..., min(m, n)]}
   */
  @Op("linalg_lu_factor")
  @Composite
  public static LuFactors luFactor(
      @Name("A") Tensor a, @KeywordOnly @Default("True") boolean pivot) {
    CheckedLuFactors factors = Ops.linalgLuFactorEx(a, pivot, true);
    return new LuFactors(factors.lu(), factors.pivots());
  }

  /**
   * Unpacks the result of {@code linalg_lu_factor} into a permutation matrix, a lower triangular
   * matrix and an upper triangular matrix. Their product is the matrix that was factored.
   *
   * @param luData the packed float32 or float64 factors, of shape {@code [..., m, n]}
   * @param luPivots the int32 pivots, counted from 1, of shape {@code [..., min(m, n)]}
   * @param unpackData whether to compute the two triangular factors
   * @param unpackPivots whether to compute the permutation matrix
   * @return the permutation matrix {@code p}, of shape {@code [..., m, m]}; the lower factor {@code
   *     l}, of shape {@code [..., m, k]}; and the upper factor {@code u}, of shape {@code [..., k,
   *     n]}, where {@code k} is {@code min(m, n)}. A matrix that was not asked for is empty.
   */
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
   * Computes the LU decomposition {@code a = P L U} of each matrix, with partial pivoting. {@code
   * P} is a permutation matrix, {@code L} is lower triangular with ones on its diagonal, and {@code
   * U} is upper triangular. The matrix may be singular.
   *
   * @return the permutation matrix {@code p}, of shape {@code [..., m, m]}; the lower factor {@code
   *     l}, of shape {@code [..., m, k]}; and the upper factor {@code u}, of shape {@code [..., k,
   *     n]}, where {@code k} is {@code min(m, n)}
   */
  @Op("linalg_lu")
  @Composite
  public static Plu lu(@Name("A") Tensor a, @KeywordOnly @Default("True") boolean pivot) {
    CheckedLuFactors factors = Ops.linalgLuFactorEx(a, pivot);
    return Ops.luUnpack(factors.lu(), factors.pivots());
  }

  /**
   * Computes the Cholesky decomposition of each symmetric matrix, and reports which matrices are
   * not positive definite. The result is a triangular factor whose product with its own transpose
   * is the matrix. Only one triangle of the input is read.
   *
   * @param checkErrors whether to throw an exception for a matrix that is not positive definite,
   *     instead of only reporting it in {@code info}
   * @return the triangular {@code factor}, of shape {@code [..., n, n]}, and the int32 {@code
   *     info}, of shape {@code [...]}, which for each matrix is 0 or else the order of its first
   *     leading minor that is not positive definite; the factor of such a matrix is meaningless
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
   * Computes the Cholesky decomposition of each symmetric positive definite matrix, which is a
   * triangular factor whose product with its own transpose is the matrix. Only one triangle of the
   * input is read. It throws an exception if a matrix is not positive definite.
   *
   * @return the triangular factors, of shape {@code [..., n, n]}
   */
  @Op("linalg_cholesky")
  @Composite
  public static Tensor cholesky(Tensor self, @KeywordOnly @Default("False") boolean upper) {
    return Ops.linalgCholeskyEx(self, upper, true).factor();
  }

  /**
   * Computes the Cholesky decomposition of each symmetric positive definite matrix, which is a
   * triangular factor whose product with its own transpose is the matrix. Only one triangle of the
   * input is read. It throws an exception if a matrix is not positive definite. It is the same as
   * {@code linalg_cholesky}.
   *
   * @return the triangular factors, of shape {@code [..., n, n]}
   */
  @Op("cholesky")
  @Composite
  public static Tensor oldCholesky(Tensor self, @Default("False") boolean upper) {
    return Ops.linalgCholesky(self, upper);
  }

  /**
   * Computes the QR decomposition {@code a = Q R} of each matrix, by Householder reflections.
   * {@code Q} has orthonormal columns, and {@code R} is upper triangular. Their signs may differ
   * from PyTorch's.
   *
   * @param mode {@code "reduced"} for the smallest factors, {@code "complete"} for a square {@code
   *     Q}, or {@code "r"} for only the reduced {@code R}, with an empty {@code Q}
   * @return {@code q}, of shape {@code [..., m, k]}, and {@code r}, of shape {@code [..., k, n]},
   *     where {@code k} is {@code m} in the mode {@code "complete"} and otherwise {@code min(m, n)}
   */
  @Op("linalg_qr")
  @Tags(Tag.SPECIALIZED)
  public static Qr qr(@Name("A") Tensor a, @Default("'reduced'") String mode) {
    Qr result = MatrixShapes.qr(a, mode);
    Ejml.qr(a, result);
    return result;
  }

  /**
   * Computes the singular value decomposition {@code a = U diag(S) Vh} of each matrix, with or
   * without the singular vectors. The signs of the singular vectors are arbitrary. All elements
   * must be finite.
   *
   * @param computeUv whether to compute the singular vectors; if not, {@code u} and {@code vh} are
   *     empty
   * @return the left singular vectors as the columns of {@code u}, of shape {@code [..., m, k]};
   *     the singular values {@code s} in descending order, of shape {@code [..., k]}; and the right
   *     singular vectors as the rows of {@code vh}, of shape {@code [..., k, n]}, where {@code k}
   *     is {@code min(m, n)}. With {@code fullMatrices}, {@code u} has shape {@code [..., m, m]}
   *     and {@code vh} has shape {@code [..., n, n]}.
   */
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
   * Computes the singular value decomposition {@code a = U diag(S) Vh} of each matrix. The signs of
   * the singular vectors are arbitrary. All elements must be finite.
   *
   * @return the left singular vectors as the columns of {@code u}, of shape {@code [..., m, k]};
   *     the singular values {@code s} in descending order, of shape {@code [..., k]}; and the right
   *     singular vectors as the rows of {@code vh}, of shape {@code [..., k, n]}, where {@code k}
   *     is {@code min(m, n)}. With {@code fullMatrices}, {@code u} has shape {@code [..., m, m]}
   *     and {@code vh} has shape {@code [..., n, n]}.
   */
  @Op("linalg_svd")
  @Composite
  public static Svd svd(
      @Name("A") Tensor a,
      @Default("True") boolean fullMatrices,
      @KeywordOnly @Default("None") @Nullable String driver) {
    return Ops.Internal.linalgSvd(a, fullMatrices, true, driver);
  }

  /**
   * Computes the singular values of each matrix, in descending order. All elements must be finite.
   *
   * @return the singular values, of shape {@code [..., min(m, n)]}
   */
  @Op("linalg_svdvals")
  @Composite
  public static Tensor svdvals(
      @Name("A") Tensor a, @KeywordOnly @Default("None") @Nullable String driver) {
    return Ops.Internal.linalgSvd(a, false, false, driver).s();
  }

  /**
   * Computes the eigenvalues of each symmetric matrix, and optionally its eigenvectors. Only one
   * triangle is read, and its elements must be finite. The signs of the eigenvectors are arbitrary.
   *
   * @param a a float32 or float64 square matrix, or a batch of them, of shape {@code [..., n, n]}
   * @param computeV whether to compute the eigenvectors; if not, they are empty
   * @return the {@code eigenvalues} in ascending order, of shape {@code [..., n]}, and the {@code
   *     eigenvectors}, of shape {@code [..., n, n]}, with a column of unit length for each
   *     eigenvalue
   */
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
   * Computes the eigenvalues and eigenvectors of each symmetric matrix. Only one triangle is read,
   * and its elements must be finite. The signs of the eigenvectors are arbitrary.
   *
   * @return the {@code eigenvalues} in ascending order, of shape {@code [..., n]}, and the {@code
   *     eigenvectors}, of shape {@code [..., n, n]}, with a column of unit length for each
   *     eigenvalue
   */
  @Op("linalg_eigh")
  @Composite
  public static Eigensystem eigh(Tensor self, @Default("\"L\"") @Name("UPLO") String uplo) {
    return Ops.Internal.linalgEigh(self, uplo, true);
  }

  /**
   * Computes the eigenvalues of each symmetric matrix, in ascending order. Only one triangle is
   * read, and its elements must be finite.
   *
   * @return the eigenvalues, of shape {@code [..., n]}
   */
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
