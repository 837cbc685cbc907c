package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Pooled;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.Tables;
import dev.opsmith.declaration.KeepsVarargs;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Pooling of signals and of volumes, as that of images: a signal is an image of one row, and a box
 * is a square and then a line.
 */
@ParamDoc(
    name = "self",
    text =
        "volumes of shape {@code [batch, channels, depth, height, width]}; the batch"
            + " dimension may be left out")
@ParamDoc(
    name = "kernelSize",
    text =
        "the size of a window, as one number each for the depth, the height and the width,"
            + " or one for all three")
@ParamDoc(
    name = "stride",
    text =
        "the distance between windows, as one number each for the depth, the height and the"
            + " width, or one for all three; an empty list means the size of a window")
@ParamDoc(
    name = "padding",
    text =
        "the padding on each side, as one number each for the depth, the height and the"
            + " width, or one for all three; it is at most half the size of a window")
@ParamDoc(
    name = "dilation",
    text =
        "the distance between the elements of a window, as one number each for the depth,"
            + " the height and the width, or one for all three")
@ParamDoc(name = "outputSize", text = "the depth, the height and the width of the result")
public final class Pooling1dAnd3d {
  private Pooling1dAnd3d() {}

  /**
   * Returns the largest element of each sliding window of a signal. A NaN counts as the largest
   * element, and the padding is never chosen.
   *
   * <p>Along each pooled dimension, the result has {@code floor((size + 2 * padding - dilation *
   * (kernelSize - 1) - 1) / stride) + 1} elements, unless {@code ceilMode} rounds up.
   *
   * @param self signals of shape {@code [batch, channels, length]}; the batch dimension may be left
   *     out
   * @param kernelSize the length of a window, as one number
   * @param stride the distance between windows, as one number; an empty list means the length of a
   *     window
   * @param padding the padding at each end, as one number; it is at most half the length of a
   *     window
   * @param dilation the distance between the elements of a window, as one number
   * @return a tensor of shape {@code [batch, channels, outLength]}, without the batch dimension if
   *     {@code self} has none
   */
  @Op("max_pool1d")
  @Composite
  @KeepsVarargs
  public static Tensor maxPool1d(
      Tensor self,
      @Length(1) long[] kernelSize,
      @Length(1) @Default("[]") long[] stride,
      @Length(1) @Default("0") long[] padding,
      @Length(1) @Default("1") long[] dilation,
      @Default("False") boolean ceilMode) {
    return row(self)
        .maxPool2d(
            across(kernelSize, 1),
            across(stride, 1),
            across(padding, 0),
            across(dilation, 1),
            ceilMode)
        .squeeze(-2);
  }

  /**
   * Returns the mean of each sliding window of a signal. The padding consists of zeros, and a mean
   * of integers is rounded toward zero.
   *
   * <p>Along each pooled dimension, the result has {@code floor((size + 2 * padding - kernelSize) /
   * stride) + 1} elements, unless {@code ceilMode} rounds up.
   *
   * @param self signals of shape {@code [batch, channels, length]}; the batch dimension may be left
   *     out
   * @param kernelSize the length of a window, as one number
   * @param stride the distance between windows, as one number; an empty list means the length of a
   *     window
   * @param padding the padding at each end, as one number; it is at most half the length of a
   *     window
   * @return a tensor of shape {@code [batch, channels, outLength]}, without the batch dimension if
   *     {@code self} has none
   */
  @Op("avg_pool1d")
  @Composite
  @KeepsVarargs
  public static Tensor avgPool1d(
      Tensor self,
      @Length(1) long[] kernelSize,
      @Length(1) @Default("[]") long[] stride,
      @Length(1) @Default("0") long[] padding,
      @Default("False") boolean ceilMode,
      @Default("True") boolean countIncludePad) {
    return row(self)
        .avgPool2d(
            across(kernelSize, 1), across(stride, 1), across(padding, 0), ceilMode, countIncludePad)
        .squeeze(-2);
  }

  /**
   * Resizes a signal to a given length by averaging windows that together cover it. Of {@code n}
   * windows along a dimension, window {@code i} runs from {@code floor(i * size / n)} up to, but
   * not including, {@code ceil((i + 1) * size / n)}.
   *
   * @param self floating-point signals of shape {@code [batch, channels, length]}; the batch
   *     dimension may be left out
   * @param outputSize the length of the result, as one number
   * @return a tensor of shape {@code [batch, channels, outLength]}, without the batch dimension if
   *     {@code self} has none
   */
  @Op("adaptive_avg_pool1d")
  @Composite
  public static Tensor adaptiveAvgPool1d(Tensor self, @Length(1) long[] outputSize) {
    return row(self).adaptiveAvgPool2d(across(outputSize, 1)).squeeze(-2);
  }

  /**
   * Resizes a signal to a given length by taking the largest element of each window, and also
   * returns the positions of those elements. The windows are those of {@code adaptive_avg_pool1d}.
   *
   * @param self signals of shape {@code [batch, channels, length]}; the batch dimension may be left
   *     out
   * @param outputSize the length of the result, as one number
   * @return the maxima as {@code output} and their int64 {@code indices} along the signal, both of
   *     shape {@code [batch, channels, outLength]}, without the batch dimension if {@code self} has
   *     none
   */
  @Op("adaptive_max_pool1d")
  @Composite
  public static Pooled adaptiveMaxPool1d(Tensor self, @Length(1) long[] outputSize) {
    Pooled pooled = row(self).adaptiveMaxPool2d(across(outputSize, 1));
    return new Pooled(pooled.output().squeeze(-2), pooled.indices().squeeze(-2));
  }

  /**
   * Returns the largest element of each sliding window of a volume, and its position. A NaN counts
   * as the largest element, and the padding is never chosen.
   *
   * <p>Along each pooled dimension, the result has {@code floor((size + 2 * padding - dilation *
   * (kernelSize - 1) - 1) / stride) + 1} elements, unless {@code ceilMode} rounds up.
   *
   * @return the maxima as {@code output} and their int64 {@code indices}, both of shape {@code
   *     [batch, channels, outDepth, outHeight, outWidth]}, without the batch dimension if {@code
   *     self} has none; an index counts through its own channel, as {@code (z * height + y) * width
   *     + x}
   */
  @Op("max_pool3d_with_indices")
  @Composite
  @KeepsVarargs
  public static Pooled maxPool3dWithIndices(
      Tensor self,
      @Length(3) long[] kernelSize,
      @Length(3) @Default("[]") long[] stride,
      @Length(3) @Default("0") long[] padding,
      @Length(3) @Default("1") long[] dilation,
      @Default("False") boolean ceilMode) {
    Pooled planes =
        planes(withChannels(self))
            .maxPool2dWithIndices(
                inPlane(kernelSize),
                inPlane(stride),
                inPlane(padding),
                inPlane(dilation),
                ceilMode);
    Tensor columns = columns(planes.output());
    Pooled deep =
        columns.maxPool2dWithIndices(
            inDepth(kernelSize, 1),
            inDepth(stride, 1),
            inDepth(padding, 0),
            inDepth(dilation, 1),
            ceilMode);
    return fromStages(self, planes, deep);
  }

  /**
   * Returns the largest element of each sliding window of a volume. A NaN counts as the largest
   * element, and the padding is never chosen.
   *
   * <p>Along each pooled dimension, the result has {@code floor((size + 2 * padding - dilation *
   * (kernelSize - 1) - 1) / stride) + 1} elements, unless {@code ceilMode} rounds up.
   *
   * @return a tensor of shape {@code [batch, channels, outDepth, outHeight, outWidth]}, without the
   *     batch dimension if {@code self} has none
   */
  @Op("max_pool3d")
  @Composite
  @KeepsVarargs
  public static Tensor maxPool3d(
      Tensor self,
      @Length(3) long[] kernelSize,
      @Length(3) @Default("[]") long[] stride,
      @Length(3) @Default("0") long[] padding,
      @Length(3) @Default("1") long[] dilation,
      @Default("False") boolean ceilMode) {
    return self.maxPool3dWithIndices(kernelSize, stride, padding, dilation, ceilMode).output();
  }

  /**
   * Returns the mean of each sliding window of a volume. The padding consists of zeros, and a mean
   * of integers is rounded toward zero.
   *
   * <p>Along each pooled dimension, the result has {@code floor((size + 2 * padding - kernelSize) /
   * stride) + 1} elements, unless {@code ceilMode} rounds up.
   *
   * @return a tensor of shape {@code [batch, channels, outDepth, outHeight, outWidth]}, without the
   *     batch dimension if {@code self} has none
   */
  @Op("avg_pool3d")
  @Composite
  @KeepsVarargs
  public static Tensor avgPool3d(
      Tensor self,
      @Length(3) long[] kernelSize,
      @Length(3) @Default("[]") long[] stride,
      @Length(3) @Default("0") long[] padding,
      @Default("False") boolean ceilMode,
      @Default("True") boolean countIncludePad,
      @Default("None") @Nullable Long divisorOverride) {
    check(
        self.dtype() != DType.BOOL && !self.dtype().isComplex(),
        "there is no such operation on %s",
        self.dtype());
    check(divisorOverride == null || divisorOverride != 0, "divisor_override is 0");
    // Both stages only add, so that the mean is rounded once.
    boolean isWhole = !self.dtype().isFloatingPoint();
    Tensor planes =
        planes(withChannels(isWhole ? self.to(DType.INT64) : Precision.widen(self)))
            .avgPool2d(inPlane(kernelSize), inPlane(stride), inPlane(padding), ceilMode, true, 1L);
    Tensor columns =
        columns(planes)
            .avgPool2d(
                inDepth(kernelSize, 1),
                inDepth(stride, 1),
                inDepth(padding, 0),
                ceilMode,
                true,
                1L);
    Tensor divisors =
        divisorOverride != null
            ? Tensor.number(divisorOverride)
            : boxSizes(self, kernelSize, stride, padding, ceilMode, countIncludePad);
    return volume(columns, self, planes).div(divisors, isWhole ? "trunc" : null).to(self.dtype());
  }

  /** Returns how many elements the mean of each window of a volume is taken over. */
  private static Tensor boxSizes(
      Tensor volume,
      long[] kernelSize,
      long[] stride,
      long[] padding,
      boolean ceilMode,
      boolean countIncludePad) {
    long[] kernels = Arguments.perDimension("kernel_size", kernelSize, 3, 1);
    long[] strides = stride.length == 0 ? kernels : Arguments.perDimension("stride", stride, 3, 1);
    long[] paddings = Arguments.perDimension("padding", padding, 3, 0);
    Tensor sizes = Tables.of(volume.device(), i -> 1);
    for (int axis = 0; axis < 3; axis++) {
      PoolingWindow window =
          new PoolingWindow(
              volume.size(axis - 3), kernels[axis], strides[axis], paddings[axis], 1, ceilMode);
      Tensor lengths =
          Tables.of(
              volume.device(),
              i -> countIncludePad ? window.paddedLength(i) : window.end(i) - window.start(i),
              Math.max(0, window.count()));
      sizes = sizes.unsqueeze(-1).mul(lengths);
    }
    return sizes.to(volume.device());
  }

  /**
   * Resizes a volume to a given size by averaging windows that together cover it. Of {@code n}
   * windows along a dimension, window {@code i} runs from {@code floor(i * size / n)} up to, but
   * not including, {@code ceil((i + 1) * size / n)}.
   *
   * @param self floating-point volumes of shape {@code [batch, channels, depth, height, width]};
   *     the batch dimension may be left out
   * @return a tensor of shape {@code [batch, channels, outDepth, outHeight, outWidth]}, without the
   *     batch dimension if {@code self} has none
   */
  @Op("adaptive_avg_pool3d")
  @Composite
  public static Tensor adaptiveAvgPool3d(Tensor self, @Length(3) long[] outputSize) {
    check(outputSize.length == 3, "output_size is %s, and must have three numbers", outputSize);
    Tensor planes = planes(Precision.widen(self)).adaptiveAvgPool2d(inPlane(outputSize));
    Tensor means =
        columns(planes).adaptiveAvgPool2d(outputSize[0], planes.size(-2) * planes.size(-1));
    return Precision.round(volume(means, self, planes), self.dtype());
  }

  /**
   * Resizes a volume to a given size by averaging windows that together cover it. It is the same as
   * {@code adaptive_avg_pool3d}, under the name that Core ATen uses.
   *
   * @param self floating-point volumes of shape {@code [batch, channels, depth, height, width]};
   *     the batch dimension may be left out
   * @return a tensor of shape {@code [batch, channels, outDepth, outHeight, outWidth]}, without the
   *     batch dimension if {@code self} has none
   */
  @Op("_adaptive_avg_pool3d")
  @Composite
  public static Tensor coreAdaptiveAvgPool3d(Tensor self, @Length(3) long[] outputSize) {
    return self.adaptiveAvgPool3d(outputSize);
  }

  /**
   * Returns the largest element of each sliding window of a signal, and its position. A NaN counts
   * as the largest element, and the padding is never chosen.
   *
   * <p>Along each pooled dimension, the result has {@code floor((size + 2 * padding - dilation *
   * (kernelSize - 1) - 1) / stride) + 1} elements, unless {@code ceilMode} rounds up.
   *
   * @param self signals of shape {@code [batch, channels, length]}; the batch dimension may be left
   *     out
   * @param kernelSize the length of a window, as one number
   * @param stride the distance between windows, as one number; an empty list means the length of a
   *     window
   * @param padding the padding at each end, as one number; it is at most half the length of a
   *     window
   * @param dilation the distance between the elements of a window, as one number
   * @return the maxima as {@code output} and their int64 {@code indices} along the signal, both of
   *     shape {@code [batch, channels, outLength]}, without the batch dimension if {@code self} has
   *     none
   */
  @Op("max_pool1d_with_indices")
  @Composite
  public static Pooled maxPool1dWithIndices(
      Tensor self,
      @Length(1) long[] kernelSize,
      @Length(1) @Default("[]") long[] stride,
      @Length(1) @Default("0") long[] padding,
      @Length(1) @Default("1") long[] dilation,
      @Default("False") boolean ceilMode) {
    Pooled pooled =
        row(self)
            .maxPool2dWithIndices(
                across(kernelSize, 1),
                across(stride, 1),
                across(padding, 0),
                across(dilation, 1),
                ceilMode);
    return new Pooled(pooled.output().squeeze(-2), pooled.indices().squeeze(-2));
  }

  /**
   * Resizes a volume to a given size by taking the largest element of each window, and also returns
   * the positions of those elements. The windows are those of {@code adaptive_avg_pool3d}.
   *
   * @return the maxima as {@code output} and their int64 {@code indices}, both of shape {@code
   *     [batch, channels, outDepth, outHeight, outWidth]}, without the batch dimension if {@code
   *     self} has none; an index counts through its own channel, as {@code (z * height + y) * width
   *     + x}
   */
  @Op("adaptive_max_pool3d")
  @Composite
  public static Pooled adaptiveMaxPool3d(Tensor self, @Length(3) long[] outputSize) {
    long[] counts = Arguments.perDimension("output_size", outputSize, 3, 1);
    Pooled planes = planes(withChannels(self)).adaptiveMaxPool2d(inPlane(counts));
    return fromStages(
        self, planes, columns(planes.output()).adaptiveMaxPool2d(counts[0], counts[1] * counts[2]));
  }

  private static Tensor row(Tensor signal) {
    if (signal.dim() != 2 && signal.dim() != 3) {
      throw Arguments.refuse("a signal has 2 dimensions and a batch 3, not %s", signal.dim());
    }
    return signal.unsqueeze(-2);
  }

  /** Each channel of each volume, as an image whose channels are its planes. */
  private static Tensor planes(Tensor volume) {
    if (volume.dim() != 4 && volume.dim() != 5) {
      throw Arguments.refuse("a volume has 4 dimensions and a batch 5, not %s", volume.dim());
    }
    return volume.flatten(0, -4);
  }

  private static Tensor withChannels(Tensor volume) {
    if (volume.dim() >= 4 && volume.size(-4) == 0) {
      throw Arguments.refuse("a volume of shape %s has no channels", volume.shape());
    }
    return volume;
  }

  /** The pooled planes of each volume, as the rows of an image with one channel. */
  private static Tensor columns(Tensor planes) {
    return planes.flatten(-2).unsqueeze(1);
  }

  private static Tensor volume(Tensor columns, Tensor input, Tensor planes) {
    return columns
        .squeeze(1)
        .unflatten(-1, new long[] {planes.size(-2), planes.size(-1)})
        .unflatten(0, Arrays.copyOf(input.shape(), input.dim() - 3));
  }

  private static long[] across(long[] values, long neutral) {
    return values.length == 0
        ? values
        : LongStream.concat(LongStream.of(neutral), LongStream.of(values)).toArray();
  }

  private static long[] inPlane(long[] values) {
    if (values.length == 2) {
      throw Arguments.refuse("%s must have one number or three", values);
    }
    return values.length <= 1 ? values : Arrays.copyOfRange(values, 1, values.length);
  }

  private static long[] inDepth(long[] values, long neutral) {
    return values.length == 0 ? values : new long[] {values[0], neutral};
  }

  /**
   * Joins the positions of the largest elements in each plane with those of the largest among the
   * planes.
   */
  private static Pooled fromStages(Tensor self, Pooled planes, Pooled deep) {
    Tensor depths = deep.indices().floorDivide(Tensor.number(deep.output().size(-1)));
    Tensor indices =
        columns(planes.indices()).gather(2, depths).add(depths, self.size(-2) * self.size(-1));
    return new Pooled(
        volume(deep.output(), self, planes.output()), volume(indices, self, planes.output()));
  }
}
