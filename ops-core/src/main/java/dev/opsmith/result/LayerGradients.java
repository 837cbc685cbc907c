package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/** The gradients of a layer's input, weight and bias. One that was not asked for is empty. */
public record LayerGradients(
    @Name("") Tensor input, @Name("") Tensor weight, @Name("") Tensor bias) {}
