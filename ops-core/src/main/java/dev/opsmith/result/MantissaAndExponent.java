package dev.opsmith.result;

import dev.opsmith.Tensor;

/** Numbers that were split into {@code mantissa * 2^exponent}. */
public record MantissaAndExponent(Tensor mantissa, Tensor exponent) {}
