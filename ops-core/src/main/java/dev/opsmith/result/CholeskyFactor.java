package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * A triangular factor, and for each matrix 0 or else the order of its first minor that is not
 * positive definite.
 */
public record CholeskyFactor(@Name("L") Tensor factor, Tensor info) {}
