package dev.opsmith.result;

import dev.opsmith.Tensor;

/** A solution, and for each matrix 0 or else the position of its first zero pivot, from 1. */
public record Solution(Tensor result, Tensor info) {}
