package dev.opsmith.aten.indexing;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;

/** Reads and writes along one dimension, with a position of its own for each element. */
@ParamDoc(name = "self", text = "the tensor whose elements are the starting values")
@ParamDoc(
    name = "index",
    text =
        "the int64 or int32 positions along {@code dim}, none of them negative; it has as"
            + " many dimensions as {@code self}, and is no larger than {@code self} in any other"
            + " dimension")
public final class GatherAndScatter {
  private GatherAndScatter() {}

  /**
   * Reads elements along one dimension, with a separate position for each element of the result.
   * For dimension 1 of a matrix, {@code result[i][j]} is {@code self[i][index[i][j]]}.
   *
   * @param self the tensor to read from
   * @param sparseGrad has no effect, because the gradient is always dense
   * @return a new tensor with the shape of {@code index} and the dtype of {@code self}
   */
  @Op("gather")
  public static Tensor gather(
      Tensor self, long dim, Tensor index, @KeywordOnly @Default("False") boolean sparseGrad) {
    Tensor result = IndexShapes.gather(self, dim, index, sparseGrad);
    new IndexedLines(self, dim, index).read(result);
    return result;
  }

  /**
   * Writes values to given positions along one dimension, with a separate position for each value.
   * For dimension 1 of a matrix, {@code result[i][index[i][j]]} is {@code src[i][j]}, and the other
   * elements are those of {@code self}. If several values go to the same element, the last one
   * wins.
   *
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "scatter", variants = Op.Variant.IN_PLACE)
  @Overload("src")
  public static Tensor scatter(Tensor self, long dim, Tensor index, Tensor src) {
    return new IndexedLines(IndexShapes.scatter(self, dim, index, src), dim, index)
        .write(src, Moves.Combine.SET);
  }

  /**
   * Writes one number to given positions along one dimension. For dimension 1 of a matrix, {@code
   * result[i][index[i][j]]} is {@code value}, and the other elements are those of {@code self}.
   *
   * @param value the number to write, which must be within the range of the dtype of {@code self}
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "scatter", variants = Op.Variant.IN_PLACE)
  @Overload("value")
  @Composite
  public static Tensor scatter(Tensor self, long dim, Tensor index, Scalar value) {
    return self.scatter(dim, index, self.newEmpty().fill_(value).expand(index.shape()));
  }

  /**
   * Adds values to the elements at given positions along one dimension. For dimension 1 of a
   * matrix, {@code src[i][j]} is added to element {@code [i][index[i][j]]}. All the values for a
   * repeated position are added.
   *
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "scatter_add", variants = Op.Variant.IN_PLACE)
  public static Tensor scatterAdd(Tensor self, long dim, Tensor index, Tensor src) {
    return new IndexedLines(IndexShapes.scatterAdd(self, dim, index, src), dim, index)
        .write(src, Moves.Combine.SUM);
  }
}
