package dev.opsmith.aten.copies;

import static dev.opsmith.kernel.Arguments.check;
import static dev.opsmith.kernel.Arguments.refuse;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.ArgumentTags;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.aten.sizes.ElementChecks;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.aten.sizes.Tables;
import dev.opsmith.kernel.Arguments;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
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
   * Joins tensors end to end along an existing dimension. It is the same as {@code cat}.
   *
   * @param tensors one or more tensors, whose shapes must be equal except in dimension {@code dim}
   * @param dim the dimension to join along; -1 is the last
   * @return a new tensor whose size in dimension {@code dim} is the sum of the tensors' sizes, in
   *     the dtype that the tensors promote to
   */
  @Op("concat")
  @Composite
  public static Tensor concat(List<Tensor> tensors, @Default("0") long dim) {
    return Ops.cat(tensors, dim);
  }

  /**
   * Repeats a whole tensor a number of times along each of its last dimensions. It is the same as
   * {@code repeat}, except that it accepts fewer numbers than the tensor has dimensions.
   *
   * @param dims the number of copies along each of the last dimensions; a dimension without a
   *     number is not repeated, and extra numbers add leading dimensions
   * @return a new tensor in which each size is that of {@code self} times its number of copies
   */
  @Op("tile")
  @Composite
  public static Tensor tile(Tensor self, long[] dims) {
    return self.repeat(
        LongStream.range(Math.min(0, dims.length - self.dim()), dims.length)
            .map(i -> i < 0 ? 1 : dims[(int) i])
            .toArray());
  }

  /**
   * Repeats each element or slice of a tensor the same number of times, with the copies next to
   * each other. For example, {@code [1, 2]} repeated twice is {@code [1, 1, 2, 2]}.
   *
   * @param repeats the number of copies of each element or slice, 0 or more
   * @param dim the dimension whose slices are repeated; null repeats each element of the flattened
   *     tensor
   * @param outputSize the size that the repeated dimension will have, which is only checked; null
   *     skips the check
   * @return a new tensor in which dimension {@code dim} is {@code repeats} times as long, or a
   *     vector if {@code dim} is null
   */
  @Op("repeat_interleave")
  @Overload("self_int")
  @Composite
  public static Tensor repeatEach(
      Tensor self,
      long repeats,
      @Default("None") @Nullable Long dim,
      @KeywordOnly @Default("None") @Nullable Long outputSize) {
    Tensor source = dim == null ? self.flatten() : self;
    int at = Arguments.dim(source, dim == null ? 0 : dim);
    check(
        source.dim() > 0 && repeats >= 0,
        "%s cannot be repeated %s times along dimension %s",
        self,
        repeats,
        dim);
    long size = Sizes.multiply(source.size(at), repeats);
    check(
        outputSize == null || outputSize == size,
        "output_size is %s, but the size is %s",
        outputSize,
        size);
    long[] shape = source.unsqueeze(at + 1).shape();
    shape[at + 1] = repeats;
    return source
        .unsqueeze(at + 1)
        .expand(shape)
        .clone(MemoryFormat.CONTIGUOUS)
        .flatten(at, at + 1);
  }

  /**
   * Builds coordinate grids from one vector of coordinates for each axis. Each grid repeats one of
   * the vectors along all the other axes.
   *
   * @param tensors one or more vectors of the same dtype; a tensor with no dimensions counts as a
   *     vector of one element
   * @param indexing {@code "ij"} to let grid {@code i} vary along dimension {@code i}, or {@code
   *     "xy"} to swap the first two dimensions, so that the first vector runs along each row
   * @return one new tensor for each vector, whose shape lists the lengths of all the vectors, with
   *     the first two swapped for {@code "xy"}
   */
  @Op("meshgrid")
  @Overload("indexing")
  @Composite
  public static List<Tensor> meshgrid(List<Tensor> tensors, @KeywordOnly String indexing) {
    check(
        !tensors.isEmpty() && indexing.matches("ij|xy"),
        "needs a vector, and an indexing of \"ij\" or \"xy\", not \"%s\"",
        indexing);
    long[] shape = tensors.stream().mapToLong(Tensor::numel).toArray();
    List<Tensor> padded = new ArrayList<>();
    for (Tensor each : tensors) {
      check(each.dim() <= 1, "%s is no vector", each);
      Arguments.sameDtype(tensors.get(0), each);
      long[] along =
          IntStream.range(0, shape.length)
              .mapToLong(dim -> dim == padded.size() ? shape[dim] : 1)
              .toArray();
      Tensor grid = each.view(along).expand(shape).clone();
      padded.add(indexing.equals("xy") && shape.length > 1 ? grid.transpose(0, 1) : grid);
    }
    return List.copyOf(padded);
  }

  /**
   * Builds coordinate grids from one vector of coordinates for each axis. Each grid repeats one of
   * the vectors along all the other axes. It uses the indexing {@code "ij"}, so grid {@code i}
   * varies along dimension {@code i}.
   *
   * @param tensors one or more vectors of the same dtype; a tensor with no dimensions counts as a
   *     vector of one element
   * @return one new tensor for each vector, whose shape lists the lengths of all the vectors
   */
  @Op("meshgrid")
  @Composite
  public static List<Tensor> meshgrid(List<Tensor> tensors) {
    return Ops.meshgrid(tensors, "ij");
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

  /**
   * Repeats each element or slice of a tensor its own number of times, with the copies next to each
   * other. For example, {@code [7, 8]} with the counts {@code [1, 3]} gives {@code [7, 8, 8, 8]}.
   *
   * @param repeats an integer vector with the number of copies of each element or slice, or a
   *     single number for all of them; none may be negative
   * @param dim the dimension whose slices are repeated; null repeats each element of the flattened
   *     tensor
   * @param outputSize the total number of copies, which lets the result's shape be known without
   *     reading the counts; null means that it is computed
   * @return a new tensor in which the size of dimension {@code dim} is the total number of copies,
   *     or a vector of that length if {@code dim} is null
   */
  @Op("repeat_interleave")
  @Overload("self_Tensor")
  @Composite
  public static Tensor repeatUnevenly(
      Tensor self,
      Tensor repeats,
      @Default("None") @Nullable Long dim,
      @KeywordOnly @ArgumentTags(ArgumentTag.INFERRED_FROM_DATA) @Default("None")
          @Nullable Long outputSize) {
    Tensor source = dim == null ? self.flatten() : self;
    long at = dim == null ? 0 : dim;
    long length = Sizes.along(source, at);
    check(
        source.dim() > 0
            && repeats.dtype().isInteger()
            && repeats.dim() <= 1
            && (repeats.numel() == 1 || repeats.numel() == length),
        "repeats is %s, and must have one integer, or one for each of %s slices",
        repeats,
        length);
    ElementChecks.require(repeats.ge(0), "repeats must not be negative");
    Tensor ends = repeats.expand(length).cumsum(0);
    Tensor total = repeats.expand(length).sum();
    long size = outputSize != null ? outputSize : total.item().longValue();
    ElementChecks.require(
        total.eq(size), "output_size is %s, which is not the sum of the repeats", size);
    return source.indexSelect(
        at, Ops.searchsorted(ends, Ops.arange(size, null, null, self.device()), false, true));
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
