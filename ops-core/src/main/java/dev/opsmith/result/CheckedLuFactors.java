package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * An LU factorization, with a status for each matrix.
 *
 * @param lu both triangular factors, as in {@link LuFactors}
 * @param pivots the row swaps, as in {@link LuFactors}
 * @param info for each matrix, the position of its first zero pivot, counted from 1, or 0 if it has
 *     none
 */
public record CheckedLuFactors(@Name("LU") Tensor lu, Tensor pivots, Tensor info) {}
