package dev.opsmith.shape;

/** The storage offsets of a tensor's elements, in row-major order. */
public final class OffsetIterator {
  private final long[] shape;
  private final long[] strides;
  private final long[] position;
  private long offset;

  public OffsetIterator(long[] shape, long[] strides, long offset) {
    this.shape = shape;
    this.strides = strides;
    this.position = new long[shape.length];
    this.offset = offset;
  }

  public int next() {
    long current = offset;
    for (int dim = shape.length - 1; dim >= 0; dim--) {
      if (++position[dim] < shape[dim]) {
        offset += strides[dim];
        break;
      }
      offset -= (shape[dim] - 1) * strides[dim];
      position[dim] = 0;
    }
    return (int) current;
  }
}
