package dev.opsmith.aten.reductions;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Distances between vectors, in the norm of any order. */
@ParamDoc(
    name = "p",
    text =
        "the order of the norm, which may be infinite: 2 gives the Euclidean distance, 1"
            + " the Manhattan distance, and 0 the number of elements that differ")
@ParamDoc(
    name = "x1",
    text = "the first set of vectors, in floating point, of shape {@code [..., n, d]}")
@ParamDoc(
    name = "x2",
    text =
        "the second set of vectors, of shape {@code [..., m, d]} and in the dtype of"
            + " {@code x1}")
@ParamDoc(
    name = "computeMode",
    text =
        "whether Euclidean distances are computed by a matrix product, which is faster"
            + " but less accurate: 1 means always, 2 means never, and 0 or null means only if a"
            + " matrix has more than 25 rows")
public final class Distances {
  private static final int MOST_ROWS_BY_DIFFERENCES = 25;
  private static final double RENORM_EPSILON = 1e-7;

  /** About this many differences exist at a time. */
  private static final long BLOCK = 1 << 18;

  private Distances() {}

  /**
   * Computes the distance between two tensors, as the {@code p}-norm of all elements of {@code self
   * - other}. The difference must have a floating-point dtype.
   *
   * @param other the tensor to measure the distance to, which is broadcast with {@code self}
   * @return a tensor with no dimensions
   */
  @Op("dist")
  @Composite
  public static Tensor dist(Tensor self, Tensor other, @Default("2") Scalar p) {
    return self.sub(other).linalgVectorNorm(p);
  }

  /**
   * Computes the distance between matching vectors of two tensors, as the {@code p}-norm of {@code
   * x1 - x2 + eps} along the last dimension.
   *
   * @param x1 the first vectors, of shape {@code [..., d]}
   * @param x2 the second vectors, which are broadcast with the first
   * @param eps a small number that is added to each element of the difference
   * @return a tensor with the broadcast shape of the inputs without its last dimension, or with
   *     size 1 there if {@code keepdim} is true
   */
  @Op("pairwise_distance")
  @Composite
  public static Tensor pairwiseDistance(
      Tensor x1,
      Tensor x2,
      @Default("2") double p,
      @Default("1e-06") double eps,
      @Default("False") boolean keepdim) {
    return x1.sub(x2).add(eps).linalgVectorNorm(p, new long[] {-1}, keepdim);
  }

  /**
   * Computes the distance from each row of one matrix to each row of another. The leading
   * dimensions are batch dimensions, and broadcast. The order {@code p} must not be negative.
   *
   * @return the distances, of shape {@code [..., n, m]}
   */
  @Op("cdist")
  @Composite
  public static Tensor cdist(
      Tensor x1, Tensor x2, @Default("2") double p, @Default("None") @Nullable Long computeMode) {
    check(
        x1.dim() >= 2 && x2.dim() >= 2 && x1.size(-1) == x2.size(-1),
        "%s and %s must be matrices with rows of one length",
        x1,
        x2);
    Arguments.anyFloating(x1);
    Arguments.sameDtype(x1, x2);
    long mode = computeMode == null ? 0 : computeMode;
    check(
        p >= 0 && mode >= 0 && mode <= 2,
        "p is %s and compute_mode is %s; they must be 0 or more, and from 0 to 2",
        p,
        mode);
    if (p == 2
        && (mode == 1
            || (mode == 0 && Math.max(x1.size(-2), x2.size(-2)) > MOST_ROWS_BY_DIFFERENCES))) {
      return Precision.round(byProduct(Precision.widen(x1), Precision.widen(x2)), x1.dtype());
    }
    Tensor others = x2.unsqueeze(-3);
    long rows =
        x1.device().equals(Device.META)
            ? Long.MAX_VALUE
            : Math.max(1, BLOCK / Math.max(1, others.numel()));
    return Ops.cat(
        x1.split(rows, -2).stream()
            .map(block -> lengths(block.unsqueeze(-2).sub(others), p))
            .toList(),
        -2);
  }

  /**
   * Computes the distance from each row of one matrix to each row of another. The leading
   * dimensions are batch dimensions, and broadcast. The order {@code p} must not be negative. It is
   * Core ATen's name for {@code cdist}.
   *
   * @return the distances, of shape {@code [..., n, m]}
   */
  @Op("_cdist_forward")
  @Composite
  public static Tensor cdistForward(Tensor x1, Tensor x2, double p, @Nullable Long computeMode) {
    return Ops.cdist(x1, x2, p, computeMode);
  }

  /**
   * Computes the distance between each pair of rows of a matrix. The pairs come in the order of
   * {@code triu_indices}: (0, 1), (0, 2), and so on, and then (1, 2). The order {@code p} must not
   * be negative.
   *
   * @param self a floating-point matrix of shape {@code [n, d]}
   * @return the distances, of shape {@code [n * (n - 1) / 2]}
   */
  @Op("pdist")
  @Composite
  public static Tensor pdist(Tensor self, @Default("2") double p) {
    check(self.dim() == 2, "%s is no matrix", self);
    Tensor pairs = Ops.triuIndices(self.size(0), self.size(0), 1, DType.INT64, null, self.device());
    return Ops.cdist(self, self, p, 2L).get(pairs.get(0), pairs.get(1));
  }

  /**
   * Computes the distance between each pair of rows of a matrix. The pairs come in the order of
   * {@code triu_indices}: (0, 1), (0, 2), and so on, and then (1, 2). The order {@code p} must not
   * be negative. It is Core ATen's name for {@code pdist}.
   *
   * @param self a floating-point matrix of shape {@code [n, d]}
   * @return the distances, of shape {@code [n * (n - 1) / 2]}
   */
  @Op("_pdist_forward")
  @Composite
  public static Tensor pdistForward(Tensor self, @Default("2") double p) {
    return self.pdist(p);
  }

  /**
   * Scales down each slice of a tensor whose norm is greater than {@code maxnorm}, so that its norm
   * becomes {@code maxnorm}. The other slices are unchanged.
   *
   * @param self a floating-point tensor with at least two dimensions
   * @param p the order of the norm, which must be positive
   * @param dim the dimension that numbers the slices, so 0 limits each row of a matrix; -1 is the
   *     last
   * @param maxnorm the largest norm that a slice may keep, which must not be negative
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("renorm")
  @Composite
  public static Tensor renorm(Tensor self, Scalar p, long dim, Scalar maxnorm) {
    check(
        self.dim() >= 2 && p.doubleValue() > 0 && maxnorm.doubleValue() >= 0,
        "cannot limit the %s-norms of the slices of %s to %s",
        p,
        self,
        maxnorm);
    int at = Arguments.dim(self, dim);
    Tensor wide = Precision.widen(self);
    Tensor norms =
        wide.linalgVectorNorm(
            p, LongStream.range(0, self.dim()).filter(each -> each != at).toArray(), true);
    return wide.mul(
            Ops.where(norms.gt(maxnorm), norms.add(RENORM_EPSILON).reciprocal().mul(maxnorm), 1))
        .to(self.dtype());
  }

  private static Tensor lengths(Tensor differences, double p) {
    return differences.size(-1) == 0
        ? differences.sum(-1)
        : differences.linalgVectorNorm(p, new long[] {-1});
  }

  private static Tensor byProduct(Tensor x1, Tensor x2) {
    long[] last = {-1};
    Tensor squares =
        x1.square()
            .sum(last, true)
            .add(x2.square().sum(last, true).mT())
            .add(x1.matmul(x2.mT()), -2);
    Tensor isZero = squares.le(0);
    return squares.maskedFill(isZero, 1).sqrt().maskedFill(isZero, 0);
  }
}
