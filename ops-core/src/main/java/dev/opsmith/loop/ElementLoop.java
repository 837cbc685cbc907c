package dev.opsmith.loop;

/**
 * A loop for one expression and one set of uniform arguments. It has scratch memory, so it belongs
 * to one thread.
 */
public interface ElementLoop {
  /**
   * Computes elements from {@code from} on, and returns the index of the first that it has left:
   * {@code to} if it has done all. The first array is the result's, and the others are the
   * tensors'. An index counts from the offsets.
   */
  int run(Object[] arrays, int[] offsets, int from, int to);
}
