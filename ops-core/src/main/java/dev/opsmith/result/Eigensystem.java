package dev.opsmith.result;

import dev.opsmith.Tensor;

/**
 * The eigenvalues of a matrix in ascending order, and its eigenvectors as columns of unit length.
 */
public record Eigensystem(Tensor eigenvalues, Tensor eigenvectors) {}
