package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Promotion;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How far predictions are from their targets. A reduction of 0 keeps each loss, 1 averages them and
 * 2 adds them up.
 */
@ParamDoc(
    name = "weight",
    text =
        "the weight of each class, of shape {@code [classes]} and with the dtype of"
            + " {@code self}; null means 1")
public final class Losses {

  private Losses() {}

  /**
   * Computes the squared error {@code (self - target)^2} of each prediction, whose mean is the mean
   * squared error. At least one of the two tensors must be floating-point.
   *
   * @param self the predictions
   * @param target the true values, which are broadcast with the predictions
   * @param reduction how the losses are combined: 0 keeps each one, 1 takes their mean, and 2 takes
   *     their sum
   * @return the losses, in the shape that the predictions and the targets broadcast to, or a tensor
   *     with no dimensions if the losses are averaged or summed
   */
  @Op("mse_loss")
  @Composite
  public static Tensor mseLoss(Tensor self, Tensor target, @Default("Mean") long reduction) {
    DType dtype = Promotion.of(List.of(self, target));
    check(dtype.isFloatingPoint(), "%s or %s must have a floating-point dtype", self, target);
    Tensor errors = self.to(dtype.computeType()).sub(target.to(dtype.computeType()));
    return Precision.round(
        LossReduction.of(errors.mul(errors), reduction, Tensor.number(errors.numel())), dtype);
  }

  /**
   * Computes the cross entropy between the softmax of logits and the target classes. For class
   * indices without smoothing, this is {@code log_softmax} followed by {@code nll_loss_nd}.
   *
   * @param self the logits, of shape {@code [classes]}, {@code [batch, classes]} or {@code [batch,
   *     classes, ...]}
   * @param target the int64 class indices, in the shape of {@code self} without the dimension of
   *     classes; or the probabilities of the classes, in the shape of {@code self}
   * @param reduction how the losses are combined: 0 keeps each one, 1 takes their mean, and 2 takes
   *     their sum; for class indices, the mean divides by the total weight of the targets that are
   *     not ignored
   * @param ignoreIndex a value in {@code target} that marks a sample to leave out, whose loss is 0;
   *     it must be negative if the targets are probabilities
   * @param labelSmoothing the share of each target's probability that is spread evenly over all
   *     classes, from 0 to 1
   * @return the losses, in the shape of {@code self} without the dimension of classes, or a tensor
   *     with no dimensions if the losses are averaged or summed
   */
  @Op("cross_entropy_loss")
  @Composite
  public static Tensor crossEntropy(
      Tensor self,
      Tensor target,
      @Default("None") @Nullable Tensor weight,
      @Default("Mean") long reduction,
      @Default("-100") long ignoreIndex,
      @Default("0.0") double labelSmoothing) {
    check(self.dim() > 0, "%s has no dimension of classes", self);
    check(
        labelSmoothing >= 0 && labelSmoothing <= 1,
        "label_smoothing is %s, and must be from 0 to 1",
        labelSmoothing);
    int dim = Math.min(1, self.dim() - 1);
    long classes = self.size(dim);
    checkWeight(self, weight, classes);
    if (Precision.isHalf(self)) {
      return Ops.crossEntropyLoss(
              Precision.widen(self),
              Precision.widen(target),
              Precision.widenIfGiven(weight),
              reduction,
              ignoreIndex,
              labelSmoothing)
          .to(
              target.dtype().isFloatingPoint()
                  ? self.dtype().promote(target.dtype())
                  : self.dtype());
    }
    Tensor weights = weight == null ? self.newOnes(classes) : weight;
    long[] alongClasses =
        LongStream.range(dim, self.dim()).map(each -> each == dim ? classes : 1).toArray();
    Tensor logs = self.logSoftmax(dim);
    Supplier<Tensor> costs = () -> logs.mul(weights.neg().view(alongClasses));
    double spread = labelSmoothing / (double) Math.max(1, classes);
    if (Arrays.equals(self.shape(), target.shape())) {
      Arguments.anyFloating(target);
      check(ignoreIndex < 0, "ignore_index is %s, but the targets are probabilities", ignoreIndex);
      Tensor losses = costs.get().mul(target.mul(1 - labelSmoothing).add(spread)).sum(dim);
      return LossReduction.of(
          losses, reduction, Tensor.number(self.numel() == 0 ? 0 : losses.numel()));
    }
    Tensor labels = labels(self, target, dim);
    Tensor isIgnored = labels.eq(ignoreIndex);
    Tensor safe = labels.to(DType.INT64).maskedFill(isIgnored, 0);
    Tensor chosen = logs.gather(dim, safe.unsqueeze(dim)).squeeze(dim);
    Tensor counted = weights.get(safe);
    Tensor losses = chosen.mul(counted).neg();
    if (labelSmoothing > 0) {
      losses = losses.mul(1 - labelSmoothing).add(costs.get().sum(dim), spread);
    }
    return LossReduction.of(
        losses.maskedFill(isIgnored, 0), reduction, counted.maskedFill(isIgnored, 0).sum());
  }

  /**
   * Computes the negative log-likelihood loss, which is minus the log-probability of each sample's
   * target class, times the weight of that class.
   *
   * @param self the log-probabilities, of shape {@code [classes]}, {@code [batch, classes]} or
   *     {@code [batch, classes, ...]}
   * @param target the int64 class indices, in the shape of {@code self} without the dimension of
   *     classes
   * @param reduction how the losses are combined: 0 keeps each one, 1 divides their sum by the
   *     total weight of the targets that are not ignored, and 2 takes their sum
   * @param ignoreIndex a value in {@code target} that marks a sample to leave out, whose loss is 0
   * @return the losses, in the shape of {@code self} without the dimension of classes, or a tensor
   *     with no dimensions if the losses are averaged or summed
   */
  @Op("nll_loss_nd")
  @Composite
  public static Tensor nllLoss(
      Tensor self,
      Tensor target,
      @Default("None") @Nullable Tensor weight,
      @Default("Mean") long reduction,
      @Default("-100") long ignoreIndex) {
    Arguments.anyFloating(self);
    check(self.dim() > 0, "%s has no dimension of classes", self);
    int dim = Math.min(1, self.dim() - 1);
    checkWeight(self, weight, self.size(dim));
    Tensor labels = labels(self, target, dim);
    Tensor isIgnored = labels.eq(ignoreIndex);
    Tensor safe = labels.to(DType.INT64).maskedFill(isIgnored, 0);
    Tensor weights =
        Precision.widen(weight == null ? self.newOnes(safe.shape()) : weight.take(safe))
            .maskedFill(isIgnored, 0);
    Tensor losses =
        self.gather(dim, safe.unsqueeze(dim))
            .squeeze(dim)
            .maskedFill(isIgnored, 0)
            .neg()
            .mul(weights);
    return LossReduction.of(losses, reduction, weights.sum()).to(self.dtype());
  }

  private static void checkWeight(Tensor self, @Nullable Tensor weight, long classes) {
    Arguments.sameDtype(self, weight);
    check(
        weight == null || Arrays.equals(weight.shape(), new long[] {classes}),
        "weight is %s, but there are %s classes",
        weight,
        classes);
  }

  private static Tensor labels(Tensor self, Tensor target, int dim) {
    Tensor labels = self.dim() == 1 && target.dim() == 1 ? target.squeeze(0) : target;
    long[] expected =
        IntStream.range(0, self.dim()).filter(each -> each != dim).mapToLong(self::size).toArray();
    check(
        (labels.dtype() == DType.INT64 || labels.dtype() == DType.UINT8)
            && Arrays.equals(labels.shape(), expected),
        "target is %s, but %s needs int64 %s",
        target,
        self,
        expected);
    return labels;
  }
}
