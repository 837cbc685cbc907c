package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Losses that are zero once a margin is kept. The reduction is 0 for none, 1 for the mean and 2 for
 * the sum.
 */
public final class MarginLosses {
  private static final double EPSILON = 1e-12;

  private MarginLosses() {}

  /**
   * Asks that the first input be the larger by a margin where the target is 1, and the smaller
   * where it is -1.
   */
  @Op("margin_ranking_loss")
  @Composite
  public static Tensor marginRankingLoss(
      Tensor input1,
      Tensor input2,
      Tensor target,
      @Default("0.0") double margin,
      @Default("Mean") long reduction) {
    check(
        input1.dim() == input2.dim() && input1.dim() == target.dim(),
        "%s, %s and %s must have as many dimensions",
        input1,
        input2,
        target);
    return LossReduction.evenly(
        Precision.widen(input2).sub(input1).mul(target).add(margin).clampMin(0),
        reduction,
        input1,
        input2,
        target);
  }

  /** Asks that a distance be small where the target is 1, and at least a margin where it is -1. */
  @Op("hinge_embedding_loss")
  @Composite
  public static Tensor hingeEmbeddingLoss(
      Tensor self, Tensor target, @Default("1.0") double margin, @Default("Mean") long reduction) {
    Tensor distances = Precision.floating(self);
    return LossReduction.evenly(
        Ops.where(target.ne(1), distances.rsub(margin).clampMin(0), 0)
            .add(Ops.where(target.ne(-1), distances, 0)),
        reduction,
        self);
  }

  /**
   * Asks that the cosine of two vectors be 1 where the target is 1, and at most a margin where it
   * is -1.
   */
  @Op("cosine_embedding_loss")
  @Composite
  public static Tensor cosineEmbeddingLoss(
      Tensor input1,
      Tensor input2,
      Tensor target,
      @Default("0.0") double margin,
      @Default("Mean") long reduction) {
    check(
        target.dim() <= 1 && input1.dim() == target.dim() + 1 && input2.dim() == input1.dim(),
        "%s and %s must have a vector for each element of %s",
        input1,
        input2,
        target);
    Tensor a = Precision.floating(input1);
    Tensor b = Precision.floating(input2);
    Tensor cosines =
        a.mul(b)
            .sum(-1)
            .div(a.square().sum(-1).add(EPSILON).mul(b.square().sum(-1).add(EPSILON)).sqrt());
    return LossReduction.evenly(
        Ops.where(target.eq(1), cosines.rsub(1), 0)
            .add(Ops.where(target.eq(-1), cosines.sub(margin).clampMin(0), 0)),
        reduction,
        input1,
        input2);
  }

  /**
   * Asks that each anchor be nearer to its positive than to its negative, by a margin.
   *
   * @param swap whether the distance from the positive to the negative counts if it is less
   */
  @Op("triplet_margin_loss")
  @Composite
  public static Tensor tripletMarginLoss(
      Tensor anchor,
      Tensor positive,
      Tensor negative,
      @Default("1.0") double margin,
      @Default("2") double p,
      @Default("1e-06") double eps,
      @Default("False") boolean swap,
      @Default("Mean") long reduction) {
    check(
        anchor.dim() == positive.dim() && anchor.dim() == negative.dim(),
        "%s, %s and %s must have as many dimensions",
        anchor,
        positive,
        negative);
    BinaryOperator<Tensor> distance =
        (a, b) -> Ops.pairwiseDistance(Precision.widen(a), Precision.widen(b), p, eps);
    Tensor far =
        swap
            ? distance.apply(anchor, negative).minimum(distance.apply(positive, negative))
            : distance.apply(anchor, negative);
    return LossReduction.evenly(
        distance.apply(anchor, positive).add(margin).sub(far).clampMin(0),
        reduction,
        anchor,
        positive,
        negative);
  }

  /** Asks that the target class's score exceed each other by a margin. */
  @Op("multi_margin_loss")
  @Composite
  public static Tensor multiMarginLoss(
      Tensor self,
      Tensor target,
      @Default("1") Scalar p,
      @Default("1") Scalar margin,
      @Default("None") @Nullable Tensor weight,
      @Default("Mean") long reduction) {
    Tensor scores = rows(self);
    check(p.doubleValue() == 1 || p.doubleValue() == 2, "p is %s, and must be 1 or 2", p);
    check(
        target.dtype() == DType.INT64 && target.dim() <= 1 && target.numel() == scores.size(0),
        "target is %s, and must have an int64 class for each row of %s",
        target,
        self);
    check(
        weight == null || (weight.dim() <= 1 && weight.numel() == scores.size(1)),
        "weight is %s, but there are %s classes",
        weight,
        scores.size(1));
    Tensor classes = target.reshape(target.numel(), 1);
    Tensor shortfalls =
        scores
            .sub(scores.gather(1, classes))
            .add(margin)
            .relu()
            .pow(p)
            .scatter(1, classes, 0)
            .mean(new long[] {1});
    Tensor losses = weight == null ? shortfalls : shortfalls.mul(weight.take(classes.flatten()));
    return LossReduction.evenly(
        self.dim() < 2 && target.dim() == 0 ? losses.view() : losses, reduction, self);
  }

  /**
   * Asks that each target class's score exceed that of each other class by 1.
   *
   * @param target the classes of each row, up to the first that is negative
   */
  @Op("multilabel_margin_loss")
  @Composite
  public static Tensor multilabelMarginLoss(
      Tensor self, Tensor target, @Default("Mean") long reduction) {
    Tensor scores = rows(self);
    check(
        target.dtype() == DType.INT64
            && target.numel() == self.numel()
            && (self.dim() < 2 ? target.dim() < 2 : Arrays.equals(target.shape(), self.shape())),
        "target is %s, and must be int64 in the shape of %s",
        target,
        self);
    Tensor isListed = target.reshape(scores.shape()).lt(0).cumsum(1).eq(0);
    Tensor classes = target.reshape(scores.shape()).mul(isListed);
    Tensor isOther = classes.zerosLike().scatterAdd(1, classes, isListed.to(DType.INT64)).eq(0);
    Tensor shortfalls =
        scores.unsqueeze(1).sub(scores.gather(1, classes).unsqueeze(2)).add(1).relu();
    Tensor losses =
        Ops.where(isListed.unsqueeze(2).logicalAnd(isOther.unsqueeze(1)), shortfalls, 0)
            .sum(1, 2)
            .div(scores.size(1));
    return LossReduction.evenly(self.dim() < 2 ? losses.view() : losses, reduction, self);
  }

  private static Tensor rows(Tensor scores) {
    Arguments.anyFloating(scores);
    check(
        scores.dim() <= 2 && Sizes.along(scores, -1) > 0,
        "%s is no row of scores or batch of rows",
        scores);
    return Precision.widen(scores.dim() == 2 ? scores : scores.reshape(1, -1));
  }
}
