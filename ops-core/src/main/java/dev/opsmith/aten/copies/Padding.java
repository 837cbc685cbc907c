package dev.opsmith.aten.copies;

import static dev.opsmith.kernel.Arguments.check;
import static dev.opsmith.kernel.Arguments.refuse;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.aten.sizes.Tables;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tensors with a border. The amounts are those before and after the last dimension, then the one
 * before it, and so on; a negative amount cuts.
 */
public final class Padding {
  private Padding() {}

  /**
   * Pads the last dimensions of a tensor with a constant. For example, the amounts {@code [1, 2]}
   * turn {@code [7, 8]} into {@code [0, 7, 8, 0, 0]}.
   *
   * @param pad the amounts to add before and after the last dimension, then before and after the
   *     one before it, and so on; a negative amount removes elements
   * @param value the number that fills the new elements
   * @return a new tensor in which each padded dimension has grown by its two amounts
   */
  @Op("constant_pad_nd")
  @Composite
  public static Tensor constantPad(Tensor self, long[] pad, @Default("0") Scalar value) {
    check(
        pad.length % 2 == 0 && pad.length <= 2 * self.dim(),
        "%s is not a pair of amounts for each of the last dimensions of %s",
        pad,
        self);
    long[] shape = self.shape();
    Tensor kept = self;
    for (int i = 0; i < pad.length; i += 2) {
      int dim = self.dim() - 1 - i / 2;
      long left = Sizes.add(shape[dim] + Math.min(pad[i], 0), Math.min(pad[i + 1], 0));
      check(left >= 0, "%s cuts more than there is from %s", pad, self);
      kept = kept.narrow(dim, -Math.min(pad[i], 0), left);
      shape[dim] = Sizes.add(Sizes.add(shape[dim], pad[i]), pad[i + 1]);
    }
    Tensor result = self.newEmpty(shape).fill_(value);
    Tensor inside = result;
    for (int i = 0; i < pad.length; i += 2) {
      int dim = self.dim() - 1 - i / 2;
      inside = inside.narrow(dim, Math.max(pad[i], 0), kept.size(dim));
    }
    inside.copy_(kept);
    return result;
  }

  /**
   * Pads the last dimensions of a tensor with a constant, or with elements of the tensor itself.
   *
   * <p>In every mode but {@code "constant"}, the tensor must have one or two dimensions before the
   * padded ones, such as the batch and the channels. A reflected amount must be less than the size
   * of its dimension, and a circular one can wrap around at most once.
   *
   * @param pad the amounts to add before and after the last dimension, then before and after the
   *     one before it, and so on; a negative amount removes elements
   * @param mode {@code "constant"} to fill with {@code value}, {@code "reflect"} to mirror the
   *     tensor without repeating its edge, {@code "replicate"} to repeat the edge, or {@code
   *     "circular"} to wrap around to the other end
   * @param value the number that fills the new elements in the mode {@code "constant"}, where null
   *     means 0; in any other mode it must be null or 0
   * @return a new tensor in which each padded dimension has grown by its two amounts
   */
  @Op("pad")
  @Composite
  public static Tensor pad(
      Tensor self,
      long[] pad,
      @Default("\"constant\"") String mode,
      @Default("None") @Nullable Double value) {
    if (mode.equals("constant")) {
      return self.constantPadNd(pad, value == null ? 0 : value);
    }
    check(value == null || value == 0, "the mode \"%s\" takes no value", mode);
    Border border =
        Stream.of(Border.values())
            .filter(each -> each.name().toLowerCase(Locale.ROOT).equals(mode))
            .findFirst()
            .orElseThrow(
                () ->
                    refuse(
                        "mode is \"%s\", and must be constant, reflect, replicate or circular",
                        mode));
    return continued(self, pad, pad.length / 2, border);
  }

  /**
   * Pads the last dimension of a tensor by mirroring it at its edges. The edge itself is not
   * repeated, so padding {@code [1, 2, 3]} by 2 in front gives {@code [3, 2, 1, 2, 3]}. Each amount
   * must be less than the size of its dimension.
   *
   * @param self signals of shape {@code [batch, channels, length]}; the batch dimension may be left
   *     out
   * @param padding the amounts to add, as {@code [left, right]}; a negative amount removes elements
   * @return a new tensor in which each padded dimension has grown by its two amounts
   */
  @Op("reflection_pad1d")
  @Composite
  public static Tensor reflection1d(Tensor self, @Length(2) long[] padding) {
    return continued(self, padding, 1, Border.REFLECT);
  }

  /**
   * Pads the last two dimensions of a tensor by mirroring it at its edges. The edge itself is not
   * repeated, so padding {@code [1, 2, 3]} by 2 in front gives {@code [3, 2, 1, 2, 3]}. Each amount
   * must be less than the size of its dimension.
   *
   * @param self images of shape {@code [batch, channels, height, width]}; the batch dimension may
   *     be left out
   * @param padding the amounts to add, as {@code [left, right, top, bottom]}; a negative amount
   *     removes elements
   * @return a new tensor in which each padded dimension has grown by its two amounts
   */
  @Op("reflection_pad2d")
  @Composite
  public static Tensor reflection2d(Tensor self, @Length(4) long[] padding) {
    return continued(self, padding, 2, Border.REFLECT);
  }

  /**
   * Pads the last three dimensions of a tensor by mirroring it at its edges. The edge itself is not
   * repeated, so padding {@code [1, 2, 3]} by 2 in front gives {@code [3, 2, 1, 2, 3]}. Each amount
   * must be less than the size of its dimension.
   *
   * @param self volumes of shape {@code [batch, channels, depth, height, width]}; the batch
   *     dimension may be left out
   * @param padding the amounts to add, as {@code [left, right, top, bottom, front, back]}; a
   *     negative amount removes elements
   * @return a new tensor in which each padded dimension has grown by its two amounts
   */
  @Op("reflection_pad3d")
  @Composite
  public static Tensor reflection3d(Tensor self, @Length(6) long[] padding) {
    return continued(self, padding, 3, Border.REFLECT);
  }

  /**
   * Pads the last dimension of a tensor by repeating the elements at its edges. For example,
   * padding {@code [1, 2, 3]} by 2 in front gives {@code [1, 1, 1, 2, 3]}.
   *
   * @param self signals of shape {@code [batch, channels, length]}; the batch dimension may be left
   *     out
   * @param padding the amounts to add, as {@code [left, right]}; a negative amount removes elements
   * @return a new tensor in which each padded dimension has grown by its two amounts
   */
  @Op("replication_pad1d")
  @Composite
  public static Tensor replication1d(Tensor self, @Length(2) long[] padding) {
    return continued(self, padding, 1, Border.REPLICATE);
  }

  /**
   * Pads the last two dimensions of a tensor by repeating the elements at its edges. For example,
   * padding {@code [1, 2, 3]} by 2 in front gives {@code [1, 1, 1, 2, 3]}.
   *
   * @param self images of shape {@code [batch, channels, height, width]}; the batch dimension may
   *     be left out
   * @param padding the amounts to add, as {@code [left, right, top, bottom]}; a negative amount
   *     removes elements
   * @return a new tensor in which each padded dimension has grown by its two amounts
   */
  @Op("replication_pad2d")
  @Composite
  public static Tensor replication2d(Tensor self, @Length(4) long[] padding) {
    return continued(self, padding, 2, Border.REPLICATE);
  }

  /**
   * Pads the last three dimensions of a tensor by repeating the elements at its edges. For example,
   * padding {@code [1, 2, 3]} by 2 in front gives {@code [1, 1, 1, 2, 3]}.
   *
   * @param self volumes of shape {@code [batch, channels, depth, height, width]}; the batch
   *     dimension may be left out
   * @param padding the amounts to add, as {@code [left, right, top, bottom, front, back]}; a
   *     negative amount removes elements
   * @return a new tensor in which each padded dimension has grown by its two amounts
   */
  @Op("replication_pad3d")
  @Composite
  public static Tensor replication3d(Tensor self, @Length(6) long[] padding) {
    return continued(self, padding, 3, Border.REPLICATE);
  }

  static Tensor continued(Tensor self, long[] pad, int dims, Border border) {
    border.checkFits(self, pad, dims);
    // The cuts come first, so that no tensor on the way is larger than the input and the result.
    List<Integer> order =
        IntStream.range(0, dims)
            .boxed()
            .sorted(Comparator.comparing(i -> pad[2 * i] + pad[2 * i + 1] >= 0))
            .toList();
    Tensor result = self;
    for (int i : order) {
      long size = self.size(-1 - i);
      long before = pad[2 * i];
      long after = pad[2 * i + 1];
      Tensor sources =
          Tables.of(
              self.device(),
              target -> border.source(target, size, before, after),
              size + before + after);
      result = result.indexSelect(-1 - i, sources.to(self.device()));
    }
    return result;
  }
}
