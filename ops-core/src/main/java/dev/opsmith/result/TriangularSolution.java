package dev.opsmith.result;

import dev.opsmith.Tensor;

/** A solution, and a copy of the matrix that it is for. */
public record TriangularSolution(Tensor solution, Tensor clonedCoefficient) {}
