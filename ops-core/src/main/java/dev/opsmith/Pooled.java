package dev.opsmith;

import dev.opsmith.annotation.Name;

/**
 * The result of max pooling: the largest element of each window, and its position.
 *
 * @param output the largest elements
 * @param indices their int64 positions in their input plane, counted in row-major order
 */
public record Pooled(@Name("") Tensor output, @Name("") Tensor indices) {}
