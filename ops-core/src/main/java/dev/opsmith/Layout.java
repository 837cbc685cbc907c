package dev.opsmith;

/** How a tensor's elements are stored. Later releases may add more layouts. */
public enum Layout {
  /** Every element is stored, at an offset that its position and the strides give. */
  STRIDED,
  /** Only some elements are stored, each with its coordinates. */
  SPARSE_COO
}
