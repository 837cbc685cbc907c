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
   * Computes a ranking loss for pairs of scores, which is zero if the right score is ahead by at
   * least a margin. The loss is {@code max(0, margin - target * (input1 - input2))}. The three
   * tensors must have the same number of dimensions, and are broadcast.
   *
   * @param input1 the first score of each pair
   * @param input2 the second score of each pair
   * @param target 1 where the first score should be the larger, and -1 where the second should
   * @param margin how far ahead the right score must be
   * @return the losses, in the shape that the three tensors broadcast to, or a tensor with no
   *     dimensions if the losses are averaged or summed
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

  /**
   * Computes a loss on distances that pulls similar pairs together and pushes dissimilar pairs
   * apart. The loss is {@code self} where the target is 1, and {@code max(0, margin - self)} where
   * it is -1.
   *
   * @param self the distance within each pair
   * @param target 1 for a similar pair and -1 for a dissimilar one; it is broadcast with {@code
   *     self}
   * @param margin the distance from which a dissimilar pair has no loss
   * @return the losses, in the shape that {@code self} and {@code target} broadcast to, or a tensor
   *     with no dimensions if the losses are averaged or summed
   */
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
   * Computes a loss on the cosine similarity of pairs of vectors. The loss is {@code 1 - cosine}
   * where the target is 1, and {@code max(0, cosine - margin)} where it is -1.
   *
   * @param input1 the first vector of each pair, of shape {@code [batch, features]} or {@code
   *     [features]}
   * @param input2 the second vector of each pair, in the same form as the first
   * @param target 1 for a similar pair and -1 for a dissimilar one, of shape {@code [batch]}, or
   *     with no dimensions for a single pair
   * @param margin the cosine up to which a dissimilar pair has no loss
   * @return the loss of each pair, of shape {@code [batch]}, or a tensor with no dimensions for a
   *     single pair or if the losses are averaged or summed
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
   * Computes the triplet loss, which is zero if an anchor is nearer to its positive example than to
   * its negative one by at least a margin. The loss is {@code max(0, distance(anchor, positive) -
   * distance(anchor, negative) + margin)}. The three tensors must have the same number of
   * dimensions, and are broadcast.
   *
   * @param anchor the reference vectors, of shape {@code [..., features]}
   * @param positive the vectors that should be near the anchors, of shape {@code [..., features]}
   * @param negative the vectors that should be far from the anchors, of shape {@code [...,
   *     features]}
   * @param margin how much further away the negative example must be
   * @param p the order of the norm that measures a distance; 2 is the Euclidean norm
   * @param eps a small number that is added to each difference before the norm is taken
   * @param swap whether the distance from the positive to the negative example replaces that from
   *     the anchor to the negative one if it is smaller
   * @return the losses, in the broadcast shape without its last dimension, or a tensor with no
   *     dimensions if the losses are averaged or summed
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

  /**
   * Computes the multi-class hinge loss, which is zero if the target class's score exceeds every
   * other score by a margin. For a sample with scores {@code x} and target {@code y}, it is the sum
   * of {@code max(0, margin - x[y] + x[i])^p} over all other classes {@code i}, divided by the
   * number of classes.
   *
   * @param self the floating-point scores, of shape {@code [batch, classes]}, or {@code [classes]}
   *     for a single sample
   * @param target the int64 class of each sample, of shape {@code [batch]}, or one element for a
   *     single sample
   * @param p the exponent, which must be 1 or 2
   * @param margin how far ahead the target class's score must be
   * @param weight the factor for the samples of each class, of shape {@code [classes]}; null means
   *     1
   * @return the loss of each sample, of shape {@code [batch]}; the result has no dimensions if the
   *     losses are averaged or summed, or for a single sample whose target has none
   */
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
   * Computes the hinge loss for samples that belong to several classes at once. For a sample with
   * scores {@code x}, it is the sum of {@code max(0, 1 - x[y] + x[i])} over each target class
   * {@code y} and each class {@code i} that is not a target, divided by the number of classes.
   *
   * @param self the floating-point scores, of shape {@code [batch, classes]}, or {@code [classes]}
   *     for a single sample
   * @param target the int64 classes of each sample, in the shape of {@code self}; a sample's list
   *     ends before its first negative number
   * @return the loss of each sample, of shape {@code [batch]}, or a tensor with no dimensions for a
   *     single sample or if the losses are averaged or summed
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
