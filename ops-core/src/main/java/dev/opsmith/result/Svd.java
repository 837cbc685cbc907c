package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/** A singular value decomposition, {@code u * diag(s) * vh}, with the largest value first. */
public record Svd(@Name("U") Tensor u, @Name("S") Tensor s, @Name("Vh") Tensor vh) {}
