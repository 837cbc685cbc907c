package dev.opsmith.aten.factories;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.aten.sizes.Tables;
import dev.opsmith.kernel.Arguments;
import org.jspecify.annotations.Nullable;

/** Evenly spaced numbers. */
public final class RangeFactories {
  private RangeFactories() {}

  /** Counts from 0 up to, but not including, {@code end}. */
  @Op("arange")
  @Composite
  public static Tensor arange(
      Scalar end,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.arange(0, end, 1, dtype, layout, device, pinMemory);
  }

  /**
   * Steps from {@code start} up to, but not including, {@code end}. By default the result is int64
   * if all three are whole, and otherwise float32.
   */
  @Op("arange")
  @Overload("start_step")
  public static Tensor arange(
      Scalar start,
      Scalar end,
      @Default("1") Scalar step,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    Tensor result = FactoryShapes.arange(start, end, step, dtype, layout, device, pinMemory);
    DType type = result.dtype();
    long count = result.numel();
    Storage elements = result.storage();
    for (int i = 0; i < count; i++) {
      if (type.isFloatingPoint()) {
        elements.setDouble(i, start.doubleValue() + i * step.doubleValue());
      } else {
        elements.setLong(i, start.longValue() + i * step.longValue());
      }
    }
    return result;
  }

  /** Counts from {@code start} up to, but not including, {@code end}. */
  @Op("arange")
  @Overload("start")
  @Composite
  public static Tensor count(
      Scalar start,
      Scalar end,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.arange(start, end, 1, dtype, layout, device, pinMemory);
  }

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

  /** Returns the identity matrix, by default as float32. */
  @Op("eye")
  @Composite
  public static Tensor eye(
      long n,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    Tensor result = Ops.zeros(new long[] {n, n}, dtype, layout, device, pinMemory);
    result.diagonal().fill_(1);
    return result;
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
}
