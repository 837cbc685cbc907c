package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.shape.Shapes;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks on a kernel's arguments. Each refuses with an {@link IllegalArgumentException}, and the
 * stub or the dispatcher puts the operator's name in front of its message:
 *
 * <pre>{@code
 * Arguments.check(self.dim() == 2, "%s is not a matrix", self);
 * // acme::trace: float32 [3] is not a matrix
 * }</pre>
 *
 * <p>Each method also has a form that takes a name first. It is for code outside any operator.
 */
public final class Arguments {
  private Arguments() {}

  /**
   * Refuses the call unless a condition holds. In the message, each {@code %s} takes a value; a
   * tensor shows as its dtype and shape, and a {@code long[]} as a list.
   */
  public static void check(boolean condition, String fault, @Nullable Object... values) {
    if (!condition) {
      throw refuse(fault, values);
    }
  }

  /** Returns the exception that {@link #check} throws. */
  public static IllegalArgumentException refuse(String fault, @Nullable Object... values) {
    return Refusals.of(format(fault, values));
  }

  /**
   * Returns a dimension counted from 0, where -1 was the last. A tensor with none counts as having
   * one.
   */
  public static int dim(Tensor tensor, long dim) {
    int count = Math.max(1, tensor.dim());
    if (dim < -count || dim >= count) {
      throw refuse("%s has no dimension %s", tensor, dim);
    }
    return (int) (dim < 0 ? dim + count : dim);
  }

  /** Returns, for each of a tensor's dimensions, whether it is listed. None may be listed twice. */
  public static boolean[] dims(Tensor tensor, long... dims) {
    boolean[] listed = new boolean[Math.max(1, tensor.dim())];
    for (long given : dims) {
      int dim = dim(tensor, given);
      check(!listed[dim], "dimension %s of %s is listed twice in %s", dim, tensor, dims);
      listed[dim] = true;
    }
    return Arrays.copyOf(listed, tensor.dim());
  }

  /**
   * Returns {@link #dims}, or every dimension for null or an empty list, as reductions take them.
   */
  public static boolean[] dimsOrAll(Tensor tensor, long @Nullable [] dims) {
    if (dims != null && dims.length > 0) {
      return dims(tensor, dims);
    }
    boolean[] all = new boolean[tensor.dim()];
    Arrays.fill(all, true);
    return all;
  }

  /**
   * Returns a number for each of {@code count} dimensions, from a list that has as many, or one for
   * all. Each is from {@code least} to 2^31 - 1.
   */
  public static long[] perDimension(String name, long[] values, int count, long least) {
    check(
        values.length == 1 || values.length == count,
        "%s is %s, and must have one number, or one for each of %s dimensions",
        name,
        values,
        count);
    long[] each = new long[count];
    for (int dim = 0; dim < count; dim++) {
      each[dim] = values[values.length == 1 ? 0 : dim];
      check(
          each[dim] >= least && each[dim] <= Integer.MAX_VALUE,
          "%s is %s, and must be from %s to %s",
          name,
          values,
          least,
          Integer.MAX_VALUE);
    }
    return each;
  }

  /** Refuses a tensor that is not float32 or float64, so that a kernel can read its array. */
  public static void floating(Tensor tensor) {
    DType dtype = tensor.dtype();
    check(
        dtype == DType.FLOAT32 || dtype == DType.FLOAT64,
        "expected float32 or float64, but got %s",
        tensor);
  }

  /** Refuses a tensor that is not float16, bfloat16, float32 or float64. */
  public static void anyFloating(Tensor tensor) {
    check(
        tensor.dtype().isFloatingPoint(),
        "expected a real floating-point dtype, but got %s",
        tensor);
  }

  /**
   * Returns whether a tensor selects as a mask does. That is so of bool and, as in PyTorch, of
   * uint8.
   */
  public static boolean isMask(Tensor tensor) {
    return tensor.dtype() == DType.BOOL || tensor.dtype() == DType.UINT8;
  }

  /** Refuses tensors of different dtypes. The second may be absent. */
  public static void sameDtype(Tensor tensor, @Nullable Tensor other) {
    check(
        other == null || other.dtype() == tensor.dtype(),
        "%s and %s must have one dtype",
        tensor,
        other);
  }

  /**
   * Refuses a value that is beyond a dtype's range. Dropping a fraction is allowed, and as in
   * PyTorch a uint8 takes an integer down to -255, which wraps around.
   */
  public static void fits(Scalar value, DType dtype) {
    double real = value.doubleValue();
    boolean isWhole = !value.dtype().isFloatingPoint();
    boolean fits;
    if (dtype == DType.INT64) {
      fits = isWhole || (real >= dtype.min() && real < dtype.max());
    } else if (dtype.isInteger()) {
      fits =
          real <= dtype.max()
              && real >= (isWhole ? Math.min(dtype.min(), -dtype.max()) : dtype.min());
    } else {
      // Up to half a step beyond the greatest value still rounds to it.
      double limit = dtype.max() + Math.scalb(dtype.epsilon(), Math.getExponent(dtype.max()) - 1);
      fits = dtype == DType.BOOL || Math.abs(real) < limit || !Double.isFinite(real);
    }
    check(fits, "%s does not hold %s", dtype, value);
  }

  /** Returns the number of elements of a shape, or refuses one that is negative or overflows. */
  public static long count(long... shape) {
    return Shapes.count(shape);
  }

  /** Returns the shape that two shapes stretch to, matched from the right. */
  public static long[] broadcast(long[] shape, long[] other) {
    return Shapes.broadcast(shape, other);
  }

  /** Returns a view of a tensor stretched to a shape, without copying. */
  public static Tensor stretch(Tensor tensor, long... shape) {
    long[] own = tensor.shape();
    if (Arrays.equals(own, shape)) {
      return tensor;
    }
    check(
        Arrays.equals(broadcast(own, shape), shape),
        "%s does not stretch to shape %s",
        tensor,
        shape);
    return Tensor.over(
        tensor.storage(),
        tensor.storageOffset(),
        shape,
        Shapes.broadcastStrides(own, tensor.strides(), shape.length));
  }

  /**
   * Runs some work, and turns an {@link IllegalArgumentException} or an {@link ArithmeticException}
   * from it into a refusal. Use it around {@code Math.multiplyExact} and its kin.
   */
  public static <T> T within(Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Refusals.of(e);
    }
  }

  /** Does {@link #within(Supplier)} under a name. */
  public static <T> T within(String operator, Supplier<T> body) {
    try {
      return body.get();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Refusals.named(operator, e);
    }
  }

  /** Does {@link #check} under a name. */
  public static void require(
      boolean condition, String operator, String fault, @Nullable Object... values) {
    if (!condition) {
      throw refusal(operator, fault, values);
    }
  }

  /** Does {@link #refuse} under a name. */
  public static IllegalArgumentException refusal(
      String operator, String fault, @Nullable Object... values) {
    return Refusals.named(operator, format(fault, values));
  }

  /** Does {@link #dim(Tensor, long)} under a name. */
  public static int dim(String operator, Tensor tensor, long dim) {
    return Refusals.naming(operator, () -> dim(tensor, dim));
  }

  /** Does {@link #dims(Tensor, long[])} under a name. */
  public static boolean[] dims(String operator, Tensor tensor, long... dims) {
    return Refusals.naming(operator, () -> dims(tensor, dims));
  }

  /** Does {@link #dimsOrAll(Tensor, long[])} under a name. */
  public static boolean[] dimsOrAll(String operator, Tensor tensor, long @Nullable [] dims) {
    return Refusals.naming(operator, () -> dimsOrAll(tensor, dims));
  }

  /** Does {@link #perDimension(String, long[], int, long)} under a name. */
  public static long[] perDimension(
      String operator, String name, long[] values, int count, long least) {
    return Refusals.naming(operator, () -> perDimension(name, values, count, least));
  }

  /** Does {@link #floating(Tensor)} under a name. */
  public static void floating(String operator, Tensor tensor) {
    Refusals.checking(operator, () -> floating(tensor));
  }

  /** Does {@link #sameDtype(Tensor, Tensor)} under a name. */
  public static void sameDtype(String operator, Tensor tensor, @Nullable Tensor other) {
    Refusals.checking(operator, () -> sameDtype(tensor, other));
  }

  /** Does {@link #fits(Scalar, DType)} under a name. */
  public static void fits(String operator, Scalar value, DType dtype) {
    Refusals.checking(operator, () -> fits(value, dtype));
  }

  /** Does {@link #count(long[])} under a name. */
  public static long count(String operator, long... shape) {
    return Refusals.naming(operator, () -> count(shape));
  }

  /** Does {@link #broadcast(long[], long[])} under a name. */
  public static long[] broadcast(String operator, long[] shape, long[] other) {
    return Refusals.naming(operator, () -> broadcast(shape, other));
  }

  /** Does {@link #stretch(Tensor, long[])} under a name. */
  public static Tensor stretch(String operator, Tensor tensor, long... shape) {
    return Refusals.naming(operator, () -> stretch(tensor, shape));
  }

  private static String format(String fault, @Nullable Object[] values) {
    return String.format(Locale.ROOT, fault, Arrays.stream(values).map(Arguments::show).toArray());
  }

  private static String show(@Nullable Object value) {
    if (value instanceof Tensor tensor) {
      return tensor.dtype() + " " + Arrays.toString(tensor.shape());
    }
    return value instanceof long[] list ? Arrays.toString(list) : String.valueOf(value);
  }
}
