package dev.opsmith;

/** How a tensor's elements are stored. More may be added. */
public enum Layout {
  /** Every element is stored, at an offset that its position and the strides give. */
  STRIDED,
  /** Only some elements are stored, each with its coordinates. */
  SPARSE_COO
}
