package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/** What {@link LogDeterminant} has, with the LU factors that it was computed from. */
public record FactoredLogDeterminant(
    Tensor sign, Tensor logabsdet, @Name("LU") Tensor lu, Tensor pivots) {}
