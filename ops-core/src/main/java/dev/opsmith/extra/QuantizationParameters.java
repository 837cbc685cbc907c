package dev.opsmith.extra;

import dev.opsmith.Tensor;

/**
 * What {@code choose_qparams} returns. An integer {@code q} stands for {@code (q - zeroPoint) *
 * scale}.
 *
 * @param scale one float64 element
 * @param zeroPoint one int64 element
 */
public record QuantizationParameters(Tensor scale, Tensor zeroPoint) {}
