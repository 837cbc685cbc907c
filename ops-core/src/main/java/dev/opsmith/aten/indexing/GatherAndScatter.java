package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import dev.opsmith.kernel.Outputs;

/** Reads and writes along one dimension, with a position of its own for each element. */
public final class GatherAndScatter {
  private GatherAndScatter() {}

  /** For dimension 1 of a matrix, {@code result[i][j]} is {@code self[i][index[i][j]]}. */
  @Op("gather")
  public static Tensor gather(
      Tensor self, long dim, Tensor index, @KeywordOnly @Default("False") boolean sparseGrad) {
    int at = Arguments.dim(self, dim);
    Tensor result = Outputs.allocate(self.dtype(), index.shape());
    forEach(self, at, index, result, (own, position, other, i) -> other.set(i, own, position));
    return result;
  }

  /**
   * Returns a copy in which, for dimension 1 of a matrix, {@code [i][index[i][j]]} is {@code
   * src[i][j]}.
   */
  @Op("scatter")
  @Overload("src")
  public static Tensor scatter(Tensor self, long dim, Tensor index, Tensor src) {
    return scattered(self, dim, index, src, Line::set);
  }

  /** Returns a copy with a number wherever {@code scatter} would write. */
  @Op("scatter")
  @Overload("value")
  @Composite
  public static Tensor scatter(Tensor self, long dim, Tensor index, Scalar value) {
    return self.scatter(dim, index, self.newEmpty().fill_(value).expand(index.shape()));
  }

  /** Returns a copy to which {@code src} is added wherever {@code scatter} would write it. */
  @Op("scatter_add")
  public static Tensor scatterAdd(Tensor self, long dim, Tensor index, Tensor src) {
    return scattered(
        self,
        dim,
        index,
        src,
        self.dtype().isFloatingPoint()
            ? (own, position, other, i) ->
                own.setDouble(position, own.getDouble(position) + other.getDouble(i))
            : (own, position, other, i) ->
                own.setLong(position, own.getLong(position) + other.getLong(i)));
  }

  /** Does {@code scatter} in place. */
  @Op("scatter_")
  @Overload("src")
  @Composite
  public static Tensor scatterInPlace(Tensor self, long dim, Tensor index, Tensor src) {
    return self.copy_(self.scatter(dim, index, src));
  }

  /** Does {@code scatter} of a number in place. */
  @Op("scatter_")
  @Overload("value")
  @Composite
  public static Tensor scatterInPlace(Tensor self, long dim, Tensor index, Scalar value) {
    return self.copy_(self.scatter(dim, index, value));
  }

  /** Does {@code scatter_add} in place. */
  @Op("scatter_add_")
  @Composite
  public static Tensor scatterAddInPlace(Tensor self, long dim, Tensor index, Tensor src) {
    return self.copy_(self.scatterAdd(dim, index, src));
  }

  /** What happens between an indexed position of one line and element {@code i} of another. */
  private interface Move {
    void between(Line own, long position, Line other, long i);
  }

  private static Tensor scattered(Tensor self, long dim, Tensor index, Tensor src, Move move) {
    int at = Arguments.dim(self, dim);
    Arguments.sameDtype(self, src);
    Tensor result = self.clone();
    forEach(result, at, index, src, move);
    return result;
  }

  private static void forEach(Tensor self, int dim, Tensor index, Tensor other, Move move) {
    if (index.numel() == 0) {
      return;
    }
    IndexChecks.checkDtype(index);
    Tensor positions = withDimension(index);
    Lines.forEach(
        Arguments.dims(withDimension(self), dim),
        lines -> {
          for (long i = 0; i < lines[1].length(); i++) {
            long position = lines[1].getLong(i);
            if (position < 0 || position >= lines[0].length()) {
              throw IndexChecks.outside(self, dim, position);
            }
            move.between(lines[0], position, lines[2], i);
          }
        },
        corner(self, positions, dim),
        positions,
        corner(other, positions, -1));
  }

  /** The part of a tensor that the index covers, and all of one dimension. */
  private static Tensor corner(Tensor given, Tensor index, int whole) {
    Tensor tensor = withDimension(given);
    check(
        tensor.dim() == index.dim(),
        "index is %s, and must have as many dimensions as %s",
        index,
        given);
    long[] shape = index.shape();
    for (int dim = 0; dim < shape.length; dim++) {
      shape[dim] = dim == whole ? tensor.size(dim) : shape[dim];
      check(
          shape[dim] <= tensor.size(dim),
          "index is %s, which is larger than %s in dimension %s",
          index,
          given,
          dim);
    }
    return tensor.asStrided(shape, tensor.strides());
  }

  private static Tensor withDimension(Tensor tensor) {
    return tensor.dim() == 0 ? tensor.view(1) : tensor;
  }
}
