package dev.opsmith;

import dev.opsmith.annotation.Name;

/**
 * The results of running a gated recurrent unit (GRU) on some sequences.
 *
 * @param output the last layer's hidden state at each step
 * @param hidden the final hidden state of each layer and direction
 */
public record GruResult(@Name("") Tensor output, @Name("") Tensor hidden) {}
