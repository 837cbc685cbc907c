package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.ArgumentTags;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Indexing by tensors, as NumPy does it. */
@ParamDoc(
    name = "indices",
    text =
        "one entry for each dimension from the first on: null to keep the whole dimension,"
            + " an int64 or int32 tensor of positions, in which a negative one counts from the"
            + " end, or a bool mask, which covers as many dimensions as it has; at least one entry"
            + " must not be null")
@ParamDoc(
    name = "values",
    text =
        "the values, with the dtype of {@code self}; they are broadcast to the shape that"
            + " {@code index} would return")
public final class AdvancedIndexing {
  private AdvancedIndexing() {}

  /**
   * Selects elements of a tensor by tensors of positions or by masks, as NumPy's advanced indexing
   * does. For a matrix and two vectors, {@code result[i]} is {@code self[rows[i]][columns[i]]}.
   *
   * <p>The tensors of positions are broadcast together, and a mask stands for the positions of its
   * true elements. Dimensions after the last entry are kept whole.
   *
   * @return a new tensor in which the broadcast shape of the positions replaces the indexed
   *     dimensions; that shape comes first if those dimensions are not adjacent
   */
  @Op("index")
  @Overload("Tensor")
  public static Tensor index(
      Tensor self, @ArgumentTags(ArgumentTag.SELECTS_IF_BOOL) List<@Nullable Tensor> indices) {
    Tensor only = indices.size() == 1 ? indices.get(0) : null;
    if (only != null
        && only.dim() > 0
        && Arguments.isMask(only)
        && Arrays.equals(only.shape(), self.shape())) {
      return Masks.select(self, only);
    }
    return new IndexedElements(Subscript.of(self, indices, Tensor::nonzero), /* wraps= */ true)
        .read();
  }

  /**
   * Writes values in place to the elements of a tensor that tensors of positions or masks select.
   * These are the elements that {@code index} would read. If several values replace the same
   * element, the last one wins.
   *
   * @param self the tensor to write to
   * @param accumulate whether to add to what is there
   * @return {@code self}
   */
  @Op("index_put_")
  public static Tensor indexPutInPlace(
      Tensor self,
      List<@Nullable Tensor> indices,
      Tensor values,
      @Default("False") boolean accumulate) {
    Tensor own = IndexShapes.valuesToPut(self, values);
    new IndexedElements(Subscript.of(self, indices, Tensor::nonzero), /* wraps= */ true)
        .write(Elements.mayOverlap(self, own) ? own.clone() : own, accumulate);
    return self;
  }

  /**
   * Returns a copy of a tensor with values written to the elements that tensors of positions or
   * masks select. These are the elements that {@code index} would read. If several values replace
   * the same element, the last one wins.
   *
   * @param self the tensor to copy
   * @return a new tensor with the shape of {@code self}
   */
  @Op("index_put")
  @Composite
  public static Tensor indexPut(
      Tensor self,
      List<@Nullable Tensor> indices,
      Tensor values,
      @Default("False") boolean accumulate) {
    return self.clone().indexPut_(indices, values, accumulate);
  }

  /**
   * Copies the slices at given positions of a dimension, such as some rows of a matrix. A position
   * may occur more than once.
   *
   * @param index the int64 or int32 positions, as a vector or a tensor with no dimensions; none may
   *     be negative
   * @return a new tensor with the shape of {@code self}, except that dimension {@code dim} has one
   *     position for each element of {@code index}
   */
  @Op("index_select")
  public static Tensor indexSelect(Tensor self, long dim, Tensor index) {
    return new IndexedElements(IndexShapes.selection(self, dim, index), /* wraps= */ false).read();
  }

  @Kernel(value = "aten::index_select", backend = Backend.class)
  static Tensor portableIndexSelect(Tensor self, long dim, Tensor index) {
    if (self.dim() == 0) {
      return self.gather(0, index.view());
    }
    int at = Arguments.dim(self, dim);
    long[] shape = self.shape();
    shape[at] = index.numel();
    long[] along =
        LongStream.range(at, self.dim()).map(each -> each == at ? shape[at] : 1).toArray();
    return self.gather(at, index.view(along).expand(shape));
  }

  /**
   * Looks up a row of an embedding table for each index. The arguments after {@code indices} affect
   * only the gradient.
   *
   * @param weight the table, of shape {@code [rows, features]}
   * @param indices the int64 or int32 rows to look up, in any shape; none may be negative
   * @param paddingIdx a row that receives no gradient; a negative number means none
   * @return a new tensor with the shape of {@code indices} followed by {@code features}, and the
   *     dtype of {@code weight}
   */
  @Op("embedding")
  @Composite
  public static Tensor embedding(
      Tensor weight,
      Tensor indices,
      @Default("-1") long paddingIdx,
      @Default("False") boolean scaleGradByFreq,
      @Default("False") boolean sparse) {
    check(weight.dim() == 2, "weight is %s, and must be a matrix", weight);
    long[] shape = Arrays.copyOf(indices.shape(), indices.dim() + 1);
    shape[indices.dim()] = weight.size(1);
    return weight.indexSelect(0, indices.flatten()).view(shape);
  }

  /**
   * Returns the coordinates of the elements that are not zero, in row-major order.
   *
   * @param self the tensor to search, which must not be complex
   * @return an int64 matrix of shape {@code [count, self.dim()]}, with the coordinates of one
   *     element in each row
   */
  @Op("nonzero")
  @Tags(Tag.DATA_DEPENDENT_SHAPE)
  public static Tensor nonzero(Tensor self) {
    RealNumbers.require(self);
    int[] places = Masks.placesOf(self);
    long[] shape = self.shape();
    Tensor result = Outputs.allocate(DType.INT64, places.length, shape.length);
    long[] rows = result.storage().longs();
    int last = shape.length - 1;
    int lineStart = 0;
    long lineEnd = 0;
    for (int i = 0, at = 0; at < rows.length; i++, at += shape.length) {
      // Only the first element of each line needs divisions.
      boolean startsLine = places[i] >= lineEnd;
      long rest = places[i];
      for (int dim = last; startsLine && dim >= 0; dim--) {
        rows[at + dim] = rest % shape[dim];
        rest /= shape[dim];
      }
      if (startsLine) {
        lineStart = places[i] - (int) rows[at + last];
        lineEnd = lineStart + shape[last];
      } else {
        for (int dim = 0; dim < last; dim++) {
          rows[at + dim] = rows[at + dim - shape.length];
        }
        rows[at + last] = (long) places[i] - lineStart;
      }
    }
    return result;
  }
}
