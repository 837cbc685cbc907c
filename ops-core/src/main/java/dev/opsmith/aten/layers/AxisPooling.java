package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.require;
import static dev.opsmith.kernel.Arguments.within;

import dev.opsmith.Pooled;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Pooling of signals and of volumes, as that of images: a signal is an image of one row, and a box
 * is a square and then a line.
 */
public final class AxisPooling {
  private AxisPooling() {}

  /** Returns the largest element of each window of a signal. */
  @Op("max_pool1d")
  @Composite
  public static Tensor maxPool1d(
      Tensor self,
      @Length(1) long[] kernelSize,
      @Length(1) @Default("[]") long[] stride,
      @Length(1) @Default("0") long[] padding,
      @Length(1) @Default("1") long[] dilation,
      @Default("False") boolean ceilMode) {
    return within(
        "aten::max_pool1d",
        () ->
            row(self)
                .maxPool2d(
                    across(kernelSize, 1),
                    across(stride, 1),
                    across(padding, 0),
                    across(dilation, 1),
                    ceilMode)
                .squeeze(-2));
  }

  /** Returns the mean of each window of a signal. */
  @Op("avg_pool1d")
  @Composite
  public static Tensor avgPool1d(
      Tensor self,
      @Length(1) long[] kernelSize,
      @Length(1) @Default("[]") long[] stride,
      @Length(1) @Default("0") long[] padding,
      @Default("False") boolean ceilMode,
      @Default("True") boolean countIncludePad) {
    return within(
        "aten::avg_pool1d",
        () ->
            row(self)
                .avgPool2d(
                    across(kernelSize, 1),
                    across(stride, 1),
                    across(padding, 0),
                    ceilMode,
                    countIncludePad)
                .squeeze(-2));
  }

  /** Returns the means of this many windows that cover a signal. */
  @Op("adaptive_avg_pool1d")
  @Composite
  public static Tensor adaptiveAvgPool1d(Tensor self, @Length(1) long[] outputSize) {
    return within(
        "aten::adaptive_avg_pool1d",
        () -> row(self).adaptiveAvgPool2d(across(outputSize, 1)).squeeze(-2));
  }

  /** Returns the largest of each of this many windows that cover a signal, and where it was. */
  @Op("adaptive_max_pool1d")
  @Composite
  public static Pooled adaptiveMaxPool1d(Tensor self, @Length(1) long[] outputSize) {
    String op = "aten::adaptive_max_pool1d";
    Pooled pooled = within(op, () -> row(self).adaptiveMaxPool2d(across(outputSize, 1)));
    return new Pooled(pooled.output().squeeze(-2), pooled.indices().squeeze(-2));
  }

  /** Returns the largest element of each window of a volume, and where it was. */
  @Op("max_pool3d_with_indices")
  @Composite
  public static Pooled maxPool3dWithIndices(
      Tensor self,
      @Length(3) long[] kernelSize,
      @Length(3) @Default("[]") long[] stride,
      @Length(3) @Default("0") long[] padding,
      @Length(3) @Default("1") long[] dilation,
      @Default("False") boolean ceilMode) {
    String op = "aten::max_pool3d_with_indices";
    return within(
        op,
        () -> {
          Pooled planes =
              planes(self)
                  .maxPool2dWithIndices(
                      inPlane(kernelSize),
                      inPlane(stride),
                      inPlane(padding),
                      inPlane(dilation),
                      ceilMode);
          Tensor columns = planes.output().flatten(-2);
          Pooled deep =
              columns.maxPool2dWithIndices(
                  inDepth(kernelSize, 1),
                  inDepth(stride, 1),
                  inDepth(padding, 0),
                  inDepth(dilation, 1),
                  ceilMode);
          Tensor depths = deep.indices().floorDivide(Tensor.number(columns.size(-1)));
          Tensor indices =
              planes
                  .indices()
                  .flatten(-2)
                  .gather(1, depths)
                  .add(depths, self.size(-2) * self.size(-1));
          return new Pooled(
              volume(deep.output(), self, planes.output()), volume(indices, self, planes.output()));
        });
  }

  /** Returns the largest element of each window of a volume. */
  @Op("max_pool3d")
  @Composite
  public static Tensor maxPool3d(
      Tensor self,
      @Length(3) long[] kernelSize,
      @Length(3) @Default("[]") long[] stride,
      @Length(3) @Default("0") long[] padding,
      @Length(3) @Default("1") long[] dilation,
      @Default("False") boolean ceilMode) {
    return within(
        "aten::max_pool3d",
        () -> self.maxPool3dWithIndices(kernelSize, stride, padding, dilation, ceilMode).output());
  }

  /** Returns the mean of each window of a volume. */
  @Op("avg_pool3d")
  @Composite
  public static Tensor avgPool3d(
      Tensor self,
      @Length(3) long[] kernelSize,
      @Length(3) @Default("[]") long[] stride,
      @Length(3) @Default("0") long[] padding,
      @Default("False") boolean ceilMode,
      @Default("True") boolean countIncludePad,
      @Default("None") @Nullable Long divisorOverride) {
    String op = "aten::avg_pool3d";
    Arguments.floating(op, self);
    return within(
        op,
        () -> {
          Tensor planes =
              planes(self)
                  .avgPool2d(
                      inPlane(kernelSize),
                      inPlane(stride),
                      inPlane(padding),
                      ceilMode,
                      countIncludePad,
                      divisorOverride);
          return volume(
              planes
                  .flatten(-2)
                  .avgPool2d(
                      inDepth(kernelSize, 1),
                      inDepth(stride, 1),
                      inDepth(padding, 0),
                      ceilMode,
                      countIncludePad,
                      divisorOverride == null ? null : 1L),
              self,
              planes);
        });
  }

  /** Returns the means of windows that cover a volume, as many as {@code outputSize} says. */
  @Op("adaptive_avg_pool3d")
  @Composite
  public static Tensor adaptiveAvgPool3d(Tensor self, @Length(3) long[] outputSize) {
    String op = "aten::adaptive_avg_pool3d";
    require(
        outputSize.length == 3, op, "output_size is %s, and must have three numbers", outputSize);
    return within(
        op,
        () -> {
          Tensor planes = planes(self).adaptiveAvgPool2d(inPlane(outputSize));
          return volume(
              planes
                  .flatten(-2)
                  .adaptiveAvgPool2d(outputSize[0], planes.size(-2) * planes.size(-1)),
              self,
              planes);
        });
  }

  /** Core ATen's name for {@code adaptive_avg_pool3d}. */
  @Op("_adaptive_avg_pool3d")
  @Composite
  public static Tensor coreAdaptiveAvgPool3d(Tensor self, @Length(3) long[] outputSize) {
    return within("aten::_adaptive_avg_pool3d", () -> self.adaptiveAvgPool3d(outputSize));
  }

  private static Tensor row(Tensor signal) {
    if (signal.dim() != 2 && signal.dim() != 3) {
      throw new IllegalArgumentException(
          "a signal has 2 dimensions and a batch 3, not " + signal.dim());
    }
    return signal.unsqueeze(-2);
  }

  /** Each channel of each volume, as an image whose channels are its planes. */
  private static Tensor planes(Tensor volume) {
    if (volume.dim() != 4 && volume.dim() != 5) {
      throw new IllegalArgumentException(
          "a volume has 4 dimensions and a batch 5, not " + volume.dim());
    }
    return volume.flatten(0, -4);
  }

  private static Tensor volume(Tensor columns, Tensor input, Tensor planes) {
    return columns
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
      throw new IllegalArgumentException(
          Arrays.toString(values) + " must have one number or three");
    }
    return values.length <= 1 ? values : Arrays.copyOfRange(values, 1, values.length);
  }

  private static long[] inDepth(long[] values, long neutral) {
    return values.length == 0 ? values : new long[] {values[0], neutral};
  }
}
