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
public final class Solvers {
  private Solvers() {}

  /**
   * Solves {@code self x = b}, or on the right {@code x self = b}. It reads only one triangle.
   *
   * @param unitriangular whether to take the diagonal for ones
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

  /** Solves {@code a x = self} for a triangular matrix, or for its transpose. */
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

  /** Solves a system from the LU factors of its matrix, or of the transpose of that. */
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

  /** Does {@code linalg_solve_ex}, and also returns the LU factors. */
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

  /** Does {@code linalg_solve}, and reports a singular matrix unless it is asked to refuse one. */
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
   * Solves {@code a x = b}, or on the right {@code x a = b}, and refuses a singular matrix. {@code
   * b} may be a vector, or one for each matrix.
   */
  @Op("linalg_solve")
  @Composite
  public static Tensor solve(
      @Name("A") Tensor a, @Name("B") Tensor b, @KeywordOnly @Default("True") boolean left) {
    return Ops.linalgSolveEx(a, b, left, true).result();
  }

  /** Does {@code linalg_inv}, and reports a singular matrix unless it is asked to refuse one. */
  @Op("linalg_inv_ex")
  @Composite
  public static Inverse invEx(
      @Name("A") Tensor a, @KeywordOnly @Default("False") boolean checkErrors) {
    MatrixShapes.checkSquare(a);
    Solution solved =
        Ops.linalgSolveEx(a, MatrixShapes.identityLike(a).expand(a.shape()), true, checkErrors);
    return new Inverse(solved.result(), solved.info());
  }

  /** Returns the inverse, and refuses a singular matrix. */
  @Op("linalg_inv")
  @Composite
  public static Tensor inv(@Name("A") Tensor a) {
    return Ops.linalgInvEx(a, true).inverse();
  }

  /** Another name for {@code linalg_inv}. */
  @Op("inverse")
  @Composite
  public static Tensor inverse(Tensor self) {
    return Ops.linalgInv(self);
  }

  /** Refuses unless every code that a decomposition reported is zero. */
  @Op("_linalg_check_errors")
  @Composite
  public static void linalgCheckErrors(Tensor info, String apiName, @KeywordOnly boolean isMatrix) {
    ElementChecks.require(info.eq(0), "%s failed for a matrix", apiName);
  }

  /** Solves a system from the Cholesky factor of its matrix. */
  @Op("cholesky_solve")
  @Composite
  public static Tensor choleskySolve(Tensor self, Tensor input2, @Default("False") boolean upper) {
    MatrixShapes.checkSystem(input2, self, true);
    Tensor lower = upper ? input2.mT() : input2;
    return Ops.linalgSolveTriangular(
        lower.mT(), Ops.linalgSolveTriangular(lower, self, false), true);
  }

  /** Returns the inverse of a matrix from its Cholesky factor. */
  @Op("cholesky_inverse")
  @Composite
  public static Tensor choleskyInverse(Tensor self, @Default("False") boolean upper) {
    MatrixShapes.checkSquare(self);
    return MatrixShapes.identityLike(self).choleskySolve(self, upper);
  }

  /** Returns the inverse for {@code tensordot} over the first {@code ind} dimensions. */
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
   * Solves for the tensor whose {@code tensordot} with {@code self}, over all its dimensions, is
   * {@code other}.
   *
   * @param dims the dimensions of {@code self} to move to its end first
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
