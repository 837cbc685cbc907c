package dev.opsmith.aten.floats;

/**
 * Multiplies one row of a storage by some evenly spaced rows of another. It belongs to one thread.
 */
public interface Dots {
  /** Adds each row's product to its sum. */
  void add(int leftAt, int rightAt, int stride, int rows, float[] sums, int at);
}
