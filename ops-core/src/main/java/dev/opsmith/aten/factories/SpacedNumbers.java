package dev.opsmith.aten.factories;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.aten.sizes.Tables;
import dev.opsmith.kernel.Arguments;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A given number of values between two ends. */
@ParamDoc(name = "steps", text = "how many numbers to return, 0 or more; 1 gives only the first")
@ParamDoc(name = "base", text = "the base of the powers")
@ParamDoc(
    name = "dtype",
    text = "the dtype of the result, which cannot be bool; null means float32")
public final class SpacedNumbers {
  private SpacedNumbers() {}

  /**
   * Returns a given number of evenly spaced values from {@code start} to {@code end}, with both
   * ends included. For an integer dtype, the two ends lose their fractions first, and then each
   * value does.
   *
   * @param start the first value
   * @param end the last value
   * @return a new vector of shape {@code [steps]}
   */
  @Op("linspace")
  @Composite
  public static Tensor linspace(
      Scalar start,
      Scalar end,
      long steps,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    DType type = dtype == null ? DType.FLOAT32 : dtype;
    check(steps >= 0 && type != DType.BOOL, "cannot make %s steps in %s", steps, type);
    if (type.isInteger()) {
      Arguments.fits(start, type);
      Arguments.fits(end, type);
      Tensor numbers =
          wholeSteps(
              start.longValue(), end.longValue(), steps, device == null ? Device.CPU : device);
      Tensor result = Ops.empty(new long[] {steps}, type, layout, device, pinMemory);
      return result.copy_(numbers.to(result.device()));
    }
    Tensor shares =
        Ops.arange(steps, DType.FLOAT64, layout, device, pinMemory).div(Math.max(1, steps - 1));
    return shares.rsub(1).mul(start.doubleValue()).add(shares, end.doubleValue()).to(type);
  }

  /**
   * Returns a given number of evenly spaced values from {@code start} to {@code end}, with both
   * ends included. For an integer dtype, the two ends lose their fractions first, and then each
   * value does.
   *
   * @param start the first value, as a tensor with no dimensions
   * @param end the last value, as a tensor with no dimensions
   * @param device the device of the result; null means that of {@code start}
   * @return a new vector of shape {@code [steps]}
   */
  @Op("linspace")
  @Overload("Tensor_Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor linspace(
      Tensor start,
      Tensor end,
      long steps,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.linspace(
        valueOf(start),
        valueOf(end),
        steps,
        dtype,
        layout,
        device == null ? start.device() : device,
        pinMemory);
  }

  /**
   * Returns a given number of evenly spaced values from {@code start} to {@code end}, with both
   * ends included. For an integer dtype, the two ends lose their fractions first, and then each
   * value does.
   *
   * @param start the first value, as a tensor with no dimensions
   * @param end the last value
   * @param device the device of the result; null means that of {@code start}
   * @return a new vector of shape {@code [steps]}
   */
  @Op("linspace")
  @Overload("Tensor_Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor linspace(
      Tensor start,
      Scalar end,
      long steps,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.linspace(
        valueOf(start),
        end,
        steps,
        dtype,
        layout,
        device == null ? start.device() : device,
        pinMemory);
  }

  /**
   * Returns a given number of evenly spaced values from {@code start} to {@code end}, with both
   * ends included. For an integer dtype, the two ends lose their fractions first, and then each
   * value does.
   *
   * @param start the first value
   * @param end the last value, as a tensor with no dimensions
   * @param device the device of the result; null means that of {@code end}
   * @return a new vector of shape {@code [steps]}
   */
  @Op("linspace")
  @Overload("Scalar_Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor linspace(
      Scalar start,
      Tensor end,
      long steps,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.linspace(
        start,
        valueOf(end),
        steps,
        dtype,
        layout,
        device == null ? end.device() : device,
        pinMemory);
  }

  /**
   * Returns a given number of powers of a base, whose exponents are evenly spaced from {@code
   * start} to {@code end}. Both ends are included. For an integer dtype, the two ends lose their
   * fractions first, and then each power does.
   *
   * @param start the first exponent
   * @param end the last exponent
   * @return a new vector of shape {@code [steps]}
   */
  @Op("logspace")
  @Composite
  public static Tensor logspace(
      Scalar start,
      Scalar end,
      long steps,
      @Default("10.0") double base,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    DType type = dtype == null ? DType.FLOAT32 : dtype;
    check(type != DType.BOOL, "cannot make %s steps in %s", steps, type);
    UnaryOperator<Scalar> whole = value -> type.isInteger() ? Scalar.of(value.longValue()) : value;
    Tensor exponents =
        Ops.linspace(
            whole.apply(start), whole.apply(end), steps, DType.FLOAT64, layout, device, pinMemory);
    return Ops.pow(base, exponents).to(type);
  }

  /**
   * Returns a given number of powers of a base, whose exponents are evenly spaced from {@code
   * start} to {@code end}. Both ends are included. For an integer dtype, the two ends lose their
   * fractions first, and then each power does.
   *
   * @param start the first exponent, as a tensor with no dimensions
   * @param end the last exponent, as a tensor with no dimensions
   * @param device the device of the result; null means that of {@code start}
   * @return a new vector of shape {@code [steps]}
   */
  @Op("logspace")
  @Overload("Tensor_Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor logspace(
      Tensor start,
      Tensor end,
      long steps,
      @Default("10.0") double base,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.logspace(
        valueOf(start),
        valueOf(end),
        steps,
        base,
        dtype,
        layout,
        device == null ? start.device() : device,
        pinMemory);
  }

  /**
   * Returns a given number of powers of a base, whose exponents are evenly spaced from {@code
   * start} to {@code end}. Both ends are included. For an integer dtype, the two ends lose their
   * fractions first, and then each power does.
   *
   * @param start the first exponent, as a tensor with no dimensions
   * @param end the last exponent
   * @param device the device of the result; null means that of {@code start}
   * @return a new vector of shape {@code [steps]}
   */
  @Op("logspace")
  @Overload("Tensor_Scalar")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor logspace(
      Tensor start,
      Scalar end,
      long steps,
      @Default("10.0") double base,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.logspace(
        valueOf(start),
        end,
        steps,
        base,
        dtype,
        layout,
        device == null ? start.device() : device,
        pinMemory);
  }

  /**
   * Returns a given number of powers of a base, whose exponents are evenly spaced from {@code
   * start} to {@code end}. Both ends are included. For an integer dtype, the two ends lose their
   * fractions first, and then each power does.
   *
   * @param start the first exponent
   * @param end the last exponent, as a tensor with no dimensions
   * @param device the device of the result; null means that of {@code end}
   * @return a new vector of shape {@code [steps]}
   */
  @Op("logspace")
  @Overload("Scalar_Tensor")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor logspace(
      Scalar start,
      Tensor end,
      long steps,
      @Default("10.0") double base,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.logspace(
        start,
        valueOf(end),
        steps,
        base,
        dtype,
        layout,
        device == null ? end.device() : device,
        pinMemory);
  }

  /** Each half counts from its own end, as in PyTorch, so that both ends are exact. */
  private static Tensor wholeSteps(long start, long end, long steps, Device destination) {
    double step = ((double) end - (double) start) / (double) (steps - 1);
    return Tables.of(
        destination,
        i -> {
          boolean isEarly = i < Math.max(1, steps / 2);
          long anchor = isEarly ? start : end;
          long count = isEarly ? i : i - (steps - 1);
          return count == 0 ? anchor : (long) ((double) anchor + step * (double) count);
        },
        steps);
  }

  /** On the Meta device any value will do, since no shape depends on it. */
  private static Scalar valueOf(Tensor end) {
    check(end.dim() == 0, "an end is %s, and must have no dimensions", end);
    RealNumbers.requireOne(end);
    return end.device().equals(Device.META) ? Scalar.of(0) : end.item();
  }
}
