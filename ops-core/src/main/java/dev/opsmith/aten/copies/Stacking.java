package dev.opsmith.aten.copies;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.aten.sizes.Tables;
import dev.opsmith.kernel.Promotion;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Joins tensors after giving them the dimensions that they lack. */
public final class Stacking {
  private static final int MOST_CHOSEN = 64;

  private Stacking() {}

  /** Returns a copy that has at least one dimension. */
  @Op("atleast_1d")
  @Composite
  public static Tensor atLeast1d(Tensor self) {
    return vector(self).clone();
  }

  /** Returns a copy that has at least two dimensions. A vector becomes a row. */
  @Op("atleast_2d")
  @Composite
  public static Tensor atLeast2d(Tensor self) {
    return matrix(self).clone();
  }

  /** Returns a copy that has at least three dimensions. A matrix gains a last one. */
  @Op("atleast_3d")
  @Composite
  public static Tensor atLeast3d(Tensor self) {
    return volume(self).clone();
  }

  /** Joins vectors end to end, and other tensors along dimension 1. */
  @Op("hstack")
  @Composite
  public static Tensor hstack(List<Tensor> tensors) {
    return join(tensors, Stacking::vector, !tensors.isEmpty() && tensors.get(0).dim() > 1 ? 1 : 0);
  }

  /** Joins tensors along dimension 0. A vector counts as a row. */
  @Op("vstack")
  @Composite
  public static Tensor vstack(List<Tensor> tensors) {
    return join(tensors, Stacking::matrix, 0);
  }

  /** Joins tensors along dimension 2, which those with fewer gain. */
  @Op("dstack")
  @Composite
  public static Tensor dstack(List<Tensor> tensors) {
    return join(tensors, Stacking::volume, 2);
  }

  /** Joins tensors along dimension 1. A vector counts as a column. */
  @Op("column_stack")
  @Composite
  public static Tensor columnStack(List<Tensor> tensors) {
    return join(tensors, each -> each.dim() <= 1 ? each.reshape(each.numel(), 1) : each, 1);
  }

  /** Returns a matrix with these matrices along its diagonal, and zeros elsewhere. */
  @Op("block_diag")
  @Composite
  public static Tensor blockDiag(List<Tensor> tensors) {
    check(!tensors.isEmpty(), "there are no tensors to join");
    tensors.forEach(each -> check(each.dim() <= 2, "%s has more than 2 dimensions", each));
    List<Tensor> blocks = tensors.stream().map(Stacking::matrix).toList();
    long[] shape =
        IntStream.range(0, 2)
            .mapToLong(
                dim -> blocks.stream().mapToLong(each -> each.size(dim)).reduce(0, Sizes::add))
            .toArray();
    Tensor result = blocks.get(0).newZeros(shape, Promotion.of(blocks));
    Tensor rest = result;
    for (Tensor block : blocks) {
      rest.narrow(0, 0, block.size(0)).narrow(1, 0, block.size(1)).copy_(block);
      rest = rest.slice(0, block.size(0)).slice(1, block.size(1));
    }
    return result;
  }

  /** Returns a row for each way to take one element of each vector. */
  @Op("cartesian_prod")
  @Composite
  public static Tensor cartesianProd(List<Tensor> tensors) {
    tensors.forEach(each -> check(each.dim() == 1, "%s is no vector", each));
    return tensors.size() == 1
        ? tensors.get(0).clone()
        : Ops.stack(Ops.meshgrid(tensors).stream().map(Tensor::flatten).toList(), 1);
  }

  /**
   * Returns a row for each way to choose {@code r} elements of a vector, in lexicographic order.
   */
  @Op("combinations")
  @Composite
  public static Tensor combinations(
      Tensor self, @Default("2") long r, @Default("False") boolean withReplacement) {
    check(
        self.dim() == 1 && r >= 0 && r <= MOST_CHOSEN,
        "cannot choose %s elements of %s, which must be a vector",
        r,
        self);
    if (r == 0) {
      return self.newEmpty(0);
    }
    // With replacement, the choices are those of a longer vector once the i-th is moved on by i.
    long pool = self.numel() + (withReplacement ? r - 1 : 0);
    long count = 1;
    for (long i = 0; i < r; i++) {
      count = Sizes.multiply(count, Math.max(0, pool - i)) / (i + 1);
    }
    long[] chosen = LongStream.range(0, r).toArray();
    Tensor positions =
        Tables.of(
            self.device(),
            i -> {
              int place = (int) (i % r);
              if (place == 0 && i > 0) {
                advance(chosen, pool);
              }
              return chosen[place] - (withReplacement ? place : 0);
            },
            count,
            r);
    return self.get(positions.to(self.device()));
  }

  private static void advance(long[] chosen, long pool) {
    int place = chosen.length - 1;
    while (chosen[place] == pool - chosen.length + place) {
      place--;
    }
    chosen[place]++;
    for (int later = place + 1; later < chosen.length; later++) {
      chosen[later] = chosen[later - 1] + 1;
    }
  }

  private static Tensor join(List<Tensor> tensors, UnaryOperator<Tensor> widen, int dim) {
    return Ops.cat(tensors.stream().map(widen).toList(), dim);
  }

  private static Tensor vector(Tensor self) {
    return self.dim() == 0 ? self.unsqueeze(0) : self;
  }

  private static Tensor matrix(Tensor self) {
    return self.dim() < 2 ? vector(self).unsqueeze(0) : self;
  }

  private static Tensor volume(Tensor self) {
    return self.dim() < 3 ? matrix(self).unsqueeze(-1) : self;
  }
}
