package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * An LU factorization in packed form.
 *
 * @param lu the lower and upper triangular factors, in one matrix
 * @param pivots for each row, the row that it was swapped with, counted from 1
 */
public record LuFactors(@Name("LU") Tensor lu, Tensor pivots) {}
