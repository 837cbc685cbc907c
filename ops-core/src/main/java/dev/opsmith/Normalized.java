package dev.opsmith;

import dev.opsmith.annotation.Name;

/**
 * A normalized tensor, and the statistics that it was normalized by.
 *
 * @param output the tensor
 * @param mean each group's mean
 * @param inverseDeviation one over each group's standard deviation
 */
public record Normalized(
    @Name("") Tensor output, @Name("") Tensor mean, @Name("") Tensor inverseDeviation) {}
