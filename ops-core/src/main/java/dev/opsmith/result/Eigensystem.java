package dev.opsmith.result;

import dev.opsmith.Tensor;

/** Eigenvalues in ascending order, and a column of unit length for each. */
public record Eigensystem(Tensor eigenvalues, Tensor eigenvectors) {}
