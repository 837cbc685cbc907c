package dev.opsmith.kernel;

/** Moves evenly spaced elements between two arrays of one type. */
final class ArrayMoves {
  private static final int FEW = 16;

  private ArrayMoves() {}

  /** Takes two arrays of one type. */
  static void move(
      Object source, int from, int fromStride, Object target, int to, int toStride, int length) {
    if (fromStride == 1 && toStride == 1) {
      System.arraycopy(source, from, target, to, length);
    } else if (source instanceof float[] in) {
      move(in, from, fromStride, (float[]) target, to, toStride, length);
    } else if (source instanceof double[] in) {
      move(in, from, fromStride, (double[]) target, to, toStride, length);
    } else if (source instanceof long[] in) {
      move(in, from, fromStride, (long[]) target, to, toStride, length);
    } else if (source instanceof int[] in) {
      move(in, from, fromStride, (int[]) target, to, toStride, length);
    } else if (source instanceof short[] in) {
      move(in, from, fromStride, (short[]) target, to, toStride, length);
    } else if (source instanceof byte[] in) {
      move(in, from, fromStride, (byte[]) target, to, toStride, length);
    } else {
      move((boolean[]) source, from, fromStride, (boolean[]) target, to, toStride, length);
    }
  }

  private static void move(
      float[] in, int from, int fromStride, float[] out, int to, int toStride, int length) {
    boolean isReversal = fromStride == -1 && toStride == 1 && length > FEW && Vectors.isEnabled();
    int done =
        isReversal ? Vectors.isolate(() -> VectorCasts.reverse(in, from, out, to, length)) : 0;
    for (int i = done; i < length; i++) {
      out[to + i * toStride] = in[from + i * fromStride];
    }
  }

  private static void move(
      double[] in, int from, int fromStride, double[] out, int to, int toStride, int length) {
    for (int i = 0; i < length; i++) {
      out[to + i * toStride] = in[from + i * fromStride];
    }
  }

  private static void move(
      long[] in, int from, int fromStride, long[] out, int to, int toStride, int length) {
    for (int i = 0; i < length; i++) {
      out[to + i * toStride] = in[from + i * fromStride];
    }
  }

  private static void move(
      int[] in, int from, int fromStride, int[] out, int to, int toStride, int length) {
    for (int i = 0; i < length; i++) {
      out[to + i * toStride] = in[from + i * fromStride];
    }
  }

  private static void move(
      short[] in, int from, int fromStride, short[] out, int to, int toStride, int length) {
    for (int i = 0; i < length; i++) {
      out[to + i * toStride] = in[from + i * fromStride];
    }
  }

  private static void move(
      byte[] in, int from, int fromStride, byte[] out, int to, int toStride, int length) {
    for (int i = 0; i < length; i++) {
      out[to + i * toStride] = in[from + i * fromStride];
    }
  }

  private static void move(
      boolean[] in, int from, int fromStride, boolean[] out, int to, int toStride, int length) {
    for (int i = 0; i < length; i++) {
      out[to + i * toStride] = in[from + i * fromStride];
    }
  }
}
