package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/** Both triangular factors in one matrix, and the row that was swapped with each, from 1. */
public record LuFactors(@Name("LU") Tensor lu, Tensor pivots) {}
