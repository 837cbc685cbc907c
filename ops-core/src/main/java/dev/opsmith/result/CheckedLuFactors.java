package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * What {@link LuFactors} has, and for each matrix 0 or else the position of its first zero pivot,
 * from 1.
 */
public record CheckedLuFactors(@Name("LU") Tensor lu, Tensor pivots, Tensor info) {}
