package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.ElementChecks;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.result.EmbeddingBagResult;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bags of embeddings, and the other operators on a table of them. */
@ParamDoc(name = "weight", text = "the floating-point table, of shape {@code [rows, features]}")
@ParamDoc(
    name = "indices",
    text =
        "the int64 or int32 rows to look up, as one vector that holds all the bags one"
            + " after another")
@ParamDoc(
    name = "offsets",
    text =
        "an int64 or int32 vector with the position in {@code indices} at which each bag"
            + " starts; it must begin with 0 and never decrease")
@ParamDoc(
    name = "mode",
    text =
        "how the rows of a bag are combined: 0 for the sum, 1 for the mean, or 2 for the"
            + " maximum of each feature")
@ParamDoc(
    name = "perSampleWeights",
    text =
        "the factor for each row that is looked up, with the shape of {@code indices} and"
            + " the dtype of the table; null means 1, and any other value needs mode 0")
@ParamDoc(
    name = "includeLastOffset",
    text = "whether {@code offsets} has one extra element, which is the end of the last bag")
@ParamDoc(
    name = "paddingIdx",
    text =
        "a row that is left out of every bag, and does not count toward a mean; a negative"
            + " number means none")
public final class Embeddings {
  private static final long SUM = 0;
  private static final long MEAN = 1;
  private static final long MAX = 2;

  private Embeddings() {}

  /**
   * Looks up rows of an embedding table for each bag of indices, and reduces each bag to its sum,
   * mean or maximum. An empty bag gives zeros.
   *
   * @param paddingIdx a row that is left out of every bag, and does not count toward a mean; a
   *     negative number counts from the end of the table, and null means none
   * @return the {@code output}, of shape {@code [bags, features]}; {@code offsetToBag}, the bag of
   *     each index; {@code bagSize}, of shape {@code [bags]}; and {@code maxIndices}, which in mode
   *     2 has the table row of each maximum in the shape of the output, and otherwise is zeros of
   *     shape {@code [bags]}; the last three have the dtype of {@code indices}
   */
  @Op("embedding_bag")
  @Overload("padding_idx")
  @Composite
  public static EmbeddingBagResult embeddingBag(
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
      return new EmbeddingBagResult(
          output.to(weight.dtype()),
          owners.to(indices.dtype()),
          sizes.to(indices.dtype()),
          sizes.zerosLike(indices.dtype()));
    }
    Tensor first = firstOfLargest(rows.detach(), bags, totals).narrow(0, 0, count);
    return new EmbeddingBagResult(
        rows.constantPadNd(new long[] {0, 0, 0, 1}).gather(0, first).to(weight.dtype()),
        owners.to(indices.dtype()),
        sizes.to(indices.dtype()),
        indices.constantPadNd(new long[] {0, 1}).take(first));
  }

  /**
   * Looks up rows of an embedding table for each bag of indices, and reduces each bag to its sum,
   * mean or maximum. An empty bag gives zeros.
   *
   * @return the {@code output}, of shape {@code [bags, features]}; {@code offsetToBag}, the bag of
   *     each index; {@code bagSize}, of shape {@code [bags]}; and {@code maxIndices}, which in mode
   *     2 has the table row of each maximum in the shape of the output, and otherwise is zeros of
   *     shape {@code [bags]}; the last three have the dtype of {@code indices}
   */
  @Op("embedding_bag")
  @Composite
  public static EmbeddingBagResult embeddingBag(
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

  /**
   * Looks up rows of an embedding table for each bag of indices, and reduces each bag to its sum,
   * mean or maximum. An empty bag gives zeros. This is Core ATen's form of {@code embedding_bag}.
   *
   * @return the {@code output}, of shape {@code [bags, features]}; {@code offsetToBag}, the bag of
   *     each index; {@code bagSize}, of shape {@code [bags]}; and {@code maxIndices}, which in mode
   *     2 has the table row of each maximum in the shape of the output, and otherwise is zeros of
   *     shape {@code [bags]}; the last three have the dtype of {@code indices}
   */
  @Op("_embedding_bag")
  @Composite
  public static EmbeddingBagResult coreEmbeddingBag(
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

  /**
   * Looks up rows of an embedding table for each bag of indices, and reduces each bag to its sum,
   * mean or maximum. An empty bag gives zeros. It is the same as {@code _embedding_bag}.
   *
   * @return the {@code output}, of shape {@code [bags, features]}; {@code offsetToBag}, the bag of
   *     each index; {@code bagSize}, of shape {@code [bags]}; and {@code maxIndices}, which in mode
   *     2 has the table row of each maximum in the shape of the output, and otherwise is zeros of
   *     shape {@code [bags]}; the last three have the dtype of {@code indices}
   */
  @Op("_embedding_bag_forward_only")
  @Composite
  public static EmbeddingBagResult embeddingBagForwardOnly(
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

  /**
   * Limits the norms of some rows of an embedding table, in place. Each listed row whose norm is
   * above {@code maxNorm} is scaled down to that norm.
   *
   * @param self the table, of shape {@code [rows, features]}
   * @param indices the int64 or int32 rows to limit, in any shape; a negative one counts from the
   *     end
   * @param maxNorm the greatest norm that a listed row may have
   * @param normType the order of the norm; 2 is the Euclidean norm
   * @return {@code self}
   */
  @Op("embedding_renorm_")
  @Composite
  public static Tensor embeddingRenormInPlace(
      Tensor self, Tensor indices, double maxNorm, double normType) {
    check(self.dim() == 2, "%s is no matrix", self);
    IndexChecks.checkDtype(indices);
    List<@Nullable Tensor> rows = List.of(indices.flatten());
    return self.indexPut_(rows, self.index(rows).renorm(normType, 0, maxNorm));
  }

  /**
   * Computes the gradient of the table of {@code embedding}. Each row receives the sum of the
   * gradients of all its lookups.
   *
   * @param gradOutput the gradient of the rows that were looked up, with the shape of {@code
   *     indices} followed by {@code features}
   * @param indices the int64 or int32 rows that were looked up, in any shape
   * @param numWeights the number of rows of the table
   * @param paddingIdx a row that receives no gradient; a negative number means none
   * @return a dense tensor of shape {@code [numWeights, features]}
   */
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
