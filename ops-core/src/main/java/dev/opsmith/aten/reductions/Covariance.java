package dev.opsmith.aten.reductions;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.aten.sizes.ElementChecks;
import org.jspecify.annotations.Nullable;

/** How variables vary together. Each row is a variable, and each column an observation. */
@ParamDoc(
    name = "self",
    text =
        "a matrix of shape {@code [variables, observations]}, or a vector with the"
            + " observations of one variable; it must not be bool or complex")
public final class Covariance {
  private Covariance() {}

  /**
   * Estimates the covariance matrix of variables whose observations are the rows of a matrix.
   *
   * @param correction the number to subtract from the count of observations before dividing by it;
   *     1 is Bessel's correction, and 0 gives the population covariance
   * @param fweights how often each observation occurred, as non-negative integers of shape {@code
   *     [observations]}; null means once each
   * @param aweights the relative importance of each observation, as non-negative floating-point
   *     numbers of shape {@code [observations]}; null means equal importance
   * @return a matrix of shape {@code [variables, variables]}, or a tensor with no dimensions if
   *     there is only one variable; integers give float32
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

  /**
   * Computes Pearson's correlation coefficient for each pair of variables, whose observations are
   * the rows of a matrix. Each coefficient is from -1 to 1.
   *
   * @return a matrix of shape {@code [variables, variables]}, or a tensor with no dimensions if
   *     there is only one variable; integers give float32
   */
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
