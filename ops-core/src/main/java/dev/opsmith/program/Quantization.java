package dev.opsmith.program;

/**
 * A way to store the weights of linear layers and embeddings in fewer bits. See {@link
 * ProgramLoader#quantize}.
 */
public enum Quantization {
  /** Eight bits for each element, and a scale for each row. */
  INT8,

  /** Four bits for each element, and a 16-bit scale for each 32 elements of a row. */
  INT4
}
