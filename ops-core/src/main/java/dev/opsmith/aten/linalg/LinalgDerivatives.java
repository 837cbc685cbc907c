package dev.opsmith.aten.linalg;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.ShapeOnly;
import dev.opsmith.result.CheckedLuFactors;
import dev.opsmith.result.CholeskyFactor;
import dev.opsmith.result.Eigensystem;
import dev.opsmith.result.Plu;
import dev.opsmith.result.Qr;
import dev.opsmith.result.Svd;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The gradients of the decompositions. That of a matrix that is taken to be symmetric is symmetric
 * too.
 */
final class LinalgDerivatives {
  private LinalgDerivatives() {}

  @Derivative(of = "aten::linalg_solve_triangular", wrt = "B")
  static Tensor solveTriangularB(
      Tensor grad, Tensor self, boolean upper, boolean left, boolean unitriangular) {
    return Ops.linalgSolveTriangular(self.mT(), grad, !upper, left, unitriangular);
  }

  @Derivative(of = "aten::linalg_solve_triangular", wrt = "self")
  static Tensor solveTriangular(
      Tensor grad, Tensor self, boolean upper, boolean left, boolean unitriangular, Tensor result) {
    Tensor side = solveTriangularB(grad, self, upper, left, unitriangular);
    Tensor whole = (left ? side.matmul(result.mT()) : result.mT().matmul(side)).neg();
    long skipped = unitriangular ? 1 : 0;
    return upper ? whole.triu(skipped) : whole.tril(-skipped);
  }

  @Derivative(
      of = "aten::linalg_lu_factor_ex",
      wrt = "A",
      ignores = {"pivot", "check_errors"})
  static Tensor lu(Tensor grad, CheckedLuFactors result) {
    Plu factors = Ops.luUnpack(result.lu(), result.pivots());
    long rank = MatrixShapes.rank(grad);
    Tensor ofLower = grad.narrow(-1, 0, rank).tril(-1);
    Tensor ofUpper = grad.narrow(-2, 0, rank).triu();
    Tensor mixed = factors.l().mT().matmul(ofLower).sub(ofUpper.matmul(factors.u().mT()));
    UnaryOperator<Tensor> overLower =
        x -> Ops.linalgSolveTriangular(factors.l().narrow(-2, 0, rank).mT(), x, true, true, true);
    UnaryOperator<Tensor> overUpper =
        x -> Ops.linalgSolveTriangular(factors.u().narrow(-1, 0, rank).mT(), x, false, false);
    Tensor permuted =
        grad.size(-2) <= grad.size(-1)
            ? overLower.apply(
                overUpper
                    .apply(mixed.tril(-1))
                    .constantPadNd(new long[] {0, grad.size(-1) - rank})
                    .add(ofUpper))
            : overUpper.apply(
                ofLower.sub(
                    overLower
                        .apply(mixed.triu())
                        .constantPadNd(new long[] {0, 0, 0, grad.size(-2) - rank})));
    return factors.p().gt(0).to(grad.dtype()).matmul(permuted);
  }

  @Derivative(of = "aten::lu_unpack", wrt = "LU_data", ignores = "unpack_pivots")
  static Tensor unpacked(
      List<@Nullable Tensor> grads, @ShapeOnly @Name("LU_data") Tensor luData, boolean unpackData) {
    Tensor total = Ops.zeros(luData.shape(), luData.dtype(), null, luData.device());
    Tensor ofLower = grads.get(1);
    Tensor ofUpper = grads.get(2);
    long rank = MatrixShapes.rank(luData);
    if (unpackData && ofLower != null) {
      total = total.add(ofLower.tril(-1).constantPadNd(new long[] {0, luData.size(-1) - rank}));
    }
    return unpackData && ofUpper != null
        ? total.add(ofUpper.triu().constantPadNd(new long[] {0, 0, 0, luData.size(-2) - rank}))
        : total;
  }

  /** The cofactors. Taking them from the singular values works for a singular matrix too. */
  @Derivative(of = "aten::_linalg_det", wrt = "A")
  static Tensor det(Tensor grad, @Name("A") Tensor a) {
    Tensor det = Ops.linalgDet(a);
    // By Hadamard's bound, a determinant this far below the product of the rows' lengths may be
    // rounding alone.
    Tensor least =
        a.linalgVectorNorm(2, new long[] {-1}).prod(-1).mul(Math.sqrt(a.dtype().epsilon()));
    if (det.abs().gt(least).logicalAnd(det.isfinite()).all().item().booleanValue()) {
      // Unlike the singular vectors, the inverse has a gradient where singular values repeat.
      return Ops.linalgInv(a).mT().mul(grad.mul(det).unsqueeze(-1).unsqueeze(-1));
    }
    Tensor finite = a.nanToNum(0.0, 0.0, 0.0);
    Svd svd = Ops.linalgSvd(finite, false);
    if (svd.s()
        .diff()
        .neg()
        .le(svd.s().narrow(-1, 0, 1).mul(Math.sqrt(a.dtype().epsilon())))
        .any()
        .item()
        .booleanValue()) {
      // The next order would divide by the gap between equal singular values. This has it refused
      // instead.
      svd = Ops.linalgSvd(finite.detach(), false);
    }
    Tensor isSelf = MatrixShapes.identityLike(a).to(DType.BOOL);
    Tensor others = Ops.where(isSelf, 1, svd.s().unsqueeze(-2)).prod(-1);
    Tensor sign = Ops.linalgDet(svd.u().matmul(svd.vh())).gt(0).to(grad.dtype()).mul(2).sub(1);
    Tensor scale = others.mul(grad.mul(sign).unsqueeze(-1));
    return svd.u()
        .mul(scale.unsqueeze(-2))
        .matmul(svd.vh())
        .maskedFill(a.isfinite().all(new long[] {-2, -1}, true).logicalNot(), Double.NaN);
  }

  @Derivative(of = "aten::linalg_cholesky_ex", wrt = "self", ignores = "check_errors")
  static Tensor cholesky(Tensor grad, boolean upper, CholeskyFactor result) {
    Tensor lower = upper ? result.factor().mT() : result.factor();
    Tensor inner = mirrored(lower.mT().matmul(upper ? grad.mT() : grad)).div(2);
    return Ops.linalgSolveTriangular(
        lower, Ops.linalgSolveTriangular(lower.mT(), inner, true), false, false);
  }

  @Derivative(of = "aten::linalg_qr", wrt = "A")
  static Tensor qr(
      List<@Nullable Tensor> grads, @ShapeOnly @Name("A") Tensor a, String mode, Qr result) {
    check(
        !mode.equals("r") && result.r().size(-2) <= a.size(-1),
        "there is no gradient in the mode \"%s\" for %s",
        mode,
        a);
    Tensor q = result.q();
    Tensor ofQ = orZeros(grads.get(0), q);
    Tensor ofR = orZeros(grads.get(1), result.r());
    long rank = MatrixShapes.rank(a);
    // The columns of a wide matrix beyond its first square only pass through Q.
    Tensor ofRest = q.matmul(ofR.slice(-1, rank));
    Tensor r = result.r().narrow(-1, 0, rank);
    ofQ = ofQ.add(q.matmul(result.r().slice(-1, rank)).matmul(ofR.slice(-1, rank).mT()));
    Tensor mixed = mirrored(r.matmul(ofR.narrow(-1, 0, rank).mT()).sub(ofQ.mT().matmul(q)));
    return Ops.cat(
        List.of(Ops.linalgSolveTriangular(r.mT(), ofQ.add(q.matmul(mixed)), false, false), ofRest),
        -1);
  }

  @Derivative(
      of = "aten::_linalg_svd",
      wrt = "A",
      ignores = {"full_matrices", "driver"})
  static Tensor svd(
      List<@Nullable Tensor> grads, @Name("A") Tensor a, boolean computeUv, Svd result) {
    long rank = MatrixShapes.rank(a);
    Svd svd = computeUv ? result : Ops.linalgSvd(a, false);
    Tensor u = svd.u().narrow(-1, 0, rank);
    Tensor vh = svd.vh().narrow(-2, 0, rank);
    Tensor s = svd.s().unsqueeze(-2);
    Tensor core = orZeros(grads.get(1), svd.s()).diagEmbed();
    if (!computeUv || (grads.get(0) == null && grads.get(2) == null)) {
      return u.matmul(core).matmul(vh);
    }
    Tensor ofU = orZeros(grads.get(0), svd.u()).narrow(-1, 0, rank);
    Tensor ofVh = orZeros(grads.get(2), svd.vh()).narrow(-2, 0, rank);
    Tensor left = u.mT().matmul(ofU);
    Tensor right = vh.matmul(ofVh.mT());
    core =
        core.add(
            overGaps(
                left.sub(left.mT()).mul(s).add(right.sub(right.mT()).mul(s.mT())),
                svd.s().square()));
    Tensor total = u.matmul(core).matmul(vh);
    if (a.size(-2) > rank) {
      return total.add(ofU.sub(u.matmul(left)).div(s).matmul(vh));
    }
    return a.size(-1) > rank ? total.add(u.div(s).matmul(ofVh.sub(right.mT().matmul(vh)))) : total;
  }

  @Derivative(of = "aten::_linalg_eigh", wrt = "A")
  static Tensor eigh(
      List<@Nullable Tensor> grads,
      @Name("A") Tensor a,
      @Name("UPLO") String uplo,
      boolean computeV,
      Eigensystem result) {
    Tensor vectors = (computeV ? result : Ops.linalgEigh(a, uplo)).eigenvectors();
    Tensor core = orZeros(grads.get(0), result.eigenvalues()).diagEmbed();
    Tensor ofVectors = grads.get(1);
    if (computeV && ofVectors != null) {
      Tensor turned = vectors.mT().matmul(ofVectors);
      core = core.add(overGaps(turned.sub(turned.mT()).div(2), result.eigenvalues()));
    }
    return vectors.matmul(core).matmul(vectors.mT());
  }

  /** This holds at equal singular values too, where the gradient of the decomposition does not. */
  @Derivative(
      of = "aten::linalg_pinv.atol_rtol_tensor",
      wrt = "self",
      ignores = {"atol", "rtol", "hermitian"})
  static Tensor pinv(Tensor grad, Tensor self, Tensor result) {
    Tensor inverse = result.mT();
    Tensor ofRows = grad.mT().matmul(result).matmul(inverse);
    Tensor ofColumns = inverse.matmul(result).matmul(grad.mT());
    return ofRows
        .sub(self.matmul(result).matmul(ofRows))
        .add(ofColumns)
        .sub(ofColumns.matmul(result).matmul(self))
        .sub(inverse.matmul(grad).matmul(inverse));
  }

  @Derivative(of = "aten::cholesky_solve", wrt = "self")
  static Tensor choleskySolve(Tensor grad, Tensor input2, boolean upper) {
    return grad.choleskySolve(input2, upper);
  }

  @Derivative(of = "aten::cholesky_solve", wrt = "input2")
  static Tensor choleskySolveInput2(Tensor grad, Tensor input2, boolean upper, Tensor result) {
    return ofFactor(grad.choleskySolve(input2, upper).matmul(result.mT()), input2, upper);
  }

  @Derivative(of = "aten::cholesky_inverse", wrt = "self")
  static Tensor choleskyInverse(Tensor grad, Tensor self, boolean upper, Tensor result) {
    return ofFactor(result.matmul(grad).matmul(result), self, upper);
  }

  /** Returns the symmetric matrix that has another's lower triangle. */
  private static Tensor mirrored(Tensor matrix) {
    return matrix.tril().add(matrix.tril(-1).mT());
  }

  /** Divides an antisymmetric matrix by the value of each column less that of each row. */
  private static Tensor overGaps(Tensor matrix, Tensor values) {
    return matrix.div(
        values.unsqueeze(-2).sub(values.unsqueeze(-1)).add(MatrixShapes.identityLike(matrix)));
  }

  private static Tensor orZeros(@Nullable Tensor grad, Tensor result) {
    return grad == null ? result.zerosLike() : grad;
  }

  /** As in PyTorch, the whole of a Cholesky factor gets a gradient, and not only its triangle. */
  private static Tensor ofFactor(Tensor product, Tensor factor, boolean isUpper) {
    Tensor both = product.add(product.mT()).neg();
    return isUpper ? factor.matmul(both) : both.matmul(factor);
  }
}
