package dev.opsmith.aten.products;

/**
 * Arrays that each thread keeps between calls, so that a warm kernel allocates none. Each has one
 * user at a time.
 */
public enum Scratch {
  FACTORS,
  EDGE,
  SCORES,
  KEYS,
  VALUES,
  TERMS,
  SUMS,
  PATCH,
  LEFT,
  RIGHT,
  DEALT,
  LANES;

  /** A longer array is not kept. */
  private static final int LONGEST = 1 << 20;

  private static final int COUNT = values().length;

  /** A class of ours here would keep our loader as long as the thread. */
  private static final ThreadLocal<float[][]> ARRAYS =
      ThreadLocal.withInitial(() -> new float[COUNT][0]);

  private static final ThreadLocal<int[][]> INTS = ThreadLocal.withInitial(() -> new int[COUNT][0]);

  /** Returns an array of at least this length, which may hold anything. */
  @SuppressWarnings("EnumOrdinal") // An EnumMap would hold this class.
  public float[] floats(int length) {
    float[][] arrays = ARRAYS.get();
    if (arrays[ordinal()].length >= length) {
      return arrays[ordinal()];
    }
    float[] array = new float[length];
    if (length <= LONGEST) {
      arrays[ordinal()] = array;
    }
    return array;
  }

  /** Does the same for ints. */
  @SuppressWarnings("EnumOrdinal")
  public int[] ints(int length) {
    int[][] arrays = INTS.get();
    int[] array = arrays[ordinal()].length >= length ? arrays[ordinal()] : new int[length];
    if (length <= LONGEST) {
      arrays[ordinal()] = array;
    }
    return array;
  }
}
