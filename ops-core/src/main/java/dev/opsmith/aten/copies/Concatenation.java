package dev.opsmith.aten.copies;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Promotion;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Larger tensors that are put together from smaller ones. */
public final class Concatenation {
  private Concatenation() {}

  /**
   * Joins tensors end to end along an existing dimension. A tensor of shape {@code [0]} is skipped,
   * so it can be joined with tensors of any shape.
   *
   * @param tensors one or more tensors, whose shapes must be equal except in dimension {@code dim}
   * @param dim the dimension to join along; -1 is the last
   * @return a new tensor whose size in dimension {@code dim} is the sum of the tensors' sizes, in
   *     the dtype that the tensors promote to
   */
  @Op("cat")
  @Composite
  public static Tensor cat(List<Tensor> tensors, @Default("0") long dim) {
    check(!tensors.isEmpty(), "there are no tensors to join");
    DType dtype = Promotion.of(tensors);
    List<Tensor> parts =
        tensors.stream().filter(part -> part.dim() != 1 || part.numel() > 0).toList();
    if (parts.isEmpty()) {
      return tensors.get(0).newEmpty(new long[] {0}, dtype);
    }
    Tensor first = parts.get(0);
    int at = Arguments.dim(first, dim);
    for (Tensor part : parts) {
      check(part.dim() > 0, "%s has no dimension to join along; use stack", part);
      boolean fits =
          part.dim() == first.dim()
              && IntStream.range(0, part.dim())
                  .allMatch(each -> each == at || part.size(each) == first.size(each));
      check(fits, "%s and %s differ outside dimension %s", first, part, dim);
    }
    long[] shape = first.shape();
    shape[at] = parts.stream().mapToLong(part -> part.size(at)).reduce(0, Sizes::add);
    Tensor result = first.newEmpty(shape, dtype);
    long start = 0;
    for (Tensor part : parts) {
      result.narrow(at, start, part.size(at)).copy_(part);
      start += part.size(at);
    }
    return result;
  }

  /**
   * Joins tensors of the same shape along a new dimension. For example, three tensors of shape
   * {@code [4, 5]} give {@code [3, 4, 5]} along dimension 0.
   *
   * @param tensors one or more tensors of the same shape
   * @param dim the position of the new dimension in the result; -1 puts it last
   * @return a new tensor with one more dimension, whose size is the number of tensors, in the dtype
   *     that the tensors promote to
   */
  @Op("stack")
  @Composite
  public static Tensor stack(List<Tensor> tensors, @Default("0") long dim) {
    for (Tensor part : tensors) {
      check(
          Arrays.equals(part.shape(), tensors.get(0).shape()),
          "%s and %s must have one shape",
          tensors.get(0),
          part);
    }
    return Ops.cat(tensors.stream().map(part -> part.unsqueeze(dim)).toList(), dim);
  }

  /**
   * Repeats a whole tensor a number of times along each dimension. For example, {@code [1, 2]}
   * repeated twice is {@code [1, 2, 1, 2]}.
   *
   * @param repeats the number of copies along each dimension, each 0 or more; if there are more
   *     numbers than dimensions, the first ones add leading dimensions
   * @return a new tensor in which each size is that of {@code self} times its number of copies
   */
  @Op("repeat")
  @Composite
  public static Tensor repeat(Tensor self, long[] repeats) {
    int added = repeats.length - self.dim();
    check(
        added >= 0 && LongStream.of(repeats).allMatch(count -> count >= 0),
        "%s must have a count, of 0 or more, for each dimension of %s",
        repeats,
        self);
    long[] shape = new long[repeats.length];
    long[] tiles = new long[2 * repeats.length];
    long[] oneTile = new long[tiles.length];
    for (int dim = 0; dim < shape.length; dim++) {
      long size = dim < added ? 1 : self.size(dim - added);
      shape[dim] = Sizes.multiply(repeats[dim], size);
      tiles[2 * dim] = repeats[dim];
      oneTile[2 * dim] = 1;
      tiles[2 * dim + 1] = oneTile[2 * dim + 1] = size;
    }
    Tensor result = self.newEmpty(shape);
    result.view(tiles).copy_(self.view(oneTile));
    return result;
  }

  /**
   * Joins tensors end to end along an existing dimension. It is the same as {@code cat}, under
   * NumPy's name.
   *
   * @param tensors one or more tensors, whose shapes must be equal except in dimension {@code dim}
   * @param dim the dimension to join along; -1 is the last
   * @return a new tensor whose size in dimension {@code dim} is the sum of the tensors' sizes, in
   *     the dtype that the tensors promote to
   */
  @Op("concatenate")
  @Composite
  public static Tensor concatenate(List<Tensor> tensors, @Default("0") long dim) {
    return Ops.cat(tensors, dim);
  }

  /**
   * Broadcasts tensors to their common shape. Each result is an expanded view of a copy, so it
   * shares no storage with its argument, but its repeated elements share one place in storage.
   *
   * @param tensors the tensors, whose shapes must be broadcastable with each other
   * @return one tensor for each argument, with the common shape and its own dtype
   */
  @Op("broadcast_tensors")
  @Composite
  public static List<Tensor> broadcast(List<Tensor> tensors) {
    long[] shape =
        tensors.stream()
            .map(Tensor::shape)
            .reduce(new long[0], (a, b) -> Arguments.broadcast(a, b));
    return tensors.stream().map(each -> each.clone().expand(shape)).toList();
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
}
