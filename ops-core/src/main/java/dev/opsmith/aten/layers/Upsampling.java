package dev.opsmith.aten.layers;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import org.jspecify.annotations.Nullable;

/**
 * Batches of signals, images or volumes at another size, which is given outright or as factors.
 * With {@code alignCorners}, the centres of the corner elements stay in place, and otherwise the
 * edges do.
 */
@ParamDoc(
    name = "input",
    text = "floating-point or uint8 images of shape {@code [batch, channels, height, width]}")
@ParamDoc(
    name = "outputSize",
    text = "the height and the width of the result, or null if {@code scaleFactors} is given")
@ParamDoc(
    name = "scaleFactors",
    text =
        "the factor for each dimension after the channels, or null if {@code outputSize} is"
            + " given; each new size is rounded down")
@ParamDoc(
    name = "alignCorners",
    text =
        "whether the centres of the corner elements of the input and the result coincide;"
            + " if false, their outer edges do")
public final class Upsampling {

  private Upsampling() {}

  /**
   * Resizes a batch of signals by nearest-neighbour sampling. Along each resized dimension,
   * position {@code i} of the result copies position {@code floor(i / scale)} of the input, where
   * the scale is the factor by which that dimension grows.
   *
   * @param input floating-point or uint8 signals of shape {@code [batch, channels, length]}
   * @param outputSize the length of the result, as one number, or null if {@code scaleFactors} is
   *     given
   * @return a tensor of shape {@code [batch, channels, outLength]}
   */
  @Op("upsample_nearest1d")
  @Overload("vec")
  @Composite
  public static Tensor nearest1d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 1, outputSize, scaleFactors, Filter.FLOOR, false).apply(input);
  }

  /**
   * Resizes a batch of images by nearest-neighbour sampling. Along each resized dimension, position
   * {@code i} of the result copies position {@code floor(i / scale)} of the input, where the scale
   * is the factor by which that dimension grows.
   *
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}
   */
  @Op("upsample_nearest2d")
  @Overload("vec")
  @Composite
  public static Tensor nearest2d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 2, outputSize, scaleFactors, Filter.FLOOR, false).apply(input);
  }

  /**
   * Resizes a batch of volumes by nearest-neighbour sampling. Along each resized dimension,
   * position {@code i} of the result copies position {@code floor(i / scale)} of the input, where
   * the scale is the factor by which that dimension grows.
   *
   * @param input floating-point or uint8 volumes of shape {@code [batch, channels, depth, height,
   *     width]}
   * @param outputSize the depth, the height and the width of the result, or null if {@code
   *     scaleFactors} is given
   * @return a tensor of shape {@code [batch, channels, outDepth, outHeight, outWidth]}
   */
  @Op("upsample_nearest3d")
  @Overload("vec")
  @Composite
  public static Tensor nearest3d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 3, outputSize, scaleFactors, Filter.FLOOR, false).apply(input);
  }

  /**
   * Resizes a batch of images by copying the element whose centre is nearest. Along each resized
   * dimension, position {@code i} of the result copies position {@code floor((i + 0.5) / scale)} of
   * the input, where the scale is the factor by which that dimension grows.
   *
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}
   */
  @Op("_upsample_nearest_exact2d")
  @Overload("vec")
  @Composite
  public static Tensor nearestExact2d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 2, outputSize, scaleFactors, Filter.NEAREST, false).apply(input);
  }

  /**
   * Resizes a batch of signals by linear interpolation between the two nearest elements.
   *
   * @param input floating-point signals of shape {@code [batch, channels, length]}
   * @param outputSize the length of the result, as one number, or null if {@code scaleFactors} is
   *     given
   * @return a tensor of shape {@code [batch, channels, outLength]}
   */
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

  /**
   * Resizes a batch of images by bilinear interpolation between the four nearest elements.
   *
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}
   */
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

  /**
   * Resizes a batch of volumes by trilinear interpolation between the eight nearest elements.
   *
   * @param input floating-point volumes of shape {@code [batch, channels, depth, height, width]}
   * @param outputSize the depth, the height and the width of the result, or null if {@code
   *     scaleFactors} is given
   * @return a tensor of shape {@code [batch, channels, outDepth, outHeight, outWidth]}
   */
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

  /**
   * Resizes a batch of images by bicubic interpolation over the nearest 4 by 4 elements. It uses
   * cubic convolution (Keys, 1981) with the coefficient -0.75, so a floating-point result can lie
   * outside the range of the input.
   *
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}
   */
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

  /**
   * Resizes a batch of signals by copying the element whose centre is nearest. Along each resized
   * dimension, position {@code i} of the result copies position {@code floor((i + 0.5) / scale)} of
   * the input, where the scale is the factor by which that dimension grows.
   *
   * @param input floating-point or uint8 signals of shape {@code [batch, channels, length]}
   * @param outputSize the length of the result, as one number, or null if {@code scaleFactors} is
   *     given
   * @return a tensor of shape {@code [batch, channels, outLength]}
   */
  @Op("_upsample_nearest_exact1d")
  @Overload("vec")
  @Composite
  public static Tensor nearestExact1d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 1, outputSize, scaleFactors, Filter.NEAREST, false).apply(input);
  }

  /**
   * Resizes a batch of volumes by copying the element whose centre is nearest. Along each resized
   * dimension, position {@code i} of the result copies position {@code floor((i + 0.5) / scale)} of
   * the input, where the scale is the factor by which that dimension grows.
   *
   * @param input floating-point or uint8 volumes of shape {@code [batch, channels, depth, height,
   *     width]}
   * @param outputSize the depth, the height and the width of the result, or null if {@code
   *     scaleFactors} is given
   * @return a tensor of shape {@code [batch, channels, outDepth, outHeight, outWidth]}
   */
  @Op("_upsample_nearest_exact3d")
  @Overload("vec")
  @Composite
  public static Tensor nearestExact3d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return Resampling.of(input, 3, outputSize, scaleFactors, Filter.NEAREST, false).apply(input);
  }

  /**
   * Resizes a batch of images by bilinear interpolation with antialiasing. When an image shrinks,
   * the filter is widened by the same factor, so that fine detail is averaged instead of skipped.
   *
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}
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
   * Resizes a batch of images to a given size by bilinear interpolation with antialiasing. When an
   * image shrinks, the filter is widened by the same factor, so that fine detail is averaged
   * instead of skipped.
   *
   * @param self floating-point or uint8 images of shape {@code [batch, channels, height, width]}
   * @param outputSize the height and the width of the result
   * @param scalesH the factor from which the new height was computed, which then determines where
   *     the input is sampled; null means the ratio of the heights
   * @param scalesW the factor from which the new width was computed, which then determines where
   *     the input is sampled; null means the ratio of the widths
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}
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
   * Resizes a batch of images by bicubic interpolation with antialiasing. When an image shrinks,
   * the filter is widened by the same factor, so that fine detail is averaged instead of skipped.
   * The cubic filter has the coefficient -0.5.
   *
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}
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
   * Resizes a batch of images to a given size by bicubic interpolation with antialiasing. When an
   * image shrinks, the filter is widened by the same factor, so that fine detail is averaged
   * instead of skipped. The cubic filter has the coefficient -0.5.
   *
   * @param self floating-point or uint8 images of shape {@code [batch, channels, height, width]}
   * @param outputSize the height and the width of the result
   * @param scalesH the factor from which the new height was computed, which then determines where
   *     the input is sampled; null means the ratio of the heights
   * @param scalesW the factor from which the new width was computed, which then determines where
   *     the input is sampled; null means the ratio of the widths
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}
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
