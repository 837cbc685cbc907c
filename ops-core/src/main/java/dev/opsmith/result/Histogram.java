package dev.opsmith.result;

import dev.opsmith.Tensor;

/** The count or weight in each bin, and the edges of the bins. */
public record Histogram(Tensor hist, Tensor binEdges) {}
