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

  /**
   * Returns a copy of a tensor that has at least one dimension. Any dimension that is added has
   * size 1.
   *
   * @return a new tensor of shape {@code [1]} if {@code self} has no dimensions, and otherwise of
   *     the same shape
   */
  @Op("atleast_1d")
  @Composite
  public static Tensor atLeast1d(Tensor self) {
    return vector(self).clone();
  }

  /**
   * Returns a copy of a tensor that has at least two dimensions. Any dimension that is added has
   * size 1.
   *
   * @return a new tensor of shape {@code [1, 1]} if {@code self} has no dimensions, {@code [1, n]}
   *     if it has shape {@code [n]}, and otherwise of the same shape
   */
  @Op("atleast_2d")
  @Composite
  public static Tensor atLeast2d(Tensor self) {
    return matrix(self).clone();
  }

  /**
   * Returns a copy of a tensor that has at least three dimensions. Any dimension that is added has
   * size 1.
   *
   * @return a new tensor of shape {@code [1, 1, 1]} if {@code self} has no dimensions, {@code [1,
   *     n, 1]} if it has shape {@code [n]}, {@code [m, n, 1]} if it has shape {@code [m, n]}, and
   *     otherwise of the same shape
   */
  @Op("atleast_3d")
  @Composite
  public static Tensor atLeast3d(Tensor self) {
    return volume(self).clone();
  }

  /**
   * Joins tensors horizontally: vectors end to end, and tensors with more dimensions along
   * dimension 1. A tensor with no dimensions counts as a vector of one element.
   *
   * @param tensors one or more tensors, whose shapes must be equal except in the joined dimension,
   *     once any missing dimensions are added
   * @return a new tensor whose size in the joined dimension is the sum of the tensors' sizes, in
   *     the dtype that the tensors promote to
   */
  @Op("hstack")
  @Composite
  public static Tensor hstack(List<Tensor> tensors) {
    return join(tensors, Stacking::vector, !tensors.isEmpty() && tensors.get(0).dim() > 1 ? 1 : 0);
  }

  /**
   * Joins tensors vertically, along dimension 0. A vector of shape {@code [n]} first becomes a row
   * of shape {@code [1, n]}, as in {@code atleast_2d}.
   *
   * @param tensors one or more tensors, whose shapes must be equal except in the joined dimension,
   *     once any missing dimensions are added
   * @return a new tensor whose size in dimension 0 is the sum of the tensors' sizes, in the dtype
   *     that the tensors promote to
   */
  @Op("vstack")
  @Composite
  public static Tensor vstack(List<Tensor> tensors) {
    return join(tensors, Stacking::matrix, 0);
  }

  /**
   * Joins tensors in depth, along dimension 2. As in {@code atleast_3d}, a vector of shape {@code
   * [n]} first becomes {@code [1, n, 1]}, and a matrix of shape {@code [m, n]} becomes {@code [m,
   * n, 1]}.
   *
   * @param tensors one or more tensors, whose shapes must be equal except in the joined dimension,
   *     once any missing dimensions are added
   * @return a new tensor whose size in dimension 2 is the sum of the tensors' sizes, in the dtype
   *     that the tensors promote to
   */
  @Op("dstack")
  @Composite
  public static Tensor dstack(List<Tensor> tensors) {
    return join(tensors, Stacking::volume, 2);
  }

  /**
   * Joins tensors side by side along dimension 1, with each vector as one column. A tensor with no
   * dimensions counts as a vector of one element.
   *
   * @param tensors one or more tensors, whose shapes must be equal except in the joined dimension,
   *     once any missing dimensions are added
   * @return a new tensor whose size in dimension 1 is the sum of the tensors' sizes, in the dtype
   *     that the tensors promote to
   */
  @Op("column_stack")
  @Composite
  public static Tensor columnStack(List<Tensor> tensors) {
    return join(tensors, each -> each.dim() <= 1 ? each.reshape(each.numel(), 1) : each, 1);
  }

  /**
   * Builds a block-diagonal matrix, which has the given matrices along its diagonal and zeros
   * elsewhere.
   *
   * @param tensors one or more blocks, each with at most two dimensions; a vector counts as one row
   * @return a new matrix with as many rows and columns as the blocks have together, in the dtype
   *     that they promote to
   */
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

  /**
   * Returns the Cartesian product of vectors, with one row for each way to take one element from
   * each. The element of the last vector changes fastest.
   *
   * @param tensors one or more vectors of the same dtype
   * @return a new matrix of shape {@code [product of the lengths, number of vectors]}, or a copy of
   *     the vector if there is only one
   */
  @Op("cartesian_prod")
  @Composite
  public static Tensor cartesianProd(List<Tensor> tensors) {
    tensors.forEach(each -> check(each.dim() == 1, "%s is no vector", each));
    return tensors.size() == 1
        ? tensors.get(0).clone()
        : Ops.stack(Ops.meshgrid(tensors).stream().map(Tensor::flatten).toList(), 1);
  }

  /**
   * Returns every way to choose {@code r} elements of a vector, one in each row. The rows are in
   * the lexicographic order of the chosen positions.
   *
   * @param self the vector to choose from
   * @param r the number of elements to choose, from 0 to 64
   * @param withReplacement whether an element may be chosen more than once
   * @return a new matrix of shape {@code [combinations, r]}, or an empty vector if {@code r} is 0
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
