package dev.opsmith.result;

import dev.opsmith.Tensor;

/** An inverse, and for each matrix 0 or else the position of its first zero pivot, from 1. */
public record Inverse(Tensor inverse, Tensor info) {}
