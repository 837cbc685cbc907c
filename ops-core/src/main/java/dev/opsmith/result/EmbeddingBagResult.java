package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * The results of an embedding bag, which combines the embeddings of each group of indices.
 *
 * @param output one embedding for each bag
 * @param offsetToBag the bag that each index belongs to
 * @param bagSize the size of each bag
 * @param maxIndices in the mode that takes the maximum, the row that each maximum came from
 */
public record EmbeddingBagResult(
    @Name("") Tensor output,
    @Name("") Tensor offsetToBag,
    @Name("") Tensor bagSize,
    @Name("") Tensor maxIndices) {}
