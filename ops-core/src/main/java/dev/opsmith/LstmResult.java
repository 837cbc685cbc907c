package dev.opsmith;

import dev.opsmith.annotation.Name;

/**
 * What a long short-term memory made of some sequences.
 *
 * @param output the last layer's hidden state at each step
 * @param hidden the final hidden state of each layer and direction
 * @param cell their final cell states
 */
public record LstmResult(@Name("") Tensor output, @Name("") Tensor hidden, @Name("") Tensor cell) {}
