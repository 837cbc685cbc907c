package dev.opsmith.aten.factories;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import org.jspecify.annotations.Nullable;

/**
 * Windows for spectral analysis. A periodic one leaves off the last point of a symmetric one that
 * is longer by one.
 */
public final class Windows {
  private Windows() {}

  /** Returns a periodic Hann window, by default as float32. */
  @Op("hann_window")
  @Composite
  public static Tensor hannWindow(
      long windowLength,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.hannWindow(windowLength, true, dtype, layout, device, pinMemory);
  }

  /** Returns a Hann window, by default as float32. */
  @Op("hann_window")
  @Overload("periodic")
  @Composite
  public static Tensor hannWindow(
      long windowLength,
      boolean periodic,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.hammingWindow(windowLength, periodic, 0.5, 0.5, dtype, layout, device, pinMemory);
  }

  /** Returns a periodic Hamming window, by default as float32. */
  @Op("hamming_window")
  @Composite
  public static Tensor hammingWindow(
      long windowLength,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.hammingWindow(windowLength, true, dtype, layout, device, pinMemory);
  }

  /** Returns a Hamming window, by default as float32. */
  @Op("hamming_window")
  @Overload("periodic")
  @Composite
  public static Tensor hammingWindow(
      long windowLength,
      boolean periodic,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    return Ops.hammingWindow(windowLength, periodic, 0.54, 0.46, dtype, layout, device, pinMemory);
  }

  /**
   * Returns {@code alpha - beta * cos(x)} for {@code x} from 0 to two pi, by default as float32.
   */
  @Op("hamming_window")
  @Overload("periodic_alpha_beta")
  @Composite
  public static Tensor hammingWindow(
      long windowLength,
      boolean periodic,
      double alpha,
      double beta,
      @KeywordOnly @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    DType type = dtype == null ? DType.FLOAT32 : dtype;
    check(
        windowLength >= 0 && type.isFloatingPoint(),
        "there is no window of length %s in %s",
        windowLength,
        type);
    Tensor angles =
        Ops.arange(windowLength, type.computeType(), layout, device, pinMemory)
            .mul(2 * Math.PI / (double) Math.max(1, periodic ? windowLength : windowLength - 1));
    return (windowLength == 1 ? angles.fill_(1) : angles.cos().mul(-beta).add(alpha)).to(type);
  }
}
