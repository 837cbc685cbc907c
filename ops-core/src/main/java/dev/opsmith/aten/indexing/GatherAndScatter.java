package dev.opsmith.aten.indexing;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;

/** Reads and writes along one dimension, with a position of its own for each element. */
public final class GatherAndScatter {
  private GatherAndScatter() {}

  /** For dimension 1 of a matrix, {@code result[i][j]} is {@code self[i][index[i][j]]}. */
  @Op("gather")
  public static Tensor gather(
      Tensor self, long dim, Tensor index, @KeywordOnly @Default("False") boolean sparseGrad) {
    Tensor result = IndexShapes.gather(self, dim, index, sparseGrad);
    new IndexedLines(self, dim, index).read(result);
    return result;
  }

  /**
   * Returns a copy in which, for dimension 1 of a matrix, {@code [i][index[i][j]]} is {@code
   * src[i][j]}.
   */
  @Op(value = "scatter", variants = Op.Variant.IN_PLACE)
  @Overload("src")
  public static Tensor scatter(Tensor self, long dim, Tensor index, Tensor src) {
    return new IndexedLines(IndexShapes.scatter(self, dim, index, src), dim, index)
        .write(src, Moves.Combine.SET);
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
    return new IndexedLines(IndexShapes.scatterAdd(self, dim, index, src), dim, index)
        .write(src, Moves.Combine.SUM);
  }
}
