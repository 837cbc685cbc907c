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
import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.Nullable;

/**
 * Windows for spectral analysis. A periodic one leaves off the last point of a symmetric one that
 * is longer by one.
 */
@ParamDoc(
    name = "windowLength",
    text = "the number of points, 0 or more; a window of one point is {@code [1]}")
@ParamDoc(
    name = "periodic",
    text =
        "true for a periodic window, as spectral analysis uses, which is a symmetric window"
            + " of one more point without its last one; false for a symmetric window")
@ParamDoc(name = "dtype", text = "the floating-point dtype of the result; null means float32")
public final class Windows {
  private Windows() {}

  /**
   * Returns a periodic Hann window, for use in spectral analysis. Point {@code i} is {@code 0.5 -
   * 0.5 * cos(2 * pi * i / windowLength)}.
   *
   * @return a new vector of shape {@code [windowLength]}
   */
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

  /**
   * Returns a periodic or symmetric Hann window. Point {@code i} is {@code 0.5 - 0.5 * cos(2 * pi *
   * i / n)}, where {@code n} is the length of a periodic window, or one less than the length of a
   * symmetric one.
   *
   * @return a new vector of shape {@code [windowLength]}
   */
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

  /**
   * Returns a periodic Hamming window, for use in spectral analysis. Point {@code i} is {@code 0.54
   * - 0.46 * cos(2 * pi * i / windowLength)}.
   *
   * @return a new vector of shape {@code [windowLength]}
   */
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

  /**
   * Returns a periodic or symmetric Hamming window. Point {@code i} is {@code 0.54 - 0.46 * cos(2 *
   * pi * i / n)}, where {@code n} is the length of a periodic window, or one less than the length
   * of a symmetric one.
   *
   * @return a new vector of shape {@code [windowLength]}
   */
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
   * Returns a periodic or symmetric Hamming window with given coefficients. Point {@code i} is
   * {@code alpha - beta * cos(2 * pi * i / n)}, where {@code n} is the length of a periodic window,
   * or one less than the length of a symmetric one.
   *
   * @param alpha the constant term, which is 0.54 in the usual Hamming window
   * @param beta the factor of the cosine, which is 0.46 in the usual Hamming window
   * @return a new vector of shape {@code [windowLength]}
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
