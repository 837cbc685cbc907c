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
import dev.opsmith.annotation.ParamDoc;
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
@ParamDoc(name = "self", text = "the predictions")
@ParamDoc(name = "target", text = "the true values, which are broadcast with the predictions")
@ParamDoc(
    name = "weight",
    text =
        "the factor for each loss, which must broadcast to the shape of the losses; null"
            + " means 1")
public final class ElementLosses {
  private static final double LEAST_LOG = -100;
  private static final double LEAST_VARIANCE = 1e-12;

  private ElementLosses() {}

  /**
   * Computes the absolute error {@code abs(self - target)} of each prediction, which is the L1
   * loss.
   *
   * @return the losses, in the shape that the predictions and the targets broadcast to, or a tensor
   *     with no dimensions if the losses are averaged or summed
   */
  @Op("l1_loss")
  @Composite
  public static Tensor l1Loss(Tensor self, Tensor target, @Default("Mean") long reduction) {
    return LossReduction.evenly(errors(self, target).abs(), reduction, self.real(), target.real());
  }

  /**
   * Computes the smooth L1 loss, which is quadratic for small errors and linear for large ones.
   * With {@code d = abs(self - target)}, the loss is {@code 0.5 * d * d / beta} if {@code d <
   * beta}, and otherwise {@code d - 0.5 * beta}.
   *
   * @param beta the error at which the loss turns from quadratic to linear, which must not be
   *     negative; 0 gives the L1 loss
   * @return the losses, in the shape that the predictions and the targets broadcast to, or a tensor
   *     with no dimensions if the losses are averaged or summed
   */
  @Op("smooth_l1_loss")
  @Composite
  public static Tensor smoothL1Loss(
      Tensor self, Tensor target, @Default("Mean") long reduction, @Default("1.0") double beta) {
    check(beta >= 0, "beta is %s, and must not be negative", beta);
    Tensor errors = errors(self, target);
    return LossReduction.evenly(
        beta == 0 ? errors.abs() : huber(errors, beta).div(beta), reduction, self, target);
  }

  /**
   * Computes the Huber loss, which is half the squared error for small errors and grows linearly
   * for large ones. With {@code d = abs(self - target)}, the loss is {@code 0.5 * d * d} if {@code
   * d < delta}, and otherwise {@code delta * (d - 0.5 * delta)}.
   *
   * @param delta the error at which the loss turns from quadratic to linear, which must be positive
   * @return the losses, in the shape that the predictions and the targets broadcast to, or a tensor
   *     with no dimensions if the losses are averaged or summed
   */
  @Op("huber_loss")
  @Composite
  public static Tensor huberLoss(
      Tensor self, Tensor target, @Default("Mean") long reduction, @Default("1.0") double delta) {
    check(delta > 0, "delta is %s, and must be positive", delta);
    return LossReduction.evenly(huber(errors(self, target), delta), reduction, self, target);
  }

  /**
   * Computes the cross entropy between predicted probabilities and binary targets. The loss is
   * {@code -(target * log(self) + (1 - target) * log(1 - self))}. Each logarithm counts as at least
   * -100, so the loss is finite at 0 and 1.
   *
   * @param self the predicted probabilities, each from 0 to 1
   * @param target the true labels or probabilities, with the shape and dtype of {@code self}
   * @return the losses, in the shape of {@code self}, or a tensor with no dimensions if the losses
   *     are averaged or summed
   */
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
   * Computes the binary cross entropy between the sigmoids of logits and their targets, without
   * overflow. The loss is {@code -(posWeight * target * log(p) + (1 - target) * log(1 - p))}, where
   * {@code p = sigmoid(self)}.
   *
   * @param self the predicted logits, in a floating-point dtype
   * @param target the true labels or probabilities, from 0 to 1, which are broadcast with the
   *     logits
   * @param posWeight the factor for the term of the positive class, which is broadcast with the
   *     targets and usually has shape {@code [classes]}; null means 1
   * @return the losses, in the shape that the predictions and the targets broadcast to, or a tensor
   *     with no dimensions if the losses are averaged or summed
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

  /**
   * Computes the terms of the Kullback-Leibler divergence between target probabilities and
   * predicted log-probabilities. Each term is {@code target * (log(target) - self)}, and a target
   * of 0 gives 0 for a finite prediction. The mean is taken over all elements, not over the batch.
   *
   * @param self the logarithms of the predicted probabilities
   * @param target the true probabilities, or their logarithms, which are broadcast with {@code
   *     self}
   * @param logTarget whether {@code target} holds logarithms of probabilities
   * @return the losses, in the shape that the predictions and the targets broadcast to, or a tensor
   *     with no dimensions if the losses are averaged or summed
   */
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
   * Computes the negative log-likelihood of observed counts under Poisson distributions with
   * predicted rates. The loss is {@code rate - target * log(rate)}.
   *
   * @param input the predicted rates, or their logarithms
   * @param target the observed counts, which are broadcast with {@code input}
   * @param logInput whether {@code input} holds the logarithms of the rates
   * @param full whether to add Stirling's approximation of {@code log(target!)} for each count
   *     above 1
   * @param eps a small number that is added to a rate before its logarithm is taken; it is not used
   *     if {@code logInput} is true
   * @return the losses, in the shape that the predictions and the targets broadcast to, or a tensor
   *     with no dimensions if the losses are averaged or summed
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

  /**
   * Computes the logistic loss {@code log(1 + exp(-target * self))} for a classification into two
   * classes.
   *
   * @param self the predicted scores, in a floating-point dtype
   * @param target the true labels, each 1 or -1, which are broadcast with the scores
   * @return the losses, in the shape that the predictions and the targets broadcast to, or a tensor
   *     with no dimensions if the losses are averaged or summed
   */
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
