package dev.opsmith.result;

import dev.opsmith.Tensor;

/** A determinant's sign, and the logarithm of its absolute value. */
public record LogDeterminant(Tensor sign, Tensor logabsdet) {}
