package dev.opsmith;

import dev.opsmith.annotation.Name;

/**
 * The largest element of each window, and where it was.
 *
 * @param output the elements
 * @param indices their int64 positions, counted row by row through their plane
 */
public record Pooled(@Name("") Tensor output, @Name("") Tensor indices) {}
