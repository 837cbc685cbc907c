package dev.opsmith.aten.pointwise;

/** What {@code gelu}'s scalar and vector bodies share. */
final class Gelu {
  static final float ROOT_HALF = (float) Math.sqrt(0.5);
  static final float LINEAR = (float) Math.sqrt(2 / Math.PI);
  static final float CUBIC = (float) (0.044715 * Math.sqrt(2 / Math.PI));

  private Gelu() {}

  static boolean isExact(String approximate) {
    if (approximate.equals("none")) {
      return true;
    } else if (approximate.equals("tanh")) {
      return false;
    }
    throw new IllegalArgumentException(
        "approximate is \"" + approximate + "\", and must be \"none\" or \"tanh\"");
  }
}
