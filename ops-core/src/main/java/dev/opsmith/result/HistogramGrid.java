package dev.opsmith.result;

import dev.opsmith.Tensor;
import java.util.List;

/** The count or weight in each cell, and the edges of the bins along each dimension. */
public record HistogramGrid(Tensor hist, List<Tensor> binEdges) {}
