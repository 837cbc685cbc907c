package dev.opsmith;

import dev.opsmith.annotation.Name;

/**
 * How elements are spread.
 *
 * @param variance their variance
 * @param mean their mean
 */
public record Moments(@Name("") Tensor variance, @Name("") Tensor mean) {}
