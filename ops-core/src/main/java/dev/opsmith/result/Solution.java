package dev.opsmith.result;

import dev.opsmith.Tensor;

/**
 * The solution of a linear system, with a status for each matrix.
 *
 * @param result the solution
 * @param info for each matrix, the position of its first zero pivot, counted from 1, or 0 if it has
 *     none
 */
public record Solution(Tensor result, Tensor info) {}
