package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * One embedding for each bag, the bag of each index, the size of each bag, and for the maximum the
 * rows that gave it.
 */
public record Bags(
    @Name("") Tensor output,
    @Name("") Tensor offsetToBag,
    @Name("") Tensor bagSize,
    @Name("") Tensor maxIndices) {}
