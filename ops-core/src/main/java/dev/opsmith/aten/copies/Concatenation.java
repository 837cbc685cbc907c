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
   * Joins tensors along a dimension, and promotes them. One of shape {@code [0]} fits any others.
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

  /** Joins tensors of one shape along a new dimension. */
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

  /** Tiles a tensor this many times along each dimension, and along new leading ones. */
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

  /** NumPy's name for {@code cat}. */
  @Op("concatenate")
  @Composite
  public static Tensor concatenate(List<Tensor> tensors, @Default("0") long dim) {
    return Ops.cat(tensors, dim);
  }

  /** Returns copies of tensors, stretched to one shape. */
  @Op("broadcast_tensors")
  @Composite
  public static List<Tensor> broadcast(List<Tensor> tensors) {
    long[] shape =
        tensors.stream()
            .map(Tensor::shape)
            .reduce(new long[0], (a, b) -> Arguments.broadcast(a, b));
    return tensors.stream().map(each -> each.clone().expand(shape)).toList();
  }
}
