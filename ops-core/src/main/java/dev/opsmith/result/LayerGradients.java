package dev.opsmith.result;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Name;

/**
 * The gradients of a layer's input, weight and bias. A gradient that the caller did not ask for is
 * an empty tensor.
 */
public record LayerGradients(
    @Name("") Tensor input, @Name("") Tensor weight, @Name("") Tensor bias) {}
