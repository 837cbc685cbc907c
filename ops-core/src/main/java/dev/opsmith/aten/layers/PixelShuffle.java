package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.sizes.Sizes;
import java.util.stream.Stream;

/** Images whose elements are moved between the channels and the plane. */
public final class PixelShuffle {
  private PixelShuffle() {}

  /**
   * Enlarges images by moving elements from the channels into squares of pixels. With the factor
   * {@code r}, each {@code r * r} consecutive channels become one channel, and fill each of its
   * squares row by row.
   *
   * @param self images of shape {@code [..., channels * r * r, height, width]}
   * @param upscaleFactor the factor {@code r} by which the height and the width grow, which must be
   *     positive
   * @return a new tensor of shape {@code [..., channels, height * r, width * r]}
   */
  @Op("pixel_shuffle")
  @Composite
  public static Tensor pixelShuffle(Tensor self, long upscaleFactor) {
    long side = upscaleFactor;
    check(
        self.dim() >= 3
            && side > 0
            && self.size(-3) % side == 0
            && self.size(-3) / side % side == 0,
        "the channels of %s do not make squares of side %s",
        self,
        side);
    return self.unflatten(-3, new long[] {self.size(-3) / side / side, side, side})
        .movedim(new long[] {-4, -3}, new long[] {-3, -1})
        .clone(MemoryFormat.CONTIGUOUS)
        .flatten(-2)
        .flatten(-3, -2);
  }

  /**
   * Shrinks images by moving each square of pixels into the channels. It is the inverse of {@code
   * pixel_shuffle}.
   *
   * @param self images of shape {@code [..., channels, height * r, width * r]}
   * @param downscaleFactor the factor {@code r} by which the height and the width shrink, which
   *     must divide both
   * @return a new tensor of shape {@code [..., channels * r * r, height, width]}
   */
  @Op("pixel_unshuffle")
  @Composite
  public static Tensor pixelUnshuffle(Tensor self, long downscaleFactor) {
    long side = downscaleFactor;
    check(
        self.dim() >= 3 && side > 0 && self.size(-1) % side == 0 && self.size(-2) % side == 0,
        "%s cannot be cut into squares of side %s",
        self,
        side);
    return self.unflatten(-2, new long[] {self.size(-2) / side, side})
        .unflatten(-1, new long[] {self.size(-1) / side, side})
        .movedim(new long[] {-3, -1}, new long[] {-4, -3})
        .clone(MemoryFormat.CONTIGUOUS)
        .flatten(-5, -3);
  }

  /**
   * Splits the channels into groups and interleaves the groups. For example, six channels in two
   * groups come out in the order 0, 3, 1, 4, 2, 5.
   *
   * @param self a tensor of shape {@code [batch, channels, ...]}, with at least three dimensions
   * @param groups the number of groups, which must divide the number of channels
   * @return a new tensor with the shape of {@code self}
   */
  @Op("channel_shuffle")
  @Composite
  public static Tensor channelShuffle(Tensor self, long groups) {
    check(
        self.dim() > 2 && groups > 0 && self.size(1) % groups == 0,
        "the channels of %s do not make %s groups",
        self,
        groups);
    return self.unflatten(1, new long[] {groups, self.size(1) / groups})
        .transpose(1, 2)
        .clone(MemoryFormat.CONTIGUOUS)
        .flatten(1, 2);
  }

  /**
   * Copies each sliding window of an image into a column of a matrix. A column holds the window's
   * elements channel by channel, and the columns follow the windows in row-major order.
   *
   * @param self images of shape {@code [batch, channels, height, width]}; the batch dimension may
   *     be left out
   * @param kernelSize the height and the width of a window
   * @param dilation the vertical and the horizontal distance between the elements of a window
   * @param padding the number of zeros that are added above and below the image, and the number
   *     that are added left and right of it
   * @param stride the vertical and the horizontal distance between windows
   * @return a tensor of shape {@code [batch, channels * kernelHeight * kernelWidth, windows]},
   *     without the batch dimension if {@code self} has none
   */
  @Op("im2col")
  @Composite
  public static Tensor columns(
      Tensor self,
      @Length(2) long[] kernelSize,
      @Length(2) long[] dilation,
      @Length(2) long[] padding,
      @Length(2) long[] stride) {
    check(self.dim() == 3 || self.dim() == 4, "%s is no image or batch of images", self);
    check(
        Stream.of(kernelSize, dilation, padding, stride)
            .allMatch(
                pair ->
                    pair.length == 2 && Math.min(pair[0], pair[1]) >= (pair == padding ? 0 : 1)),
        "kernel_size %s, dilation %s and stride %s must be pairs of positive numbers, and padding %s a pair with no negative one",
        kernelSize,
        dilation,
        stride,
        padding);
    Tensor windows =
        self.constantPadNd(new long[] {padding[1], padding[1], padding[0], padding[0]});
    for (int axis = 0; axis < 2; axis++) {
      long reach = Sizes.multiply(kernelSize[axis] - 1, dilation[axis]) + 1;
      windows =
          windows
              .unfold(self.dim() - 2 + axis, reach, stride[axis])
              .slice(-1, null, null, dilation[axis]);
    }
    return windows
        .movedim(new long[] {-2, -1}, new long[] {-4, -3})
        .contiguous()
        .flatten(-5, -3)
        .flatten(-2);
  }
}
