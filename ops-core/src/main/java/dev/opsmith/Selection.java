package dev.opsmith;

/**
 * Elements that an operator picked, and where they were.
 *
 * @param values the elements
 * @param indices their int64 positions in the dimension that they were picked from
 */
public record Selection(Tensor values, Tensor indices) {}
