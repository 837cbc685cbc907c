package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.layout.Shapes;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks on a kernel's arguments. Each takes the operator's qualified name, and refuses with an
 * {@link IllegalArgumentException} that starts with it.
 */
public final class Arguments {
  private Arguments() {}

  /**
   * Refuses the call unless a condition holds. In the message, each {@code %s} takes a value; a
   * tensor shows as its dtype and shape, and a {@code long[]} as a list.
   */
  public static void require(
      boolean condition, String operator, String fault, @Nullable Object... values) {
    if (!condition) {
      throw refusal(operator, fault, values);
    }
  }

  /** Returns the exception that {@link #require} throws. */
  public static IllegalArgumentException refusal(
      String operator, String fault, @Nullable Object... values) {
    Object[] shown = Arrays.stream(values).map(Arguments::show).toArray();
    return new IllegalArgumentException(operator + ": " + String.format(Locale.ROOT, fault, shown));
  }

  /**
   * Returns a dimension counted from 0, where -1 was the last. A tensor with none counts as having
   * one.
   */
  public static int dim(String operator, Tensor tensor, long dim) {
    int count = Math.max(1, tensor.dim());
    if (dim < -count || dim >= count) {
      throw refusal(operator, "%s has no dimension %s", tensor, dim);
    }
    return (int) (dim < 0 ? dim + count : dim);
  }

  /** Returns, for each of a tensor's dimensions, whether it is listed. None may be listed twice. */
  public static boolean[] dims(String operator, Tensor tensor, long... dims) {
    boolean[] listed = new boolean[Math.max(1, tensor.dim())];
    for (long given : dims) {
      int dim = dim(operator, tensor, given);
      require(
          !listed[dim], operator, "dimension %s of %s is listed twice in %s", dim, tensor, dims);
      listed[dim] = true;
    }
    return Arrays.copyOf(listed, tensor.dim());
  }

  /**
   * Returns {@link #dims}, or every dimension for null or an empty list, as reductions take them.
   */
  public static boolean[] dimsOrAll(String operator, Tensor tensor, long @Nullable [] dims) {
    if (dims != null && dims.length > 0) {
      return dims(operator, tensor, dims);
    }
    boolean[] all = new boolean[tensor.dim()];
    Arrays.fill(all, true);
    return all;
  }

  /**
   * Returns a number for each of {@code count} dimensions, from a list that has as many, or one for
   * all. Each is from {@code least} to 2^31 - 1.
   */
  public static long[] perDimension(
      String operator, String name, long[] values, int count, long least) {
    require(
        values.length == 1 || values.length == count,
        operator,
        "%s is %s, and must have one number, or one for each of %s dimensions",
        name,
        values,
        count);
    long[] each = new long[count];
    for (int dim = 0; dim < count; dim++) {
      each[dim] = values[values.length == 1 ? 0 : dim];
      require(
          each[dim] >= least && each[dim] <= Integer.MAX_VALUE,
          operator,
          "%s is %s, and must be from %s to %s",
          name,
          values,
          least,
          Integer.MAX_VALUE);
    }
    return each;
  }

  /** Refuses a tensor that is not float32 or float64. */
  public static void floating(String operator, Tensor tensor) {
    require(
        tensor.dtype().isFloatingPoint(),
        operator,
        "expected float32 or float64, but got %s",
        tensor);
  }

  /** Refuses tensors of different dtypes. The second may be absent. */
  public static void sameDtype(String operator, Tensor tensor, @Nullable Tensor other) {
    require(
        other == null || other.dtype() == tensor.dtype(),
        operator,
        "%s and %s must have one dtype",
        tensor,
        other);
  }

  /** Refuses a value that is beyond a dtype's range. Dropping a fraction is allowed. */
  public static void fits(String operator, Scalar value, DType dtype) {
    double real = value.doubleValue();
    boolean fits =
        switch (dtype) {
          case INT32 -> real >= Integer.MIN_VALUE && real <= Integer.MAX_VALUE;
          case INT64 -> !value.dtype().isFloatingPoint() || (real >= -0x1p63 && real < 0x1p63);
          case FLOAT32 -> Float.isFinite((float) real) || !Double.isFinite(real);
          default -> true;
        };
    require(fits, operator, "%s does not hold %s", dtype, value);
  }

  /** Returns the number of elements of a shape, or refuses one that is negative or overflows. */
  public static long count(String operator, long... shape) {
    try {
      return Shapes.count(shape);
    } catch (IllegalArgumentException e) {
      throw inside(operator, e);
    }
  }

  /** Returns the shape that two shapes stretch to, matched from the right. */
  public static long[] broadcast(String operator, long[] shape, long[] other) {
    return Shapes.broadcast(operator, shape, other);
  }

  /** Returns a view of a tensor stretched to a shape, without copying. */
  public static Tensor stretch(String operator, Tensor tensor, long... shape) {
    long[] own = tensor.shape();
    if (Arrays.equals(own, shape)) {
      return tensor;
    }
    require(
        Arrays.equals(broadcast(operator, own, shape), shape),
        operator,
        "%s does not stretch to shape %s",
        tensor,
        shape);
    try {
      return Tensor.over(
          tensor.storage(),
          tensor.storageOffset(),
          shape,
          Shapes.broadcastStrides(own, tensor.strides(), shape.length));
    } catch (IllegalArgumentException e) {
      throw inside(operator, e);
    }
  }

  /**
   * Runs a composite's body. A refusal from an operator inside, or an overflow in {@code
   * Math.multiplyExact} and its kin, becomes a refusal that names the operator that was called.
   */
  public static <T> T within(String operator, Supplier<T> body) {
    try {
      return body.get();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw inside(operator, e);
    }
  }

  static IllegalArgumentException inside(String operator, RuntimeException cause) {
    String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    return new IllegalArgumentException(
        message.startsWith(operator + ":") ? message : operator + ": " + message, cause);
  }

  private static String show(@Nullable Object value) {
    if (value instanceof Tensor tensor) {
      return tensor.dtype() + " " + Arrays.toString(tensor.shape());
    }
    return value instanceof long[] list ? Arrays.toString(list) : String.valueOf(value);
  }
}
