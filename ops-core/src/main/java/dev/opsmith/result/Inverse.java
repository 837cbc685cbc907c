package dev.opsmith.result;

import dev.opsmith.Tensor;

/**
 * The inverse of a matrix, with a status for each matrix in the batch.
 *
 * @param inverse the inverse
 * @param info for each matrix, the position of its first zero pivot, counted from 1, or 0 if it has
 *     none
 */
public record Inverse(Tensor inverse, Tensor info) {}
