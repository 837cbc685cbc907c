package dev.opsmith.aten.indexing;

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

/** Reads and writes along one dimension, with a position of its own for each element. */
public final class GatherAndScatter {
  private GatherAndScatter() {}

  /** For dimension 1 of a matrix, {@code result[i][j]} is {@code self[i][index[i][j]]}. */
  @Op("gather")
  public static Tensor gather(
      Tensor self, long dim, Tensor index, @KeywordOnly @Default("False") boolean sparseGrad) {
    Tensor result = IndexShapes.gather(self, dim, index, sparseGrad);
    forEach(
        self,
        Arguments.dim(self, dim),
        index,
        result,
        (own, position, other, i) -> other.set(i, own, position));
    return result;
  }

  /**
   * Returns a copy in which, for dimension 1 of a matrix, {@code [i][index[i][j]]} is {@code
   * src[i][j]}.
   */
  @Op(value = "scatter", variants = Op.Variant.IN_PLACE)
  @Overload("src")
  public static Tensor scatter(Tensor self, long dim, Tensor index, Tensor src) {
    return scattered(IndexShapes.scatter(self, dim, index, src), dim, index, src, Line::set);
  }

  /** Returns a copy with a number wherever {@code scatter} would write. */
  @Op(value = "scatter", variants = Op.Variant.IN_PLACE)
  @Overload("value")
  @Composite
  public static Tensor scatter(Tensor self, long dim, Tensor index, Scalar value) {
    return self.scatter(dim, index, self.newEmpty().fill_(value).expand(index.shape()));
  }

  /** Returns a copy to which {@code src} is added wherever {@code scatter} would write it. */
  @Op(value = "scatter_add", variants = Op.Variant.IN_PLACE)
  public static Tensor scatterAdd(Tensor self, long dim, Tensor index, Tensor src) {
    return scattered(
        IndexShapes.scatterAdd(self, dim, index, src),
        dim,
        index,
        src,
        self.dtype().isFloatingPoint()
            ? (own, position, other, i) ->
                own.setDouble(position, own.getDouble(position) + other.getDouble(i))
            : (own, position, other, i) ->
                own.setLong(position, own.getLong(position) + other.getLong(i)));
  }

  /** What happens between an indexed position of one line and element {@code i} of another. */
  private interface Move {
    void between(Line own, long position, Line other, long i);
  }

  private static Tensor scattered(Tensor result, long dim, Tensor index, Tensor src, Move move) {
    forEach(result, Arguments.dim(result, dim), index, src, move);
    return result;
  }

  private static void forEach(Tensor self, int dim, Tensor index, Tensor other, Move move) {
    if (index.numel() == 0) {
      return;
    }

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

  /** Returns the part of a tensor that the index covers, with all of one dimension. */
  private static Tensor corner(Tensor given, Tensor index, int whole) {
    Tensor tensor = withDimension(given);
    long[] shape = index.shape();
    if (whole >= 0) {
      shape[whole] = tensor.size(whole);
    }
    return tensor.asStrided(shape, tensor.strides());
  }

  private static Tensor withDimension(Tensor tensor) {
    return tensor.dim() == 0 ? tensor.view(1) : tensor;
  }
}
