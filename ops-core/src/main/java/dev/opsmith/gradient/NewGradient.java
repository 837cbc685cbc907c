package dev.opsmith.gradient;

import dev.opsmith.Tensor;

/**
 * What a formula returns for a dense tensor that nothing else refers to, and that the backward pass
 * need not copy.
 */
public record NewGradient(Tensor tensor) {}
