package dev.opsmith;

import dev.opsmith.annotation.Name;

/**
 * What a gated recurrent unit made of some sequences.
 *
 * @param output the last layer's hidden state at each step
 * @param hidden the final hidden state of each layer and direction
 */
public record GruResult(@Name("") Tensor output, @Name("") Tensor hidden) {}
