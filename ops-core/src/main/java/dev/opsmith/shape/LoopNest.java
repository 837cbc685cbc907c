package dev.opsmith.shape;

import java.util.Arrays;

/**
 * Nested loops over several views of one shape, with neighbouring dimensions merged wherever every
 * view allows. There is always at least one dimension.
 */
public final class LoopNest {
  private final long[] sizes;
  private final long[][] strides;

  /** Takes the dimensions to loop over, outermost first, and each view's strides. */
  public LoopNest(int[] dims, long[] shape, long[][] viewStrides) {
    long[] merged = new long[Math.max(1, dims.length)];
    long[][] mergedStrides = new long[viewStrides.length][merged.length];
    int count = 0;
    for (int dim : dims) {
      if (shape[dim] == 1) {
        continue;
      }
      boolean continues = count > 0;
      for (int view = 0; continues && view < viewStrides.length; view++) {
        continues = mergedStrides[view][count - 1] == viewStrides[view][dim] * shape[dim];
      }
      count += continues ? 0 : 1;
      merged[count - 1] = continues ? merged[count - 1] * shape[dim] : shape[dim];
      for (int view = 0; view < viewStrides.length; view++) {
        mergedStrides[view][count - 1] = viewStrides[view][dim];
      }
    }
    this.sizes = count == 0 ? new long[] {1} : Arrays.copyOf(merged, count);
    this.strides = mergedStrides;
  }

  /** The number of elements. */
  public long count() {
    long count = 1;
    for (long size : sizes) {
      count *= size;
    }
    return count;
  }

  public long innerSize() {
    return sizes[sizes.length - 1];
  }

  public int innerStride(int view) {
    return (int) strides[view][sizes.length - 1];
  }

  /** How many passes of the inner loop follow an element's, before the loop around it ends. */
  public long runsAfter(long element) {
    long count = sizes.length < 2 ? 1 : sizes[sizes.length - 2];
    return count - 1 - element / innerSize() % count;
  }

  /** How far each of those starts from the one before. */
  public int runStride(int view) {
    return (int) strides[view][sizes.length - 2];
  }

  /** How far a view's element is from its first, by its number in the loops' order. */
  public int offset(int view, long element) {
    long offset = 0;
    long rest = element;
    for (int dim = sizes.length - 1; dim > 0; dim--) {
      offset += rest % sizes[dim] * strides[view][dim];
      rest /= sizes[dim];
    }
    return (int) (offset + rest * strides[view][0]);
  }
}
