package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/** A permutation, a lower and an upper triangular matrix, whose product is the input. */
public record Plu(@Name("P") Tensor p, @Name("L") Tensor l, @Name("U") Tensor u) {}
