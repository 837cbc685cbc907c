package dev.opsmith.result;

import dev.opsmith.Tensor;

/** The solution of a triangular system, and a copy of its coefficient matrix. */
public record TriangularSolution(Tensor solution, Tensor clonedCoefficient) {}
