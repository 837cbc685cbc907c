package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * An LU factorization as a permutation matrix {@code p}, a lower triangular matrix {@code l} and an
 * upper triangular matrix {@code u}. Their product is the input.
 */
public record Plu(@Name("P") Tensor p, @Name("L") Tensor l, @Name("U") Tensor u) {}
