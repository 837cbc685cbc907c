package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * A Cholesky factorization, with a status for each matrix.
 *
 * @param factor the triangular factor
 * @param info for each matrix, the order of its first leading minor that is not positive definite,
 *     or 0 if there is none
 */
public record CholeskyFactor(@Name("L") Tensor factor, Tensor info) {}
