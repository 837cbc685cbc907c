package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;

/** Puts the elements of windows back into an image. */
public final class Unpooling {
  private Unpooling() {}

  /**
   * Puts the maxima of a max pooling back at their positions, in images that are zero elsewhere.
   *
   * @param self the pooled values, of shape {@code [batch, channels, height, width]}; the batch
   *     dimension may be left out
   * @param indices the position of each value, as {@code max_pool2d_with_indices} returns it, in
   *     the shape of {@code self}
   * @param outputSize the height and the width of the result, which are usually those of the input
   *     that was pooled
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}, without the batch
   *     dimension if {@code self} has none
   */
  @Op("max_unpool2d")
  @Composite
  public static Tensor maxUnpool2d(Tensor self, Tensor indices, @Length(2) long[] outputSize) {
    return unpool(self, indices, outputSize, 2);
  }

  /**
   * Puts the maxima of a max pooling back at their positions, in volumes that are zero elsewhere.
   *
   * @param self the pooled values, of shape {@code [batch, channels, depth, height, width]}; the
   *     batch dimension may be left out
   * @param indices the position of each value, as {@code max_pool3d_with_indices} returns it, in
   *     the shape of {@code self}
   * @param outputSize the depth, the height and the width of the result, which are usually those of
   *     the input that was pooled
   * @param stride has no effect; it is there to match PyTorch's schema
   * @param padding has no effect; it is there to match PyTorch's schema
   * @return a tensor of shape {@code [batch, channels, outDepth, outHeight, outWidth]}, without the
   *     batch dimension if {@code self} has none
   */
  @Op("max_unpool3d")
  @Composite
  public static Tensor maxUnpool3d(
      Tensor self,
      Tensor indices,
      @Length(3) long[] outputSize,
      @Length(3) long[] stride,
      @Length(3) long[] padding) {
    return unpool(self, indices, outputSize, 3);
  }

  /**
   * Assembles an image from columns that each hold one sliding window. The columns are laid out as
   * {@code im2col} makes them. Where windows overlap, their elements are added.
   *
   * @param self the columns, of shape {@code [batch, channels * kernelHeight * kernelWidth,
   *     windows]}; the batch dimension may be left out
   * @param outputSize the height and the width of the result
   * @param kernelSize the height and the width of a window
   * @param dilation the vertical and the horizontal distance between the elements of a window
   * @param padding how far the windows reach beyond the top and the bottom, and how far beyond the
   *     left and the right; elements that fall there are dropped
   * @param stride the vertical and the horizontal distance between windows
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}, without the batch
   *     dimension if {@code self} has none
   */
  @Op("col2im")
  @Composite
  public static Tensor col2im(
      Tensor self,
      @Length(2) long[] outputSize,
      @Length(2) long[] kernelSize,
      @Length(2) long[] dilation,
      @Length(2) long[] padding,
      @Length(2) long[] stride) {
    long[] size = Arguments.perDimension("output_size", outputSize, 2, 1);
    // The positions start at 1, so that the padding's zeros go to a spare place in front.
    long area = Arguments.count(size);
    Tensor places =
        Ops.arange(1, area + 1, 1, null, null, self.device())
            .view(1, size[0], size[1])
            .im2col(kernelSize, dilation, padding, stride);
    check(
        (self.dim() == 2 || self.dim() == 3)
            && self.size(-1) == places.size(1)
            && self.size(-2) % places.size(0) == 0,
        "%s does not have %s columns of windows of %s elements",
        self,
        places.size(1),
        places.size(0));
    Tensor channels =
        self.unflatten(-2, new long[] {self.size(-2) / places.size(0), places.size(0)}).flatten(-2);
    Tensor sums =
        channels
            .newZeros(Sizes.with(channels, -1, area + 1))
            .scatterAdd(-1, places.flatten().expand(channels.shape()), channels);
    return sums.slice(-1, 1L).contiguous().unflatten(-1, size);
  }

  private static Tensor unpool(Tensor self, Tensor indices, long[] outputSize, int dims) {
    check(
        (self.dim() == dims + 1 || self.dim() == dims + 2)
            && Arrays.equals(self.shape(), indices.shape()),
        "%s and %s must have one shape, with %s dimensions after the channels",
        self,
        indices,
        dims);
    long[] size = Arguments.perDimension("output_size", outputSize, dims, 0);
    Tensor values = self.flatten(-dims);
    return values
        .newZeros(Sizes.with(values, -1, Arguments.count(size)))
        .scatter(-1, indices.flatten(-dims), values)
        .unflatten(-1, size);
  }
}
