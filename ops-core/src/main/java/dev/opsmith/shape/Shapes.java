package dev.opsmith.shape;

import dev.opsmith.refusal.Refusals;
import java.util.Arrays;

/** Counts and checks on shapes and strides, none of which overflows. */
public final class Shapes {
  /** Code may recurse over dimensions. */
  private static final int MAX_DIMENSIONS = 64;

  /** The longest array that every JVM can allocate. */
  public static final int MAX_SIZE = Integer.MAX_VALUE - 8;

  private Shapes() {}

  /** The number of elements of a shape, if one storage can hold them. */
  public static int storageSize(long[] shape) {
    long count = count(shape);
    if (count > MAX_SIZE) {
      throw Refusals.of(
          "shape %s has %s elements, and a Java array holds at most %s; work on a part at a time"
              .formatted(Arrays.toString(shape), count, MAX_SIZE));
    }
    return (int) count;
  }

  /** Returns a number of elements, if one storage can hold them. */
  public static int storageSize(long size) {
    return size >= 0 && size <= MAX_SIZE ? (int) size : storageSize(new long[] {size});
  }

  /**
   * The number of elements. Sizes of 0 aside, their product must fit a long, so that strides do.
   */
  public static long count(long[] shape) {
    if (shape.length > MAX_DIMENSIONS) {
      throw Refusals.of(
          "a shape has at most " + MAX_DIMENSIONS + " dimensions, not " + shape.length);
    }
    long product = 1;
    boolean isEmpty = false;
    for (long size : shape) {
      if (size < 0) {
        throw Refusals.of("shape " + Arrays.toString(shape) + " has a negative size");
      }
      if (Math.multiplyHigh(product, size) != 0 || product * size < 0) {
        throw Refusals.of(
            "shape " + Arrays.toString(shape) + " has more elements than a long can count");
      }
      isEmpty |= size == 0;
      product *= Math.max(size, 1);
    }
    return isEmpty ? 0 : product;
  }

  public static long[] rowMajorStrides(long[] shape) {
    long[] strides = new long[shape.length];
    long stride = 1;
    for (int dim = shape.length - 1; dim >= 0; dim--) {
      strides[dim] = stride;
      stride *= Math.max(shape[dim], 1);
    }
    return strides;
  }

  /**
   * Strides without gaps whose dimensions are in the order of {@code like}'s, as far as that has
   * one.
   */
  public static long[] denseStrides(long[] shape, long[] like) {
    long[] strides = new long[shape.length];
    int[] order = outermostFirst(shape, like);
    long stride = 1;
    for (int i = order.length - 1; i >= 0; i--) {
      strides[order[i]] = stride;
      stride *= Math.max(shape[order[i]], 1);
    }
    return strides;
  }

  /**
   * The dimensions by falling stride. One that is stretched or has a single element keeps its
   * place.
   */
  public static int[] outermostFirst(long[] shape, long[] strides) {
    int[] order = new int[shape.length];
    for (int dim = 0; dim < order.length; dim++) {
      order[dim] = dim;
      for (int at = dim, before = dim - 1;
          before >= 0 && shape[dim] > 1 && strides[dim] > 0;
          before--) {
        int other = order[before];
        if (shape[other] > 1 && strides[other] > 0 && strides[other] < strides[dim]) {
          order[at] = other;
          order[before] = dim;
          at = before;
        }
      }
    }
    return order;
  }

  public static boolean isRowMajor(long[] shape, long[] strides) {
    boolean isRowMajor = true;
    long expected = 1;
    for (int dim = shape.length - 1; dim >= 0; dim--) {
      isRowMajor &= shape[dim] == 1 || strides[dim] == expected;
      expected *= shape[dim];
    }
    return isRowMajor || expected == 0;
  }

  /** The shape that two shapes stretch to, matched from the right. */
  public static long[] broadcast(long[] a, long[] b) {
    long[] shape = new long[Math.max(a.length, b.length)];
    for (int back = 1; back <= shape.length; back++) {
      long x = back <= a.length ? a[a.length - back] : 1;
      long y = back <= b.length ? b[b.length - back] : 1;
      if (x != y && x != 1 && y != 1) {
        throw Refusals.of(
            "shapes %s and %s do not broadcast: the sizes %s and %s differ, and neither is 1"
                .formatted(Arrays.toString(a), Arrays.toString(b), x, y));
      }
      shape[shape.length - back] = x == 1 ? y : x;
    }
    return shape;
  }

  /**
   * The strides that stretch a view to any shape of {@code dims} dimensions that it broadcasts to.
   */
  public static long[] broadcastStrides(long[] shape, long[] strides, int dims) {
    long[] stretched = new long[dims];
    for (int dim = 0; dim < shape.length; dim++) {
      stretched[dims - shape.length + dim] = shape[dim] == 1 ? 0 : strides[dim];
    }
    return stretched;
  }

  /** Refuses a view that does not lie within a storage. */
  public static void checkView(long[] shape, long[] strides, long offset, long storageSize) {
    String fault = faultOfView(shape, strides, offset, storageSize);
    if (!fault.isEmpty()) {
      throw Refusals.of(
          "shape %s with strides %s at offset %s %s"
              .formatted(Arrays.toString(shape), Arrays.toString(strides), offset, fault));
    }
  }

  private static String faultOfView(long[] shape, long[] strides, long offset, long storageSize) {
    if (shape.length != strides.length) {
      return "needs one stride for each size";
    }
    // An empty view may start past the end of its storage, as long as a kernel's int can say where.
    long lastOffset = Math.max(storageSize, Integer.MAX_VALUE);
    if (offset < 0 || offset > lastOffset) {
      return "needs an offset from 0 to " + lastOffset;
    }
    long room = storageSize - offset;
    for (int dim = 0; dim < shape.length; dim++) {
      if (strides[dim] < 0) {
        return "has a negative stride";
      }
      long reach = (shape[dim] - 1) * strides[dim];
      boolean overflows = Math.multiplyHigh(shape[dim] - 1, strides[dim]) != 0 || reach < 0;
      room = overflows || room <= 0 ? 0 : room - reach;
    }
    return count(shape) == 0 || room > 0
        ? ""
        : "reaches past the end of a storage of " + storageSize + " elements";
  }

  /** How many places of storage there are from a view's first element to its last. */
  public static long span(long[] shape, long[] strides) {
    long span = 1;
    for (int dim = 0; dim < shape.length; dim++) {
      span += (shape[dim] - 1) * strides[dim];
    }
    return count(shape) == 0 ? 0 : span;
  }
}
