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
 * Static methods that validate a kernel's arguments.
 *
 * <pre>{@code
 * Arguments.check(self.dim() == 2, "%s is not a matrix", self);
 * // acme::trace: float32 [3] is not a matrix
 * }</pre>
 *
 * <p>A failed check throws an {@link IllegalArgumentException}. Do not put the operator's name in
 * your message, because the stub or the dispatcher adds it.
 *
 * <p>Most methods also have a form with an {@code operator} parameter, and that form starts the
 * message with the name that you pass. Use it in code that runs outside any operator.
 */
public final class Arguments {
  private Arguments() {}

  /**
   * Throws an {@link IllegalArgumentException} if a condition is false. The message is {@code
   * fault}, with each {@code %s} replaced by one of the values. A tensor is shown as its dtype and
   * shape, and a {@code long[]} as a list.
   */
  public static void check(boolean condition, String fault, @Nullable Object... values) {
    if (!condition) {
      throw refuse(fault, values);
    }
  }

  /** Returns the exception that {@link #check} would throw, for you to throw yourself. */
  public static IllegalArgumentException refuse(String fault, @Nullable Object... values) {
    return Refusals.of(format(fault, values));
  }

  /**
   * Validates a dimension, and converts a negative one to its index from 0. For example, -1 becomes
   * the last dimension. A tensor with no dimensions is treated as having one.
   */
  public static int dim(Tensor tensor, long dim) {
    int count = Math.max(1, tensor.dim());
    if (dim < -count || dim >= count) {
      throw refuse("%s has no dimension %s", tensor, dim);
    }
    return (int) (dim < 0 ? dim + count : dim);
  }

  /**
   * Returns an array that says, for each of a tensor's dimensions, whether it is in {@code dims}.
   * Throws if a dimension is out of range or is listed twice.
   */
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
   * Returns which dimensions a reduction covers. This is the same as {@link #dims}, except that
   * null or an empty array selects every dimension.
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
   * Expands an argument such as a stride to one number for each of {@code count} dimensions. Throws
   * unless {@code values} has either one number or {@code count} numbers, each from {@code least}
   * to 2^31 - 1.
   *
   * @param name the argument's name, for the error message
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

  /**
   * Throws unless a tensor is float32 or float64, which are the dtypes whose arrays a kernel can
   * read as floats or doubles.
   */
  public static void floating(Tensor tensor) {
    DType dtype = tensor.dtype();
    check(
        dtype == DType.FLOAT32 || dtype == DType.FLOAT64,
        "expected float32 or float64, but got %s",
        tensor);
  }

  /** Throws unless a tensor is float16, bfloat16, float32 or float64. */
  public static void anyFloating(Tensor tensor) {
    check(
        tensor.dtype().isFloatingPoint(),
        "expected a real floating-point dtype, but got %s",
        tensor);
  }

  /**
   * Returns whether a tensor acts as a mask when it is used as an index. That is true for bool and,
   * as in PyTorch, for uint8.
   */
  public static boolean isMask(Tensor tensor) {
    return tensor.dtype() == DType.BOOL || tensor.dtype() == DType.UINT8;
  }

  /** Throws if two tensors have different dtypes. The check passes if {@code other} is null. */
  public static void sameDtype(Tensor tensor, @Nullable Tensor other) {
    check(
        other == null || other.dtype() == tensor.dtype(),
        "%s and %s must have one dtype",
        tensor,
        other);
  }

  /**
   * Throws if a value is outside the range of a dtype. A value that would only lose its fractional
   * part passes. As in PyTorch, uint8 also accepts integers down to -255, which wrap around.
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

  /**
   * Returns the number of elements in a shape. Throws if a size is negative or the count overflows.
   */
  public static long count(long... shape) {
    return Shapes.count(shape);
  }

  /**
   * Returns the shape that two shapes broadcast to. Their dimensions are aligned from the right.
   */
  public static long[] broadcast(long[] shape, long[] other) {
    return Shapes.broadcast(shape, other);
  }

  /** Returns a view of a tensor that is broadcast to a shape. No elements are copied. */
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
   * Runs {@code work}, and reports its arithmetic or argument errors as invalid arguments of the
   * operator. An {@link IllegalArgumentException} or an {@link ArithmeticException} becomes an
   * {@code IllegalArgumentException} that names the operator. Use this around methods such as
   * {@code Math.multiplyExact}.
   */
  public static <T> T within(Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Refusals.of(e);
    }
  }

  /**
   * Runs {@code body} as {@link #within(Supplier)} does, and starts any error message with {@code
   * operator}.
   */
  public static <T> T within(String operator, Supplier<T> body) {
    try {
      return body.get();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Refusals.named(operator, e);
    }
  }

  /**
   * Throws if a condition is false, as {@link #check} does, and starts any error message with
   * {@code operator}.
   */
  public static void require(
      boolean condition, String operator, String fault, @Nullable Object... values) {
    if (!condition) {
      throw refusal(operator, fault, values);
    }
  }

  /**
   * Returns an exception as {@link #refuse} does, with a message that starts with {@code operator}.
   */
  public static IllegalArgumentException refusal(
      String operator, String fault, @Nullable Object... values) {
    return Refusals.named(operator, format(fault, values));
  }

  /**
   * Resolves a dimension as {@link #dim(Tensor, long)} does, and starts any error message with
   * {@code operator}.
   */
  public static int dim(String operator, Tensor tensor, long dim) {
    return Refusals.naming(operator, () -> dim(tensor, dim));
  }

  /**
   * Resolves dimensions as {@link #dims(Tensor, long[])} does, and starts any error message with
   * {@code operator}.
   */
  public static boolean[] dims(String operator, Tensor tensor, long... dims) {
    return Refusals.naming(operator, () -> dims(tensor, dims));
  }

  /**
   * Resolves dimensions as {@link #dimsOrAll(Tensor, long[])} does, and starts any error message
   * with {@code operator}.
   */
  public static boolean[] dimsOrAll(String operator, Tensor tensor, long @Nullable [] dims) {
    return Refusals.naming(operator, () -> dimsOrAll(tensor, dims));
  }

  /**
   * Expands an argument as {@link #perDimension(String, long[], int, long)} does, and starts any
   * error message with {@code operator}.
   */
  public static long[] perDimension(
      String operator, String name, long[] values, int count, long least) {
    return Refusals.naming(operator, () -> perDimension(name, values, count, least));
  }

  /**
   * Checks for float32 or float64 as {@link #floating(Tensor)} does, and starts any error message
   * with {@code operator}.
   */
  public static void floating(String operator, Tensor tensor) {
    Refusals.checking(operator, () -> floating(tensor));
  }

  /**
   * Compares dtypes as {@link #sameDtype(Tensor, Tensor)} does, and starts any error message with
   * {@code operator}.
   */
  public static void sameDtype(String operator, Tensor tensor, @Nullable Tensor other) {
    Refusals.checking(operator, () -> sameDtype(tensor, other));
  }

  /**
   * Checks a value's range as {@link #fits(Scalar, DType)} does, and starts any error message with
   * {@code operator}.
   */
  public static void fits(String operator, Scalar value, DType dtype) {
    Refusals.checking(operator, () -> fits(value, dtype));
  }

  /**
   * Counts elements as {@link #count(long[])} does, and starts any error message with {@code
   * operator}.
   */
  public static long count(String operator, long... shape) {
    return Refusals.naming(operator, () -> count(shape));
  }

  /**
   * Broadcasts two shapes as {@link #broadcast(long[], long[])} does, and starts any error message
   * with {@code operator}.
   */
  public static long[] broadcast(String operator, long[] shape, long[] other) {
    return Refusals.naming(operator, () -> broadcast(shape, other));
  }

  /**
   * Broadcasts a tensor as {@link #stretch(Tensor, long[])} does, and starts any error message with
   * {@code operator}.
   */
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
