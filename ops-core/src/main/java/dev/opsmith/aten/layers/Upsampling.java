package dev.opsmith.aten.layers;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import org.jspecify.annotations.Nullable;

/**
 * Batches of signals, images or volumes at another size, which is given outright or as factors.
 * With {@code alignCorners}, the centres of the corner elements stay in place, and otherwise the
 * edges do.
 */
public final class Upsampling {

  private Upsampling() {}

  /** Resizes a signal by taking the element before each position. */
  @Op("upsample_nearest1d")
  @Overload("vec")
  @Composite
  public static Tensor nearest1d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 1, outputSize, scaleFactors, Filter.FLOOR, false).apply(input);
  }

  /** Resizes an image by taking the element before each position. */
  @Op("upsample_nearest2d")
  @Overload("vec")
  @Composite
  public static Tensor nearest2d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 2, outputSize, scaleFactors, Filter.FLOOR, false).apply(input);
  }

  /** Resizes a volume by taking the element before each position. */
  @Op("upsample_nearest3d")
  @Overload("vec")
  @Composite
  public static Tensor nearest3d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 3, outputSize, scaleFactors, Filter.FLOOR, false).apply(input);
  }

  /** Resizes an image by taking the nearest element. */
  @Op("_upsample_nearest_exact2d")
  @Overload("vec")
  @Composite
  public static Tensor nearestExact2d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 2, outputSize, scaleFactors, Filter.NEAREST, false).apply(input);
  }

  /** Resizes a signal by linear interpolation. */
  @Op("upsample_linear1d")
  @Overload("vec")
  @Composite
  public static Tensor linear1d(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return Resampling.of(input, 1, outputSize, scaleFactors, Filter.LINEAR, alignCorners)
        .apply(input);
  }

  /** Resizes an image by linear interpolation. */
  @Op("upsample_bilinear2d")
  @Overload("vec")
  @Composite
  public static Tensor bilinear2d(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return Resampling.of(input, 2, outputSize, scaleFactors, Filter.LINEAR, alignCorners)
        .apply(input);
  }

  /** Resizes a volume by linear interpolation. */
  @Op("upsample_trilinear3d")
  @Overload("vec")
  @Composite
  public static Tensor trilinear3d(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return Resampling.of(input, 3, outputSize, scaleFactors, Filter.LINEAR, alignCorners)
        .apply(input);
  }

  /** Resizes an image by cubic convolution (Keys, 1981). */
  @Op("upsample_bicubic2d")
  @Overload("vec")
  @Composite
  public static Tensor bicubic2d(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return Resampling.of(input, 2, outputSize, scaleFactors, Filter.CUBIC, alignCorners)
        .apply(input);
  }

  /** Resizes a batch of signals to the element whose centre is nearest. */
  @Op("_upsample_nearest_exact1d")
  @Overload("vec")
  @Composite
  public static Tensor nearestExact1d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 1, outputSize, scaleFactors, Filter.NEAREST, false).apply(input);
  }

  /** Resizes a batch of volumes to the element whose centre is nearest. */
  @Op("_upsample_nearest_exact3d")
  @Overload("vec")
  @Composite
  public static Tensor nearestExact3d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 3, outputSize, scaleFactors, Filter.NEAREST, false).apply(input);
  }

  /**
   * Resizes a batch of images linearly. When it shrinks them, it widens the filter to avoid
   * aliasing.
   */
  @Op("_upsample_bilinear2d_aa")
  @Overload("vec")
  @Composite
  public static Tensor smoothBilinear(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return Resampling.of(input, 2, outputSize, scaleFactors, Filter.SMOOTH_LINEAR, alignCorners)
        .apply(input);
  }

  /**
   * Does {@code _upsample_bilinear2d_aa.vec} to a size, with the scales that led to it if they are
   * known.
   */
  @Op("_upsample_bilinear2d_aa")
  @Composite
  public static Tensor smoothBilinear(
      Tensor self,
      @Length(2) long[] outputSize,
      boolean alignCorners,
      @Default("None") @Nullable Double scalesH,
      @Default("None") @Nullable Double scalesW) {
    return Resampling.to(self, outputSize, scalesH, scalesW, Filter.SMOOTH_LINEAR, alignCorners)
        .apply(self);
  }

  /**
   * Resizes a batch of images by cubic curves. When it shrinks them, it widens the filter to avoid
   * aliasing.
   */
  @Op("_upsample_bicubic2d_aa")
  @Overload("vec")
  @Composite
  public static Tensor smoothBicubic(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return Resampling.of(input, 2, outputSize, scaleFactors, Filter.SMOOTH_CUBIC, alignCorners)
        .apply(input);
  }

  /**
   * Does {@code _upsample_bicubic2d_aa.vec} to a size, with the scales that led to it if they are
   * known.
   */
  @Op("_upsample_bicubic2d_aa")
  @Composite
  public static Tensor smoothBicubic(
      Tensor self,
      @Length(2) long[] outputSize,
      boolean alignCorners,
      @Default("None") @Nullable Double scalesH,
      @Default("None") @Nullable Double scalesW) {
    return Resampling.to(self, outputSize, scalesH, scalesW, Filter.SMOOTH_CUBIC, alignCorners)
        .apply(self);
  }
}
