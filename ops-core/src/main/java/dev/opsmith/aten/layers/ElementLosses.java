package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.ElementChecks;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Promotion;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Losses that compare each element with its target. The reduction is 0 for none, 1 for the mean and
 * 2 for the sum.
 */
public final class ElementLosses {
  private static final double LEAST_LOG = -100;
  private static final double LEAST_VARIANCE = 1e-12;

  private ElementLosses() {}

  /** Returns the absolute errors. */
  @Op("l1_loss")
  @Composite
  public static Tensor l1Loss(Tensor self, Tensor target, @Default("Mean") long reduction) {
    return LossReduction.evenly(errors(self, target).abs(), reduction, self.real(), target.real());
  }

  /** Returns the absolute errors less half of {@code beta}, with a parabola for those below it. */
  @Op("smooth_l1_loss")
  @Composite
  public static Tensor smoothL1Loss(
      Tensor self, Tensor target, @Default("Mean") long reduction, @Default("1.0") double beta) {
    check(beta >= 0, "beta is %s, and must not be negative", beta);
    Tensor errors = errors(self, target);
    return LossReduction.evenly(
        beta == 0 ? errors.abs() : huber(errors, beta).div(beta), reduction, self, target);
  }

  /** Returns half the squared errors, which go on in a straight line beyond {@code delta}. */
  @Op("huber_loss")
  @Composite
  public static Tensor huberLoss(
      Tensor self, Tensor target, @Default("Mean") long reduction, @Default("1.0") double delta) {
    check(delta > 0, "delta is %s, and must be positive", delta);
    return LossReduction.evenly(huber(errors(self, target), delta), reduction, self, target);
  }

  /** Returns the cross entropy of probabilities. Each logarithm counts as at least -100. */
  @Op("binary_cross_entropy")
  @Composite
  public static Tensor binaryCrossEntropy(
      Tensor self,
      Tensor target,
      @Default("None") @Nullable Tensor weight,
      @Default("Mean") long reduction) {
    Arguments.anyFloating(self);
    Arguments.sameDtype(self, target);
    check(
        Arrays.equals(self.shape(), target.shape()), "%s and %s must have one shape", self, target);
    ElementChecks.require(
        self.ge(0).logicalAnd(self.le(1)), "each probability must be from 0 to 1");
    Tensor p = Precision.widen(self);
    Tensor losses =
        Precision.widen(target)
            .sub(1)
            .mul(p.neg().log1p().clampMin(LEAST_LOG))
            .sub(p.log().clampMin(LEAST_LOG).mul(target));
    return LossReduction.evenly(weighted(losses, weight), reduction, self);
  }

  /** At 0 and 1 the steps of the body would give NaN. */
  @Derivative(of = "aten::binary_cross_entropy", wrt = "self")
  static Tensor binaryCrossEntropy(
      Tensor grad, Tensor self, Tensor target, @Nullable Tensor weight, long reduction) {
    Tensor p = Precision.widen(self);
    return weighted(p.sub(target).div(p.mul(p.rsub(1)).clampMin(LEAST_VARIANCE)), weight)
        .mul(LossReduction.share(grad, reduction, self));
  }

  @Derivative(of = "aten::binary_cross_entropy", wrt = "target")
  static Tensor binaryCrossEntropyTarget(
      Tensor grad, Tensor self, @Nullable Tensor weight, long reduction) {
    return weighted(Precision.widen(self).logit().neg(), weight)
        .mul(LossReduction.share(grad, reduction, self));
  }

  /**
   * Returns the cross entropy of the sigmoids of scores, without overflow.
   *
   * @param posWeight how much more a positive target counts
   */
  @Op("binary_cross_entropy_with_logits")
  @Composite
  public static Tensor binaryCrossEntropyWithLogits(
      Tensor self,
      Tensor target,
      @Default("None") @Nullable Tensor weight,
      @Default("None") @Nullable Tensor posWeight,
      @Default("Mean") long reduction) {
    Arguments.anyFloating(self);
    Tensor scores = Precision.widen(self);
    Tensor wanted = Precision.floating(target);
    Tensor logs =
        posWeight == null
            ? scores.logSigmoid()
            : scores.logSigmoid().mul(Precision.floating(posWeight).sub(1).mul(wanted).add(1));
    return LossReduction.evenly(
        weighted(wanted.rsub(1).mul(scores).sub(logs), weight), reduction, self, target);
  }

  /** Returns the Kullback-Leibler divergence of targets from log-probabilities. */
  @Op("kl_div")
  @Composite
  public static Tensor klDiv(
      Tensor self,
      Tensor target,
      @Default("Mean") long reduction,
      @KeywordOnly @Default("False") boolean logTarget) {
    Arguments.anyFloating(self);
    Arguments.anyFloating(target);
    Tensor wanted = Precision.widen(target);
    return LossReduction.evenly(
        logTarget ? wanted.exp().mul(wanted.sub(self)) : wanted.xlogy(wanted).sub(wanted.mul(self)),
        reduction,
        self,
        target);
  }

  /**
   * Returns the negative log-likelihood of counts under Poisson's distribution.
   *
   * @param full whether to add Stirling's estimate of the logarithm of each count's factorial
   */
  @Op("poisson_nll_loss")
  @Composite
  public static Tensor poissonNllLoss(
      Tensor input, Tensor target, boolean logInput, boolean full, double eps, long reduction) {
    Tensor rates = Precision.floating(input);
    Tensor counts = Precision.floating(target);
    Tensor losses =
        logInput ? rates.exp().sub(counts.mul(rates)) : rates.sub(counts.mul(rates.add(eps).log()));
    if (full) {
      Tensor isSmall = counts.le(1);
      Tensor n = counts.maskedFill(isSmall, 1);
      losses =
          losses.add(
              n.mul(n.log()).sub(n).add(n.mul(2 * Math.PI).log(), 0.5).maskedFill(isSmall, 0));
    }
    return LossReduction.evenly(losses, reduction, input, target);
  }

  /** Computes {@code log(1 + exp(-target * self))}. */
  @Op("soft_margin_loss")
  @Composite
  public static Tensor softMarginLoss(Tensor self, Tensor target, @Default("Mean") long reduction) {
    Arguments.anyFloating(self);
    return LossReduction.evenly(
        Precision.widen(self).mul(target).logSigmoid().neg(), reduction, self);
  }

  private static Tensor errors(Tensor self, Tensor target) {
    DType dtype = Precision.floatingType(Promotion.of(List.of(self, target))).computeType();
    return self.to(dtype).sub(target.to(dtype));
  }

  private static Tensor huber(Tensor errors, double limit) {
    Tensor sizes = errors.abs();
    return Ops.where(sizes.lt(limit), errors.square().mul(0.5), sizes.sub(limit / 2).mul(limit));
  }

  private static Tensor weighted(Tensor losses, @Nullable Tensor weight) {
    return weight == null ? losses : losses.mul(weight.expand(losses.shape()));
  }
}
