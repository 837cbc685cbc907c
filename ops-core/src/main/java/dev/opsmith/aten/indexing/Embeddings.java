package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.ElementChecks;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.result.Bags;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bags of embeddings, and the other operators on a table of them. */
public final class Embeddings {
  private static final long SUM = 0;
  private static final long MEAN = 1;
  private static final long MAX = 2;

  private Embeddings() {}

  /**
   * Looks up the rows of each bag of indices, and reduces them to one. An empty bag gives zeros.
   *
   * @param offsets where in {@code indices} each bag starts
   * @param mode 0 for the sum, 1 for the mean, 2 for the maximum
   * @param includeLastOffset whether the last offset is the end of the last bag
   * @param paddingIdx an index that is left out of every bag
   */
  @Op("embedding_bag")
  @Overload("padding_idx")
  @Composite
  public static Bags embeddingBag(
      Tensor weight,
      Tensor indices,
      Tensor offsets,
      boolean scaleGradByFreq,
      long mode,
      boolean sparse,
      @Nullable Tensor perSampleWeights,
      boolean includeLastOffset,
      @Nullable Long paddingIdx) {
    check(
        weight.dim() == 2
            && indices.dim() == 1
            && offsets.dim() == 1
            && offsets.numel() >= (includeLastOffset ? 1 : 0),
        "needs a matrix and two vectors, but got %s, %s and %s",
        weight,
        indices,
        offsets);
    Arguments.anyFloating(weight);
    IndexChecks.checkDtype(indices);
    IndexChecks.checkDtype(offsets);
    check(mode >= SUM && mode <= MAX, "mode is %s, and must be 0 (sum), 1 (mean) or 2 (max)", mode);
    Arguments.sameDtype(weight, perSampleWeights);
    check(
        perSampleWeights == null
            || (mode == SUM && Arrays.equals(perSampleWeights.shape(), indices.shape())),
        "per_sample_weights %s needs mode 0, and the shape of %s",
        perSampleWeights,
        indices);
    check(
        paddingIdx == null || (paddingIdx >= -weight.size(0) && paddingIdx < weight.size(0)),
        "padding_idx %s is no row of %s",
        paddingIdx,
        weight);
    ElementChecks.require(
        offsets
            .diff()
            .ge(0)
            .all()
            .logicalAnd(offsets.slice(0, 0L, 1L).eq(0))
            .logicalAnd(offsets.le(indices.numel())),
        "the offsets must start at 0, and rise to at most %s",
        indices.numel());

    // What is in no bag goes to a spare one after the last.
    long count = offsets.numel() - (includeLastOffset ? 1 : 0);
    Tensor owners =
        Ops.searchsorted(
                offsets, Ops.arange(indices.numel(), null, null, indices.device()), false, true)
            .sub(1)
            .clampMin(0);
    Tensor bags =
        paddingIdx == null
            ? owners
            : owners.maskedFill(indices.eq(Math.floorMod(paddingIdx, weight.size(0))), count);
    Tensor sizes =
        bags.newZeros(count + 1).scatterAdd(0, bags, bags.onesLike()).narrow(0, 0, count);
    Tensor rows = Precision.widen(Ops.embedding(weight, indices, -1, scaleGradByFreq));
    Tensor totals = rows.newZeros(count + 1, weight.size(1));
    if (mode != MAX) {
      totals =
          totals
              .indexAdd_(
                  0,
                  bags,
                  perSampleWeights == null ? rows : rows.mul(perSampleWeights.unsqueeze(1)))
              .narrow(0, 0, count);
      Tensor output = mode == MEAN ? totals.div(sizes.clampMin(1).unsqueeze(1)) : totals;
      return new Bags(
          output.to(weight.dtype()),
          owners.to(indices.dtype()),
          sizes.to(indices.dtype()),
          sizes.zerosLike(indices.dtype()));
    }
    Tensor first = firstOfLargest(rows.detach(), bags, totals).narrow(0, 0, count);
    return new Bags(
        rows.constantPadNd(new long[] {0, 0, 0, 1}).gather(0, first).to(weight.dtype()),
        owners.to(indices.dtype()),
        sizes.to(indices.dtype()),
        indices.constantPadNd(new long[] {0, 1}).take(first));
  }

  /** Does {@code embedding_bag} with no index left out. */
  @Op("embedding_bag")
  @Composite
  public static Bags embeddingBag(
      Tensor weight,
      Tensor indices,
      Tensor offsets,
      @Default("False") boolean scaleGradByFreq,
      @Default("0") long mode,
      @Default("False") boolean sparse,
      @Default("None") @Nullable Tensor perSampleWeights,
      @Default("False") boolean includeLastOffset) {
    return Ops.embeddingBag(
        weight,
        indices,
        offsets,
        scaleGradByFreq,
        mode,
        sparse,
        perSampleWeights,
        includeLastOffset,
        null);
  }

  /** Core ATen's name for {@code embedding_bag}. A negative {@code paddingIdx} means none. */
  @Op("_embedding_bag")
  @Composite
  public static Bags coreEmbeddingBag(
      Tensor weight,
      Tensor indices,
      Tensor offsets,
      @Default("False") boolean scaleGradByFreq,
      @Default("0") long mode,
      @Default("False") boolean sparse,
      @Default("None") @Nullable Tensor perSampleWeights,
      @Default("False") boolean includeLastOffset,
      @Default("-1") long paddingIdx) {
    return Ops.embeddingBag(
        weight,
        indices,
        offsets,
        scaleGradByFreq,
        mode,
        sparse,
        perSampleWeights,
        includeLastOffset,
        paddingIdx < 0 ? null : paddingIdx);
  }

  /** Another name for {@code _embedding_bag}. */
  @Op("_embedding_bag_forward_only")
  @Composite
  public static Bags embeddingBagForwardOnly(
      Tensor weight,
      Tensor indices,
      Tensor offsets,
      @Default("False") boolean scaleGradByFreq,
      @Default("0") long mode,
      @Default("False") boolean sparse,
      @Default("None") @Nullable Tensor perSampleWeights,
      @Default("False") boolean includeLastOffset,
      @Default("-1") long paddingIdx) {
    return Ops.Internal.embeddingBag(
        weight,
        indices,
        offsets,
        scaleGradByFreq,
        mode,
        sparse,
        perSampleWeights,
        includeLastOffset,
        paddingIdx);
  }

  /** Scales down each of these rows whose norm is over {@code maxNorm}. */
  @Op("embedding_renorm_")
  @Composite
  public static Tensor embeddingRenormInPlace(
      Tensor self, Tensor indices, double maxNorm, double normType) {
    check(self.dim() == 2, "%s is no matrix", self);
    IndexChecks.checkDtype(indices);
    List<@Nullable Tensor> rows = List.of(indices.flatten());
    return self.indexPut_(rows, self.index(rows).renorm(normType, 0, maxNorm));
  }

  /** Returns the gradient of the table of {@code embedding}. */
  @Op("embedding_dense_backward")
  @Composite
  public static Tensor embeddingDenseBackward(
      Tensor gradOutput,
      Tensor indices,
      long numWeights,
      long paddingIdx,
      boolean scaleGradByFreq) {
    check(
        gradOutput.dim() == indices.dim() + 1
            && Arrays.equals(gradOutput.shape(), Sizes.join(indices.shape(), gradOutput.size(-1))),
        "%s must have a row for each element of %s",
        gradOutput,
        indices);
    Arguments.anyFloating(gradOutput);
    IndexChecks.checkDtype(indices);
    return gradOutput
        .newZeros(numWeights, gradOutput.size(-1))
        .indexPut_(
            List.of(indices),
            IndexDerivatives.embeddedRows(
                gradOutput, indices, numWeights, paddingIdx, scaleGradByFreq),
            true);
  }

  /**
   * Returns, for each bag and column, the first row with the largest element, or the number of rows
   * if there is none.
   */
  private static Tensor firstOfLargest(Tensor rows, Tensor bags, Tensor room) {
    Tensor largest = room.indexReduce(0, bags, rows, "amax", false).indexSelect(0, bags);
    long none = rows.size(0);
    Tensor numbers =
        Ops.where(
            rows.eq(largest).logicalOr(rows.isnan()),
            Ops.arange(none, null, null, rows.device()).unsqueeze(1),
            none);
    return room.fullLike(none, DType.INT64).indexReduce(0, bags, numbers, "amin");
  }
}
