package dev.opsmith;

/**
 * The elements that an operator selected, and their positions.
 *
 * @param values the elements
 * @param indices their int64 positions in the dimension that they were picked from
 */
public record Selection(Tensor values, Tensor indices) {}
