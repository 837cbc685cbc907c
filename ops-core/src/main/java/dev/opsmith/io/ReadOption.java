package dev.opsmith.io;

/** A choice of how to read a file. More may be added. */
public enum ReadOption {
  /**
   * Reads float16 and bfloat16 as float32, which takes twice the memory. They are otherwise
   * refused.
   */
  WIDEN_HALVES
}
