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
import dev.opsmith.aten.sizes.ElementChecks;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.result.CheckedLuFactors;
import dev.opsmith.result.FactoredSolution;
import dev.opsmith.result.Inverse;
import dev.opsmith.result.Solution;
import dev.opsmith.result.TriangularSolution;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Solves linear systems, and inverts matrices. Batches broadcast. */
@ParamDoc(
    name = "b",
    text =
        "the right-hand sides, in the dtype of the matrix: of shape {@code [..., n, k]}"
            + " if {@code left} is true, and otherwise of shape {@code [..., k, n]}")
@ParamDoc(
    name = "left",
    text =
        "whether to solve {@code A X = B}, with the matrix on the left of the unknown,"
            + " instead of {@code X A = B}")
@ParamDoc(
    name = "unitriangular",
    text = "whether to take the diagonal as all ones, without reading it")
@ParamDoc(name = "upper", text = "whether the matrix is upper triangular, and not lower triangular")
public final class Solvers {
  private Solvers() {}

  /**
   * Solves the linear system {@code A X = B} or {@code X A = B} for a triangular matrix {@code A}.
   * Only one triangle of the matrix is read. The batch dimensions broadcast.
   *
   * @param self the float32 or float64 triangular matrices {@code A}, of shape {@code [..., n, n]}
   * @return the solutions, with the broadcast batch dimensions followed by the last two dimensions
   *     of {@code b}
   */
  @Op("linalg_solve_triangular")
  @Tags(Tag.SPECIALIZED)
  public static Tensor solveTriangular(
      Tensor self,
      @Name("B") Tensor b,
      @KeywordOnly boolean upper,
      @Default("True") boolean left,
      @Default("False") boolean unitriangular) {
    Tensor result = MatrixShapes.solveTriangular(self, b, upper, left, unitriangular);
    // Transposing turns a system on the right into one on the left, and reversing turns a lower one
    // into an upper one.
    Tensor triangles =
        (left ? self : self.mT()).expand(Sizes.join(MatrixShapes.batchOf(result), -1, -1));
    Tensor solutions = left ? result : result.mT();
    Tensor sides = (left ? b : b.mT()).expand(solutions.shape());
    boolean isUpper = upper == left;
    Tensor system = isUpper ? triangles.clone() : triangles.flip(-2, -1);
    Tensor values = isUpper ? sides.clone() : sides.flip(-2);
    if (unitriangular) {
      system.diagonal(0, -2, -1).fill_(1);
    }
    Ejml.solveUpper(system, values);
    solutions.copy_(isUpper ? values : values.flip(-2));
    return result;
  }

  /**
   * Solves the linear system {@code A X = B} for a triangular matrix {@code A} or its transpose,
   * with the right-hand side as the first argument. Only one triangle of the matrix is read. The
   * batch dimensions broadcast.
   *
   * @param self the right-hand sides {@code B}, of shape {@code [..., n, k]} and in the dtype of
   *     {@code a}
   * @param a the float32 or float64 triangular matrices {@code A}, of shape {@code [..., n, n]}
   * @param upper whether {@code a} is upper triangular, and not lower triangular, before any
   *     transposing
   * @param transpose whether to solve with the transpose of {@code a}
   * @return the {@code solution}, of shape {@code [..., n, k]}, and {@code clonedCoefficient}, a
   *     copy of {@code a} of shape {@code [..., n, n]}, both with the broadcast batch dimensions
   */
  @Op("triangular_solve")
  @Composite
  public static TriangularSolution triangularSolve(
      Tensor self,
      @Name("A") Tensor a,
      @Default("True") boolean upper,
      @Default("False") boolean transpose,
      @Default("False") boolean unitriangular) {
    MatrixShapes.checkSystem(a, self, true);
    Tensor solution =
        Ops.linalgSolveTriangular(
            transpose ? a.mT() : a, self, upper != transpose, true, unitriangular);
    return new TriangularSolution(
        solution, a.expand(Sizes.join(MatrixShapes.batchOf(solution), -1, -1)).clone());
  }

  /**
   * Solves the linear system {@code A X = B} or {@code X A = B}, given the LU decomposition of
   * {@code A} from {@code linalg_lu_factor}. The batch dimensions broadcast.
   *
   * @param lu the packed float32 or float64 factors, of shape {@code [..., n, n]}
   * @param pivots the int32 pivots, counted from 1, of shape {@code [..., n]}
   * @param adjoint whether to solve with the transpose of {@code A}
   * @return the solutions, with the broadcast batch dimensions followed by the last two dimensions
   *     of {@code b}
   */
  @Op("linalg_lu_solve")
  @Composite
  public static Tensor luSolve(
      @Name("LU") Tensor lu,
      Tensor pivots,
      @Name("B") Tensor b,
      @KeywordOnly @Default("True") boolean left,
      @Default("False") boolean adjoint) {
    MatrixShapes.checkSystem(lu, b, left);
    if (!left) {
      return Ops.linalgLuSolve(lu, pivots, b.mT(), true, !adjoint).mT();
    }
    Tensor permutation = Ops.luUnpack(lu.detach(), pivots, false, true).p();
    if (adjoint) {
      return permuted(
          permutation,
          Ops.linalgSolveTriangular(
              lu.mT(), Ops.linalgSolveTriangular(lu.mT(), b, false), true, true, true));
    }
    return Ops.linalgSolveTriangular(
        lu, Ops.linalgSolveTriangular(lu, permuted(permutation.mT(), b), false, true, true), true);
  }

  /**
   * Solves the linear system {@code A X = B} or {@code X A = B} for a square matrix {@code A}, and
   * also returns the LU decomposition of {@code A} and reports whether it is singular. The batch
   * dimensions broadcast.
   *
   * @param b the right-hand sides, in the dtype of {@code a}: matrices of shape {@code [..., n,
   *     k]}, or {@code [..., k, n]} if {@code left} is false. If {@code left} is true, it may also
   *     be one vector of shape {@code [n]}, or a vector for each matrix, with the shape of {@code
   *     a} without its last dimension.
   * @return the solutions as {@code result}, with the broadcast batch dimensions followed by the
   *     dimensions of one matrix or vector of {@code b}; the packed factors {@code lu}, with the
   *     shape of {@code a}; the int32 {@code pivots}, with that shape without its last dimension;
   *     and the int32 {@code info}, with the batch dimensions of {@code a}, which for each matrix
   *     is 0 or else the position of its first zero pivot, counted from 1
   */
  @Op("_linalg_solve_ex")
  @Composite
  public static FactoredSolution coreSolve(
      @Name("A") Tensor a,
      @Name("B") Tensor b,
      @KeywordOnly @Default("True") boolean left,
      @Default("False") boolean checkErrors) {
    MatrixShapes.checkSquare(a);
    boolean isVector =
        b.dim() == 1 || Arrays.equals(b.shape(), Arrays.copyOf(a.shape(), a.dim() - 1));
    check(left || !isVector, "a system on the right needs matrices, but got %s", b);
    CheckedLuFactors factors = Ops.linalgLuFactorEx(a, true, checkErrors);
    Tensor solution =
        Ops.linalgLuSolve(factors.lu(), factors.pivots(), isVector ? b.unsqueeze(-1) : b, left);
    return new FactoredSolution(
        isVector ? solution.squeeze(-1) : solution, factors.lu(), factors.pivots(), factors.info());
  }

  /**
   * Solves the linear system {@code A X = B} or {@code X A = B} for a square matrix {@code A}, and
   * reports which matrices are singular. The solution for a singular matrix is meaningless. The
   * batch dimensions broadcast.
   *
   * @param b the right-hand sides, in the dtype of {@code a}: matrices of shape {@code [..., n,
   *     k]}, or {@code [..., k, n]} if {@code left} is false. If {@code left} is true, it may also
   *     be one vector of shape {@code [n]}, or a vector for each matrix, with the shape of {@code
   *     a} without its last dimension.
   * @return the solutions as {@code result}, with the broadcast batch dimensions followed by the
   *     dimensions of one matrix or vector of {@code b}, and the int32 {@code info}, with the batch
   *     dimensions of {@code a}, which for each matrix is 0 or else the position of its first zero
   *     pivot, counted from 1
   */
  @Op("linalg_solve_ex")
  @Composite
  public static Solution solveEx(
      @Name("A") Tensor a,
      @Name("B") Tensor b,
      @KeywordOnly @Default("True") boolean left,
      @Default("False") boolean checkErrors) {
    FactoredSolution solved = Ops.Internal.linalgSolveEx(a, b, left, checkErrors);
    return new Solution(solved.result(), solved.info());
  }

  /**
   * Solves the linear system {@code A X = B} or {@code X A = B} for a square matrix {@code A}. It
   * throws an exception if a matrix is singular. The batch dimensions broadcast.
   *
   * @param b the right-hand sides, in the dtype of {@code a}: matrices of shape {@code [..., n,
   *     k]}, or {@code [..., k, n]} if {@code left} is false. If {@code left} is true, it may also
   *     be one vector of shape {@code [n]}, or a vector for each matrix, with the shape of {@code
   *     a} without its last dimension.
   * @return the solutions, with the broadcast batch dimensions followed by the dimensions of one
   *     matrix or vector of {@code b}
   */
  @Op("linalg_solve")
  @Composite
  public static Tensor solve(
      @Name("A") Tensor a, @Name("B") Tensor b, @KeywordOnly @Default("True") boolean left) {
    return Ops.linalgSolveEx(a, b, left, true).result();
  }

  /**
   * Computes the inverse of each square matrix, and reports which matrices are singular. The result
   * for a singular matrix is meaningless.
   *
   * @return the {@code inverse}, of shape {@code [..., n, n]}, and the int32 {@code info}, of shape
   *     {@code [...]}, which for each matrix is 0 or else the position of its first zero pivot,
   *     counted from 1
   */
  @Op("linalg_inv_ex")
  @Composite
  public static Inverse invEx(
      @Name("A") Tensor a, @KeywordOnly @Default("False") boolean checkErrors) {
    MatrixShapes.checkSquare(a);
    Solution solved =
        Ops.linalgSolveEx(a, MatrixShapes.identityLike(a).expand(a.shape()), true, checkErrors);
    return new Inverse(solved.result(), solved.info());
  }

  /**
   * Computes the inverse of each square matrix. It throws an exception if a matrix is singular.
   *
   * @return the inverses, of shape {@code [..., n, n]}
   */
  @Op("linalg_inv")
  @Composite
  public static Tensor inv(@Name("A") Tensor a) {
    return Ops.linalgInvEx(a, true).inverse();
  }

  /**
   * Computes the inverse of each square matrix. It throws an exception if a matrix is singular. It
   * is the same as {@code linalg_inv}.
   *
   * @return the inverses, of shape {@code [..., n, n]}
   */
  @Op("inverse")
  @Composite
  public static Tensor inverse(Tensor self) {
    return Ops.linalgInv(self);
  }

  /**
   * Throws an exception if a decomposition or solver reported a failure for any matrix.
   *
   * @param info the codes that an operator such as {@code linalg_inv_ex} returned, where 0 means
   *     success
   * @param apiName the name of that operator, for the error message
   * @param isMatrix has no effect; in PyTorch it tells a single matrix from a batch
   */
  @Op("_linalg_check_errors")
  @Composite
  public static void linalgCheckErrors(Tensor info, String apiName, @KeywordOnly boolean isMatrix) {
    ElementChecks.require(info.eq(0), "%s failed for a matrix", apiName);
  }

  /**
   * Solves the linear system {@code A X = B} for a symmetric positive definite matrix {@code A},
   * given its Cholesky factor. The batch dimensions broadcast.
   *
   * @param self the right-hand sides {@code B}, of shape {@code [..., n, k]} and in the dtype of
   *     the factors
   * @param input2 the float32 or float64 Cholesky factors of {@code A}, of shape {@code [..., n,
   *     n]}
   * @param upper whether the factor is an upper triangle {@code U} with {@code A = U^T U}, and not
   *     a lower triangle {@code L} with {@code A = L L^T}
   * @return the solutions, of shape {@code [..., n, k]} with the broadcast batch dimensions
   */
  @Op("cholesky_solve")
  @Composite
  public static Tensor choleskySolve(Tensor self, Tensor input2, @Default("False") boolean upper) {
    MatrixShapes.checkSystem(input2, self, true);
    Tensor lower = upper ? input2.mT() : input2;
    return Ops.linalgSolveTriangular(
        lower.mT(), Ops.linalgSolveTriangular(lower, self, false), true);
  }

  /**
   * Computes the inverse of a symmetric positive definite matrix {@code A}, given its Cholesky
   * factor.
   *
   * @param self the float32 or float64 Cholesky factors of {@code A}, of shape {@code [..., n, n]}
   * @param upper whether the factor is an upper triangle {@code U} with {@code A = U^T U}, and not
   *     a lower triangle {@code L} with {@code A = L L^T}
   * @return the inverses, of shape {@code [..., n, n]}
   */
  @Op("cholesky_inverse")
  @Composite
  public static Tensor choleskyInverse(Tensor self, @Default("False") boolean upper) {
    MatrixShapes.checkSquare(self);
    return MatrixShapes.identityLike(self).choleskySolve(self, upper);
  }

  /**
   * Computes the inverse of a tensor with respect to {@code tensordot}. It inverts the matrix whose
   * rows are numbered by the first {@code ind} dimensions and whose columns are numbered by the
   * others, and throws an exception if that is singular.
   *
   * @param self a float32 or float64 tensor whose first {@code ind} sizes have the same product as
   *     its remaining sizes
   * @param ind the number of leading dimensions that form the rows, from 1 to the number of
   *     dimensions
   * @return a tensor whose shape is the remaining sizes of {@code self}, followed by its first
   *     {@code ind} sizes
   */
  @Op("linalg_tensorinv")
  @Composite
  public static Tensor tensorinv(Tensor self, @Default("2") long ind) {
    check(
        ind > 0 && ind <= self.dim(),
        "ind is %s, and must be from 1 to the dimensions of %s",
        ind,
        self);
    long[] rows = Arrays.copyOf(self.shape(), (int) ind);
    long[] columns = Arrays.copyOfRange(self.shape(), (int) ind, self.dim());
    return Ops.linalgInv(self.reshape(Arguments.count(rows), Arguments.count(columns)))
        .reshape(Sizes.join(columns, rows));
  }

  /**
   * Solves a linear system whose coefficients and unknowns are tensors. It finds the tensor {@code
   * X} for which the {@code tensordot} of {@code self} and {@code X}, over all dimensions of {@code
   * X}, equals {@code other}. It throws an exception if the system is singular.
   *
   * @param self the float32 or float64 coefficients, whose shape is that of {@code other} followed
   *     by that of the solution; the two must have equally many elements
   * @param other the right-hand side, in the dtype of {@code self}
   * @param dims the dimensions of {@code self} to move to its end first; null means none
   * @return the solution, whose shape is the sizes of {@code self} that follow those of {@code
   *     other}, after {@code dims} have been moved
   */
  @Op("linalg_tensorsolve")
  @Composite
  public static Tensor tensorsolve(
      Tensor self, Tensor other, @Default("None") long @Nullable [] dims) {
    check(other.dim() <= self.dim(), "%s has more dimensions than %s", other, self);
    Tensor moved =
        dims == null ? self : self.movedim(dims, LongStream.range(-dims.length, 0).toArray());
    long[] shape = Arrays.copyOfRange(moved.shape(), other.dim(), moved.dim());
    return Ops.linalgSolve(moved.reshape(other.numel(), Arguments.count(shape)), other.flatten())
        .reshape(shape);
  }

  /** Multiplies by permutations without spreading a NaN from one row to the others. */
  private static Tensor permuted(Tensor permutations, Tensor rows) {
    long[] shape =
        Sizes.join(
            Arguments.broadcast(MatrixShapes.batchOf(permutations), MatrixShapes.batchOf(rows)),
            rows.size(-2),
            rows.size(-1));
    return rows.size(-2) == 0
        ? rows.expand(shape)
        : rows.expand(shape).gather(-2, permutations.argmax(-1L, true).expand(shape));
  }
}
