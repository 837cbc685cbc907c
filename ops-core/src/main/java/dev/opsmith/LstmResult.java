package dev.opsmith;

import dev.opsmith.annotation.Name;

/**
 * The results of running a long short-term memory (LSTM) on some sequences.
 *
 * @param output the last layer's hidden state at each step
 * @param hidden the final hidden state of each layer and direction
 * @param cell the final cell state of each layer and direction
 */
public record LstmResult(@Name("") Tensor output, @Name("") Tensor hidden, @Name("") Tensor cell) {}
