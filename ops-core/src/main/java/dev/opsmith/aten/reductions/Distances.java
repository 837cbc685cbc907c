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
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Distances between vectors, in the norm of any order. */
public final class Distances {
  private static final int MOST_ROWS_BY_DIFFERENCES = 25;
  private static final double RENORM_EPSILON = 1e-7;

  /** About this many differences exist at a time. */
  private static final long BLOCK = 1 << 18;

  private Distances() {}

  /** Returns the norm of the difference of two tensors. */
  @Op("dist")
  @Composite
  public static Tensor dist(Tensor self, Tensor other, @Default("2") Scalar p) {
    return self.sub(other).linalgVectorNorm(p);
  }

  /**
   * Returns the distance between each two lines of the last dimension, after adding {@code eps} to
   * their difference.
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
   * Returns the distance from each row of one matrix to each row of another. Leading dimensions
   * broadcast.
   *
   * @param computeMode for {@code p} = 2, whether to use a matrix product, which is faster and less
   *     exact: 1 for always, 2 for never, and otherwise for more than 25 rows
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

  /** Core ATen's name for {@code cdist}. */
  @Op("_cdist_forward")
  @Composite
  public static Tensor cdistForward(Tensor x1, Tensor x2, double p, @Nullable Long computeMode) {
    return Ops.cdist(x1, x2, p, computeMode);
  }

  /**
   * Returns the distance between each two rows of a matrix, in the order of {@code triu_indices}.
   */
  @Op("pdist")
  @Composite
  public static Tensor pdist(Tensor self, @Default("2") double p) {
    check(self.dim() == 2, "%s is no matrix", self);
    Tensor pairs = Ops.triuIndices(self.size(0), self.size(0), 1, DType.INT64, null, self.device());
    return Ops.cdist(self, self, p, 2L).get(pairs.get(0), pairs.get(1));
  }

  /** Core ATen's name for {@code pdist}. */
  @Op("_pdist_forward")
  @Composite
  public static Tensor pdistForward(Tensor self, @Default("2") double p) {
    return self.pdist(p);
  }

  /** Scales down each slice of a dimension whose norm is over {@code maxnorm}. */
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
