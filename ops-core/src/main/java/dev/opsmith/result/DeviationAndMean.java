package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/** The standard deviation and the mean. */
public record DeviationAndMean(@Name("") Tensor deviation, @Name("") Tensor mean) {}
