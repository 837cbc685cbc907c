package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/** A matrix with orthonormal columns and an upper triangular one, whose product is the input. */
public record Qr(@Name("Q") Tensor q, @Name("R") Tensor r) {}
