package dev.opsmith.shape;

import java.util.BitSet;

/** Whether elements share a place in storage. */
public final class Overlap {
  private Overlap() {}

  /**
   * Whether two elements of one view share a place. The answer is exact, except that interleaved
   * strides count as an overlap in a view too large for the heap.
   */
  public static boolean within(long[] shape, long[] strides) {
    long count = Shapes.count(shape);
    if (count == 0 || nests(shape, strides)) {
      return false;
    }
    long span = Shapes.span(shape, strides);
    if (count > span || span > Shapes.MAX_SIZE) {
      return true;
    }
    // Interleaved strides, such as 2 and 3, may or may not collide. A collision comes within as
    // many steps as the storage has places.
    BitSet seen = new BitSet();
    OffsetIterator walk = new OffsetIterator(shape, strides, 0);
    for (long i = 0; i < count; i++) {
      int offset = walk.next();
      if (seen.get(offset)) {
        return true;
      }
      seen.set(offset);
    }
    return false;
  }

  /** Whether each dimension steps over all that the dimensions with smaller strides span. */
  private static boolean nests(long[] shape, long[] strides) {
    for (int dim = 0; dim < shape.length; dim++) {
      long span = 0;
      for (int other = 0; other < shape.length; other++) {
        if (other != dim && strides[other] <= strides[dim]) {
          span += (shape[other] - 1) * strides[other];
        }
      }
      if (shape[dim] > 1 && strides[dim] <= span) {
        return false;
      }
    }
    return true;
  }
}
