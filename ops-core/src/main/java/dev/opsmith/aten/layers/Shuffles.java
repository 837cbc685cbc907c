package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.require;
import static dev.opsmith.kernel.Arguments.within;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import java.util.stream.Stream;

/** Images whose elements are moved between the channels and the plane. */
public final class Shuffles {
  private Shuffles() {}

  /** Turns each square number of channels into a square of pixels. */
  @Op("pixel_shuffle")
  @Composite
  public static Tensor pixelShuffle(Tensor self, long upscaleFactor) {
    String op = "aten::pixel_shuffle";
    long side = upscaleFactor;
    require(
        self.dim() >= 3
            && side > 0
            && self.size(-3) % side == 0
            && self.size(-3) / side % side == 0,
        op,
        "the channels of %s do not make squares of side %s",
        self,
        side);
    return within(
        op,
        () ->
            self.unflatten(-3, new long[] {self.size(-3) / side / side, side, side})
                .movedim(new long[] {-4, -3}, new long[] {-3, -1})
                .clone(MemoryFormat.CONTIGUOUS)
                .flatten(-2)
                .flatten(-3, -2));
  }

  /** Turns each square of pixels into channels. */
  @Op("pixel_unshuffle")
  @Composite
  public static Tensor pixelUnshuffle(Tensor self, long downscaleFactor) {
    String op = "aten::pixel_unshuffle";
    long side = downscaleFactor;
    require(
        self.dim() >= 3 && side > 0 && self.size(-1) % side == 0 && self.size(-2) % side == 0,
        op,
        "%s cannot be cut into squares of side %s",
        self,
        side);
    return within(
        op,
        () ->
            self.unflatten(-2, new long[] {self.size(-2) / side, side})
                .unflatten(-1, new long[] {self.size(-1) / side, side})
                .movedim(new long[] {-3, -1}, new long[] {-4, -3})
                .clone(MemoryFormat.CONTIGUOUS)
                .flatten(-5, -3));
  }

  /** Deals the channels of some groups out in turn. */
  @Op("channel_shuffle")
  @Composite
  public static Tensor channelShuffle(Tensor self, long groups) {
    String op = "aten::channel_shuffle";
    require(
        self.dim() > 2 && groups > 0 && self.size(1) % groups == 0,
        op,
        "the channels of %s do not make %s groups",
        self,
        groups);
    return within(
        op,
        () ->
            self.unflatten(1, new long[] {groups, self.size(1) / groups})
                .transpose(1, 2)
                .clone(MemoryFormat.CONTIGUOUS)
                .flatten(1, 2));
  }

  /** Returns a column for each window of an image, over its channels and positions. */
  @Op("im2col")
  @Composite
  public static Tensor columns(
      Tensor self,
      @Length(2) long[] kernelSize,
      @Length(2) long[] dilation,
      @Length(2) long[] padding,
      @Length(2) long[] stride) {
    String op = "aten::im2col";
    require(self.dim() == 3 || self.dim() == 4, op, "%s is no image or batch of images", self);
    require(
        Stream.of(kernelSize, dilation, padding, stride)
            .allMatch(
                pair ->
                    pair.length == 2 && Math.min(pair[0], pair[1]) >= (pair == padding ? 0 : 1)),
        op,
        "kernel_size %s, dilation %s and stride %s must be pairs of positive numbers, and padding %s a pair with no negative one",
        kernelSize,
        dilation,
        stride,
        padding);
    return within(
        op,
        () -> {
          Tensor windows =
              self.constantPadNd(new long[] {padding[1], padding[1], padding[0], padding[0]});
          for (int axis = 0; axis < 2; axis++) {
            long reach = Math.multiplyExact(kernelSize[axis] - 1, dilation[axis]) + 1;
            windows =
                windows
                    .unfold(self.dim() - 2 + axis, reach, stride[axis])
                    .slice(-1, null, null, dilation[axis]);
          }
          return windows
              .movedim(new long[] {-2, -1}, new long[] {-4, -3})
              .flatten(-5, -3)
              .flatten(-2);
        });
  }
}
