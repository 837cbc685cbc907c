package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/** What {@link Solution} has, with the LU factors that it was computed from. */
public record FactoredSolution(Tensor result, @Name("LU") Tensor lu, Tensor pivots, Tensor info) {}
