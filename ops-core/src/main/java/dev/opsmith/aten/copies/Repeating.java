package dev.opsmith.aten.copies;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.ArgumentTags;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.aten.sizes.ElementChecks;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Tensors that repeat the elements of another. */
public final class Repeating {
  private Repeating() {}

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
}
