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
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.Stream;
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
    boolean isWhole = Stream.of(start, end, step).noneMatch(each -> each.dtype().isFloatingPoint());
    DType type = dtype != null ? dtype : isWhole ? DType.INT64 : DType.FLOAT32;
    check(type.isInteger() || type.isFloatingPoint(), "there is no range of %s", type);
    long count =
        isWhole
            ? count(start.longValue(), end.longValue(), step.longValue())
            : count(start.doubleValue(), end.doubleValue(), step.doubleValue());
    if (!isWhole && type == DType.INT64 && count >= 0) {
      // As in PyTorch, the three lose their fractions before the steps are counted.
      count = count(start.longValue(), end.longValue(), step.longValue());
    }
    check(count >= 0, "steps of %s do not lead from %s to %s", step, start, end);
    Arguments.fits(start, type);
    Arguments.fits(
        Scalar.of(start.doubleValue() + Math.max(0, count - 1) * step.doubleValue()),
        type == DType.INT64 && isWhole ? DType.FLOAT64 : type);
    Tensor result = Outputs.allocate(type, count);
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
      Tensor numbers = wholeSteps(start.longValue(), end.longValue(), steps);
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
  private static Tensor wholeSteps(long start, long end, long steps) {
    double step = ((double) end - (double) start) / (double) (steps - 1);
    Tensor result = Outputs.allocate(DType.INT64, steps);
    Arrays.setAll(
        result.storage().longs(),
        i -> {
          boolean isEarly = i < Math.max(1, steps / 2);
          long anchor = isEarly ? start : end;
          long count = isEarly ? i : i - (steps - 1);
          return count == 0 ? anchor : (long) ((double) anchor + step * (double) count);
        });
    return result;
  }

  /** Negative if the steps never arrive. */
  private static long count(long start, long end, long step) {
    BigDecimal distance = BigDecimal.valueOf(end).subtract(BigDecimal.valueOf(start));
    if (step == 0 || distance.signum() == -Long.signum(step)) {
      return -1;
    }
    return (long) distance.divide(BigDecimal.valueOf(step), 0, RoundingMode.CEILING).doubleValue();
  }

  private static long count(double start, double end, double step) {
    double steps = (end - start) / step;
    return steps >= 0 && Double.isFinite(steps) ? (long) Math.ceil(steps) : -1;
  }
}
