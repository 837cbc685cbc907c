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
import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.Nullable;

/** Evenly spaced numbers. */
@ParamDoc(name = "start", text = "the first number")
@ParamDoc(name = "end", text = "the bound at which the numbers stop, which is not included")
@ParamDoc(
    name = "dtype",
    text =
        "the integer or floating-point dtype of the result; null means int64 if every given"
            + " number is an integer, and float32 if any is a floating-point number")
public final class RangeFactories {
  private RangeFactories() {}

  /**
   * Returns the numbers 0, 1, 2 and so on, up to but not including {@code end}.
   *
   * @param end the bound at which the numbers stop, which is not included and must not be negative
   * @return a new vector of {@code ceil(end)} elements; for int64, {@code end} loses its fraction
   *     first
   */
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
   * Returns the numbers from {@code start} up to, but not including, {@code end}, in steps of a
   * given size. For example, the steps of 3 from 1 to 10 are {@code [1, 4, 7]}.
   *
   * @param step the difference between neighbouring numbers, which must not be 0; it must be
   *     negative if {@code end} is below {@code start}, and positive if it is above
   * @return a new vector of {@code ceil((end - start) / step)} elements; for int64, the three
   *     numbers lose their fractions first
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

  /**
   * Returns the numbers from {@code start} up to, but not including, {@code end}, in steps of 1.
   *
   * @param end the bound at which the numbers stop, which is not included and must not be below
   *     {@code start}
   * @return a new vector of {@code ceil(end - start)} elements; for int64, both numbers lose their
   *     fractions first
   */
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
   * Creates an identity matrix, which has ones on its main diagonal and zeros elsewhere.
   *
   * @param n the number of rows and of columns
   * @param dtype the dtype of the result; null means float32
   * @return a new matrix of shape {@code [n, n]}
   */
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

  /**
   * Creates a rectangular matrix that has ones on its main diagonal and zeros elsewhere.
   *
   * @param n the number of rows
   * @param m the number of columns
   * @param dtype the dtype of the result; null means float32
   * @return a new matrix of shape {@code [n, m]}
   */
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
