package dev.opsmith.extra.layers;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Shape;
import dev.opsmith.aten.layers.ChannelsLastPooling;
import dev.opsmith.aten.products.ChannelsLastConvolution;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Layers on images of shape {@code [batch, height, width, channels]}. In that order a pixel's
 * channels fill a vector, however small the image is.
 */
@ParamDoc(name = "images", text = "images of shape {@code [batch, height, width, channels]}")
public final class ChannelsLast {
  private ChannelsLast() {}

  /**
   * Applies a two-dimensional convolution to images whose channels are the last dimension. Apart
   * from the order of the dimensions, it is the same as {@code conv2d}.
   *
   * @param filters the weights, of shape {@code [kernelHeight, kernelWidth, channels / groups,
   *     outputs]}
   * @param bias the number that is added to each output channel, of shape {@code [outputs]}; null
   *     means 0
   * @return a contiguous tensor of shape {@code [batch, outHeight, outWidth, outputs]}
   */
  @Op("_convolution_nhwc")
  @Composite
  public static Tensor convolution(
      @Shape("_ _ _ _") Tensor images,
      @Shape("_ _ _ _") Tensor filters,
      @Nullable Tensor bias,
      @Length(2) @Default("1") long[] stride,
      @Length(2) @Default("0") long[] padding,
      @Length(2) @Default("1") long[] dilation,
      @Default("1") long groups) {
    return Ops.conv2d(
            images.permute(0, 3, 1, 2),
            filters.permute(3, 2, 0, 1),
            bias,
            stride,
            padding,
            dilation,
            groups)
        .permute(0, 2, 3, 1)
        .contiguous();
  }

  @Kernel(value = "opsmith::_convolution_nhwc", backend = Cpu.class)
  static Tensor convolutionOnCpu(
      Tensor images,
      Tensor filters,
      @Nullable Tensor bias,
      long[] stride,
      long[] padding,
      long[] dilation,
      long groups) {
    return suits(images)
            && suits(filters)
            && (bias == null || bias.isContiguous())
            && areSmall(stride, padding, dilation)
        ? ChannelsLastConvolution.run(
            "opsmith::_convolution_nhwc", images, filters, bias, stride, padding, dilation, groups)
        : convolution(images, filters, bias, stride, padding, dilation, groups);
  }

  /**
   * Returns the largest element of each sliding window of images whose channels are the last
   * dimension. Apart from the order of the dimensions, it is the same as {@code max_pool2d} without
   * dilation.
   *
   * @param stride the distance between windows, as one number for the height and one for the width,
   *     or one for both; an empty list means the size of a window
   * @param padding the padding on each side, as one number for the height and one for the width, or
   *     one for both; it is at most half the size of a window, and is never chosen as a maximum
   * @return a contiguous tensor of shape {@code [batch, outHeight, outWidth, channels]}
   */
  @Op("_max_pool_nhwc")
  @Composite
  public static Tensor maxPool(
      @Shape("_ _ _ _") Tensor images,
      @Length(2) long[] kernelSize,
      @Length(2) @Default("[]") long[] stride,
      @Length(2) @Default("0") long[] padding,
      @Default("False") boolean ceilMode) {
    return images
        .permute(0, 3, 1, 2)
        .maxPool2d(kernelSize, stride, padding, new long[] {1}, ceilMode)
        .permute(0, 2, 3, 1)
        .contiguous();
  }

  @Kernel(value = "opsmith::_max_pool_nhwc", backend = Cpu.class)
  static Tensor maxPoolOnCpu(
      Tensor images, long[] kernelSize, long[] stride, long[] padding, boolean ceilMode) {
    return suits(images)
        ? ChannelsLastPooling.largest(images, kernelSize, stride, padding, ceilMode)
        : maxPool(images, kernelSize, stride, padding, ceilMode);
  }

  private static boolean suits(Tensor tensor) {
    return tensor.dtype() == DType.FLOAT32 && tensor.numel() > 0 && tensor.isContiguous();
  }

  /** The kernels compute positions in an int. */
  private static boolean areSmall(long[]... lists) {
    return Stream.of(lists).flatMapToLong(LongStream::of).allMatch(size -> size < 1 << 10);
  }
}
