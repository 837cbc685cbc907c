package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * The solution and status of a linear system, as in {@link Solution}, with the LU factors that they
 * were computed from.
 */
public record FactoredSolution(Tensor result, @Name("LU") Tensor lu, Tensor pivots, Tensor info) {}
