package dev.opsmith.extra.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.ReplacedBy;
import dev.opsmith.annotation.Shape;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.extra.OpsmithOps;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a program's images in the order of {@link ChannelsLast}. Each replacement returns a view
 * with PyTorch's order of dimensions, so the next convolution finds its input laid out as it needs
 * it.
 */
@ParamDoc(name = "self", text = "float32 images of shape {@code [batch, channels, height, width]}")
@ParamDoc(
    name = "input",
    text =
        "float32 signals of shape {@code [batch, channels, length]}, or images of shape"
            + " {@code [batch, channels, height, width]}")
@ParamDoc(
    name = "weight",
    text =
        "the filters, of shape {@code [outputs, channels / groups, kernelLength]} or"
            + " {@code [outputs, channels / groups, kernelHeight, kernelWidth]}")
@ParamDoc(
    name = "bias",
    text =
        "the number that the convolution adds to each output channel, of shape"
            + " {@code [outputs]}; null means 0")
public final class ImagePatterns {
  /** With fewer outputs in a group, most lanes of a vector would be idle. */
  private static final int FEWEST_OUTPUTS = 8;

  private ImagePatterns() {}

  /**
   * Convolves signals or images, and stores the result channels-last, so that the channels of each
   * position are adjacent. Each group must have at least 8 outputs. A depthwise convolution needs
   * only 8 in all.
   *
   * @return a tensor of shape {@code [batch, outputs, outLength]} or {@code [batch, outputs,
   *     outHeight, outWidth]}, stored channels-last
   */
  @Op("_channels_last_convolution")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor convolution(
      @Shape("float32[... _ _ _]") Tensor input,
      Tensor weight,
      @Shape("_") @Nullable Tensor bias,
      @Length(1) @Default("1") long[] stride,
      @Length(1) @Default("0") long[] padding,
      @Length(1) @Default("1") long[] dilation,
      @Default("1") long groups) {
    check(
        input.dim() <= 4 && input.dim() == weight.dim(),
        "%s and %s must both have 3 or 4 dimensions",
        input,
        weight);
    boolean isDepthwise = groups == input.size(1) && groups == weight.size(0);
    check(
        groups > 0 && weight.size(0) / (isDepthwise ? 1 : groups) >= FEWEST_OUTPUTS,
        "%s has too few outputs for %s groups",
        weight,
        groups);
    if (input.dim() == 3) {
      return OpsmithOps.Internal.channelsLastConvolution(
              input.unsqueeze(2),
              weight.unsqueeze(2),
              bias,
              inOneLine(stride, 1),
              inOneLine(padding, 0),
              inOneLine(dilation, 1),
              groups)
          .squeeze(2);
    }
    return OpsmithOps.Internal.convolutionNhwc(
            input.permute(0, 2, 3, 1).contiguous(),
            weight.permute(2, 3, 1, 0).contiguous(),
            bias,
            stride,
            padding,
            dilation,
            groups)
        .permute(0, 3, 1, 2);
  }

  @ReplacedBy("opsmith::_channels_last_convolution")
  static Tensor plainConvolution(
      Tensor input,
      Tensor weight,
      @Nullable Tensor bias,
      long[] stride,
      long[] padding,
      long[] dilation,
      long groups) {
    return Ops.convolution(
        input, weight, bias, stride, padding, dilation, false, new long[1], groups);
  }

  /**
   * Applies a convolution and then a batch normalization with fixed statistics, in one step. It
   * folds the normalization into the filters and the bias, and calls {@code
   * _channels_last_convolution}.
   *
   * @param scale the weight of the batch normalization, of shape {@code [outputs]}
   * @param shift the bias of the batch normalization, of shape {@code [outputs]}
   * @param mean the running mean of the batch normalization, of shape {@code [outputs]}
   * @param variance the running variance of the batch normalization, of shape {@code [outputs]}
   * @return a tensor of shape {@code [batch, outputs, outLength]} or {@code [batch, outputs,
   *     outHeight, outWidth]}, stored channels-last
   */
  @Op("_normalized_convolution")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor normalizedConvolution(
      @Shape("float32[... _ _ _]") Tensor input,
      Tensor weight,
      @Shape("c") @Nullable Tensor bias,
      @Shape("float32[c]") Tensor scale,
      @Shape("float32[c]") Tensor shift,
      @Shape("float32[c]") Tensor mean,
      @Shape("float32[c]") Tensor variance,
      double eps,
      @Length(1) @Default("1") long[] stride,
      @Length(1) @Default("0") long[] padding,
      @Length(1) @Default("1") long[] dilation,
      @Default("1") long groups) {
    check(weight.dim() > 0 && weight.size(0) == scale.size(0), "%s does not fit %s", scale, weight);
    Tensor factors = variance.add(eps).rsqrt().mul(scale);
    Tensor shifted = (bias == null ? mean.neg() : bias.sub(mean)).mul(factors).add(shift);
    Tensor scaled =
        weight.mul(
            factors.view(
                LongStream.range(0, weight.dim())
                    .map(dim -> dim == 0 ? factors.size(0) : 1)
                    .toArray()));
    return OpsmithOps.Internal.channelsLastConvolution(
        input, scaled, shifted, stride, padding, dilation, groups);
  }

  @ReplacedBy("opsmith::_normalized_convolution")
  static Tensor convolutionAndBatchNorm(
      Tensor input,
      Tensor weight,
      @Nullable Tensor bias,
      Tensor scale,
      Tensor shift,
      Tensor mean,
      Tensor variance,
      double eps,
      long[] stride,
      long[] padding,
      long[] dilation,
      long groups) {
    return Ops.batchNorm(
        plainConvolution(input, weight, bias, stride, padding, dilation, groups),
        scale,
        shift,
        mean,
        variance,
        false,
        0,
        eps,
        false);
  }

  /**
   * Returns the largest element of each sliding window of an image, and keeps a channels-last order
   * in storage. The values are those of {@code max_pool2d} without dilation.
   *
   * @param stride the distance between windows, as one number for the height and one for the width,
   *     or one for both; an empty list means the size of a window
   * @param padding the padding on each side, as one number for the height and one for the width, or
   *     one for both; it is at most half the size of a window, and is never chosen as a maximum
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}, which is stored
   *     channels-last if {@code self} is
   */
  @Op("_max_pool_in_any_layout")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor maxPool(
      @Shape("float32[_ _ _ _]") Tensor self,
      @Length(2) long[] kernelSize,
      @Length(2) @Default("[]") long[] stride,
      @Length(2) @Default("0") long[] padding,
      @Default("False") boolean ceilMode) {
    Tensor images = self.permute(0, 2, 3, 1);
    return images.isContiguous() && !self.isContiguous()
        ? OpsmithOps.Internal.maxPoolNhwc(images, kernelSize, stride, padding, ceilMode)
            .permute(0, 3, 1, 2)
        : plainMaxPool(self, kernelSize, stride, padding, ceilMode);
  }

  @ReplacedBy("opsmith::_max_pool_in_any_layout")
  static Tensor plainMaxPool(
      Tensor self, long[] kernelSize, long[] stride, long[] padding, boolean ceilMode) {
    return self.maxPool2d(kernelSize, stride, padding, new long[] {1}, ceilMode);
  }

  /**
   * Returns the mean of each channel of each image, which is global average pooling. For images
   * that are stored channels-last, it computes this as a matrix product with a row of equal
   * weights.
   *
   * @return a tensor of shape {@code [batch, channels, 1, 1]}
   */
  @Op("_mean_of_images")
  @Composite
  @Tags(Tag.TRACEABLE)
  public static Tensor meanOfImages(@Shape("float32[_ _ _ _]") Tensor self) {
    Tensor images = self.permute(0, 2, 3, 1);
    if (!images.isContiguous() || self.isContiguous()) {
      return meanOfPixels(self);
    }
    long pixels = self.size(2) * self.size(3);
    return Ops.full(
            new long[] {self.size(0), 1, pixels},
            1.0 / (double) pixels,
            self.dtype(),
            null,
            self.device())
        .bmm(images.flatten(1, 2))
        .view(self.size(0), -1, 1, 1);
  }

  @ReplacedBy("opsmith::_mean_of_images")
  static Tensor poolingToOnePixel(Tensor self) {
    return self.adaptiveAvgPool2d(1, 1);
  }

  @ReplacedBy("opsmith::_mean_of_images")
  static Tensor meanOfPixels(Tensor self) {
    return self.mean(new long[] {-1, -2}, true);
  }

  /** Returns a signal's setting for an image that has one line. */
  private static long[] inOneLine(long[] setting, long neutral) {
    check(setting.length == 1, "%s must have one number", setting);
    return new long[] {neutral, setting[0]};
  }
}
