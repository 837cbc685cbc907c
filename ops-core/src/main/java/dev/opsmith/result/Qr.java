package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * A QR factorization, in which {@code q} has orthonormal columns and {@code r} is upper triangular.
 * Their product is the input.
 */
public record Qr(@Name("Q") Tensor q, @Name("R") Tensor r) {}
