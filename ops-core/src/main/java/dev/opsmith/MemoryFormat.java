package dev.opsmith;

/**
 * The order in which an operator is asked to store its result's elements. Later releases may add
 * more formats.
 */
public enum MemoryFormat {
  /** Row-major order: {@code contiguous_format}. */
  CONTIGUOUS,
  /** The order of the operator's input: {@code preserve_format}. */
  PRESERVE,
  /** Four dimensions, with the second varying fastest: {@code channels_last}. */
  CHANNELS_LAST,
  /** Five dimensions, with the second varying fastest: {@code channels_last_3d}. */
  CHANNELS_LAST_3D
}
