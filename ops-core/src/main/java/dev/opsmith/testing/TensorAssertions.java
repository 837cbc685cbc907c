package dev.opsmith.testing;

import dev.opsmith.ComplexNumber;
import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Compares tensors in tests, with any test framework or none.
 *
 * <pre>{@code
 * TensorAssertions.assertClose(AcmeOps.twice(x), x.mul(2));
 * }</pre>
 */
public final class TensorAssertions {
  private TensorAssertions() {}

  /**
   * Checks that two tensors have the same dtype and shape, and elements that are equal or close.
   * Integers and bools must be equal. Other elements may differ by a tolerance, both relative and
   * absolute, of 1e-7 for float64, 1e-5 for float32, 1e-3 for float16 and 1.6e-2 for bfloat16. A
   * NaN equals a NaN. The tensors may have any strides, devices and classes.
   *
   * @throws AssertionError if the tensors differ. The message says how many elements differ, and
   *     which differs most.
   */
  public static void assertClose(Tensor actual, Tensor expected) {
    double tolerance =
        switch (expected.dtype().realType()) {
          case FLOAT64 -> 1e-7;
          case FLOAT32 -> 1e-5;
          case FLOAT16 -> 1e-3;
          case BFLOAT16 -> 1.6e-2;
          default -> 0;
        };
    assertClose(actual, expected, tolerance, tolerance);
  }

  /**
   * Checks that two tensors have the same dtype and shape, and that each element differs by at most
   * {@code atol + rtol * abs(expected)}. In other respects this is like {@link #assertClose(Tensor,
   * Tensor)}.
   *
   * @throws AssertionError if the tensors differ. The message says how many elements differ, and
   *     which differs most.
   */
  public static void assertClose(Tensor actual, Tensor expected, double rtol, double atol) {
    Arguments.check(
        rtol >= 0 && atol >= 0,
        "rtol is %s and atol is %s, and neither may be negative",
        rtol,
        atol);
    if (!Values.haveSameTypes(actual, expected)) {
      throw new AssertionError(
          "expected %s, but got %s"
              .formatted(Values.typesIn(expected).get(0), Values.typesIn(actual).get(0)));
    }
    Storage found = Values.pack(Values.onCpu(actual.plain())).storage();
    Storage wanted = Values.pack(Values.onCpu(expected.plain())).storage();
    int count = 0;
    int worst = 0;
    double largest = 0;
    for (int i = 0; i < wanted.size(); i++) {
      double distance = distance(found, wanted, i);
      if (distance == Double.POSITIVE_INFINITY
          || distance > atol + rtol * wanted.getComplex(i).abs()) {
        count++;
        worst = distance > largest ? i : worst;
        largest = Math.max(largest, distance);
      }
    }
    if (count > 0) {
      throw new AssertionError(
          "%s of the %s elements of %s differ by more than rtol %s and atol %s allow.\nThe largest difference is %s, at %s: expected %s, but got %s"
              .formatted(
                  count,
                  wanted.size(),
                  Values.typesIn(expected).get(0),
                  rtol,
                  atol,
                  largest,
                  positionOf(worst, expected.shape()),
                  show(wanted, worst),
                  show(found, worst)));
    }
  }

  /** A NaN or an infinity is infinitely far from all but itself. */
  private static double distance(Storage a, Storage b, int at) {
    if (!a.dtype().realType().isFloatingPoint()) {
      return BigInteger.valueOf(a.getLong(at))
          .subtract(BigInteger.valueOf(b.getLong(at)))
          .abs()
          .doubleValue();
    }
    ComplexNumber x = a.getComplex(at);
    ComplexNumber y = b.getComplex(at);
    double distance = Math.hypot(gap(x.real(), y.real()), gap(x.imag(), y.imag()));
    return Double.isNaN(distance) ? Double.POSITIVE_INFINITY : distance;
  }

  private static double gap(double a, double b) {
    return Double.compare(a, b) == 0 ? 0 : a - b;
  }

  private static String positionOf(int number, long[] shape) {
    long[] position = new long[shape.length];
    long rest = number;
    for (int dim = shape.length - 1; dim >= 0; dim--) {
      position[dim] = rest % shape[dim];
      rest /= shape[dim];
    }
    return Arrays.toString(position);
  }

  private static Object show(Storage elements, int at) {
    DType dtype = elements.dtype();
    if (dtype.isComplex()) {
      return elements.getComplex(at);
    } else if (dtype.isFloatingPoint()) {
      return dtype == DType.FLOAT64
          ? Double.toString(elements.getDouble(at))
          : Float.toString((float) elements.getDouble(at));
    }
    return dtype == DType.BOOL
        ? Boolean.toString(elements.getLong(at) != 0)
        : Long.toString(elements.getLong(at));
  }
}
