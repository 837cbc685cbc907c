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
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.aten.sizes.Tables;
import dev.opsmith.kernel.Arguments;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A given number of values between two ends. */
public final class SpacedNumbers {
  private SpacedNumbers() {}

  /**
   * Returns this many evenly spaced numbers, ends included, by default as float32. For an integer
   * dtype, the ends and then each number lose their fractions.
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

  /** Does {@code linspace} with ends that tensors hold. */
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

  /** Does {@code linspace} with ends that tensors hold. */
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

  /** Does {@code linspace} with ends that tensors hold. */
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
   * Returns the powers of a base whose exponents are evenly spaced, ends included, by default as
   * float32. For an integer dtype, the ends lose their fractions.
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

  /** Does {@code logspace} with ends that tensors hold. */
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

  /** Does {@code logspace} with ends that tensors hold. */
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

  /** Does {@code logspace} with ends that tensors hold. */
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
