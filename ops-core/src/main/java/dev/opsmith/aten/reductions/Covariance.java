package dev.opsmith.aten.reductions;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.aten.sizes.ElementChecks;
import org.jspecify.annotations.Nullable;

/** How variables vary together. Each row is a variable, and each column an observation. */
public final class Covariance {
  private Covariance() {}

  /**
   * Returns the covariance matrix.
   *
   * @param fweights how often each observation occurred
   * @param aweights how much each observation counts
   */
  @Op("cov")
  @Composite
  public static Tensor cov(
      Tensor self,
      @KeywordOnly @Default("1") long correction,
      @Default("None") @Nullable Tensor fweights,
      @Default("None") @Nullable Tensor aweights) {
    check(self.dim() <= 2 && self.dtype() != DType.BOOL, "%s is no matrix of numbers", self);
    RealNumbers.require(self);
    Tensor rows = Precision.floating(self.dim() < 2 ? self.reshape(1, self.numel()) : self);
    check(
        fweights == null || fweights.dtype().isInteger(),
        "fweights is %s, and must have integers",
        fweights);
    check(
        aweights == null || aweights.dtype().isFloatingPoint(),
        "aweights is %s, and must have a floating-point dtype",
        aweights);
    Tensor importance = weights(aweights, rows);
    Tensor weights = weights(fweights, rows).mul(importance);
    Tensor total = weights.sum();
    Tensor lost =
        aweights == null
            ? Tensor.number(correction)
            : weights.mul(importance).sum().mul(correction).div(total);
    Tensor deviations = rows.sub(rows.mul(weights).sum(new long[] {1}, true).div(total));
    return Precision.round(
        deviations.mm(deviations.mul(weights).t()).div(total.sub(lost).clampMin(0)).squeeze(),
        self.dtype());
  }

  /** Returns the matrix of Pearson's correlation coefficients. */
  @Op("corrcoef")
  @Composite
  public static Tensor corrcoef(Tensor self) {
    Tensor covariance = Precision.widen(self).cov();
    Tensor deviations = covariance.atleast2d().diagonal().sqrt();
    Tensor ratios =
        covariance.dim() == 0
            ? covariance.div(covariance)
            : covariance.div(deviations.unsqueeze(1)).div(deviations);
    return Precision.round(ratios.clamp(-1, 1), self.dtype());
  }

  private static Tensor weights(@Nullable Tensor given, Tensor rows) {
    if (given == null) {
      return rows.newOnes(rows.size(1));
    }
    check(
        given.dim() <= 1 && given.numel() == rows.size(1),
        "%s must have a weight for each of %s observations",
        given,
        rows.size(1));
    ElementChecks.require(given.ge(0), "a weight is negative");
    return given.flatten().to(rows.dtype());
  }
}
