package dev.opsmith;

import dev.opsmith.annotation.Name;

/**
 * The variance and the mean of a tensor's elements.
 *
 * @param variance the variance
 * @param mean the mean
 */
public record Moments(@Name("") Tensor variance, @Name("") Tensor mean) {}
