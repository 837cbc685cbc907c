package dev.opsmith.aten.factories;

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

  /** Returns the identity matrix, by default as float32. */
  @Op("eye")
  @Composite
  public static Tensor eye(
      long n,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.eye(n, n, dtype, layout, device, pinMemory);
  }

  /** Returns a matrix with ones on its main diagonal, by default as float32. */
  @Op("eye")
  @Overload("m")
  @Composite
  public static Tensor eye(
      long n,
      long m,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    Tensor result = Ops.zeros(new long[] {n, m}, dtype, layout, device, pinMemory);
    result.diagonal().fill_(1);
    return result;
  }
}
