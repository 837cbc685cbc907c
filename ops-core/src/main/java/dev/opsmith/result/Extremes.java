package dev.opsmith.result;

import dev.opsmith.Tensor;

/** The least and the greatest elements. */
public record Extremes(Tensor min, Tensor max) {}
