package dev.opsmith.math;

/**
 * Computes {@code a * b + c} without rounding the product. On a processor that lacks the
 * instruction, {@link Math#fma} is a thousand times slower, so there the product is split by hand.
 * That may differ in the last place.
 */
public final class Fma {
  /**
   * Whether the instruction is there. It hands on the payload of a NaN, and the JDK's stand-in does
   * not.
   */
  public static final boolean IS_FAST = keepsPayload(0x7fc00001);

  private static final long UPPER_HALF = -1L << 27;

  private Fma() {}

  public static float fma(float a, float b, float c) {
    return IS_FAST ? Math.fma(a, b, c) : (float) ((double) a * b + c);
  }

  public static double fma(double a, double b, double c) {
    return IS_FAST ? Math.fma(a, b, c) : byHalves(a, b, c);
  }

  /** Uses Dekker's product and Knuth's sum, each of which also gives its rounding error. */
  private static double byHalves(double a, double b, double c) {
    double product = a * b;
    double aHigh = upperHalf(a);
    double bHigh = upperHalf(b);
    double productError =
        aHigh * bHigh
            - product
            + aHigh * (b - bHigh)
            + (a - aHigh) * bHigh
            + (a - aHigh) * (b - bHigh);
    double sum = product + c;
    double added = sum - product;
    double error = (product - (sum - added)) + (c - added) + productError;
    return Double.isFinite(error) && error != 0 ? sum + error : sum;
  }

  private static double upperHalf(double x) {
    return Double.longBitsToDouble((Double.doubleToRawLongBits(x) + (1L << 26)) & UPPER_HALF);
  }

  private static boolean keepsPayload(int nan) {
    return Float.floatToRawIntBits(Math.fma(Float.intBitsToFloat(nan), 1f, 1f)) == nan;
  }
}
