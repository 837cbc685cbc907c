package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * A determinant's sign and the logarithm of its absolute value, with the LU factors that they were
 * computed from.
 */
public record FactoredLogDeterminant(
    Tensor sign, Tensor logabsdet, @Name("LU") Tensor lu, Tensor pivots) {}
