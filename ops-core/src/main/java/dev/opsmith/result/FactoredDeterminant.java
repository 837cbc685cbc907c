package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/** A determinant, with the LU factors that it was computed from. */
public record FactoredDeterminant(Tensor result, @Name("LU") Tensor lu, Tensor pivots) {}
