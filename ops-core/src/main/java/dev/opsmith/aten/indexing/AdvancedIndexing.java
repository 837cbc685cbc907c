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
public final class AdvancedIndexing {
  private AdvancedIndexing() {}

  /**
   * Returns a copy of what the indices select.
   *
   * @param indices from the first dimension on: null for all of one, positions in one, or a bool
   *     mask over as many as it has. They broadcast together.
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
   * Writes values, which are broadcast, where {@code index} would read. Of several writes to one
   * place, the last wins.
   *
   * @param accumulate whether to add to what is there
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

  /** Returns a copy with the values written, or added, where {@code index} would read. */
  @Op("index_put")
  @Composite
  public static Tensor indexPut(
      Tensor self,
      List<@Nullable Tensor> indices,
      Tensor values,
      @Default("False") boolean accumulate) {
    return self.clone().indexPut_(indices, values, accumulate);
  }

  /** Returns a copy of these positions of a dimension. None is negative. */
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
   * Looks up a row of {@code weight} for each index. The other arguments only bear on gradients.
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

  /** Returns the position of each element that is not zero, one in each row, in row-major order. */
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
