package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.require;
import static dev.opsmith.kernel.Arguments.within;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Lines;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Reduce;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Indexing by tensors, as NumPy does it. */
public final class Subscripts {
  private Subscripts() {}

  /**
   * Returns a copy of what the indices select.
   *
   * @param indices from the first dimension on: null for all of one, positions in one, or a bool
   *     mask over as many as it has. They broadcast together.
   */
  @Op("index")
  @Overload("Tensor")
  public static Tensor index(Tensor self, List<@Nullable Tensor> indices) {
    String op = "aten::index.Tensor";
    return subscript(op, self, indices).read(op);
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
    String op = "aten::index_put_";
    Tensor own =
        values.isNumber() ? within(op, () -> self.newEmpty().fill_(values.item())) : values;
    Arguments.sameDtype(op, self, own);
    Outputs.checkWritable(op, self);
    subscript(op, self, indices)
        .write(op, Elements.mayOverlap(self, own) ? within(op, own::clone) : own, accumulate);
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
    return within("aten::index_put", () -> self.clone().indexPut_(indices, values, accumulate));
  }

  /** Returns a copy of these positions of a dimension. None is negative. */
  @Op("index_select")
  public static Tensor indexSelect(Tensor self, long dim, Tensor index) {
    String op = "aten::index_select";
    int at = Arguments.dim(op, self, dim);
    require(index.dim() <= 1, op, "index is %s, and must have at most one dimension", index);
    if (self.dim() == 0) {
      require(index.numel() == 1, op, "%s takes one position, but index is %s", self, index);
      return new Subscript(op, self.view(1), new Tensor[] {index.view()}, false).read(op);
    }
    @Nullable Tensor[] positions = new Tensor[self.dim()];
    positions[at] = index.view(index.numel());
    return new Subscript(op, self, positions, false).read(op);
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
    String op = "aten::embedding";
    require(weight.dim() == 2, op, "weight is %s, and must be a matrix", weight);
    long[] shape = Arrays.copyOf(indices.shape(), indices.dim() + 1);
    shape[indices.dim()] = weight.size(1);
    return within(op, () -> weight.indexSelect(0, indices.flatten()).view(shape));
  }

  /** Returns the position of each element that is not zero, one in each row, in row-major order. */
  @Op("nonzero")
  public static Tensor nonzero(Tensor self) {
    String op = "aten::nonzero";
    boolean[] all = Arguments.dimsOrAll(op, self, null);
    long count =
        Reduce.along(
                op,
                self,
                all,
                false,
                DType.INT64,
                (line, out) -> out.setDouble(0, line.sum(value -> value != 0 ? 1 : 0)))
            .getLong();
    Tensor result = Outputs.allocate(op, DType.INT64, count, self.dim());
    long[] positions = result.storage().longs();
    long[] shape = self.shape();
    Lines.forEach(
        all,
        lines -> {
          int at = 0;
          for (long i = 0; at < positions.length; i++) {
            if (lines[0].getDouble(i) != 0) {
              long rest = i;
              for (int dim = shape.length - 1; dim >= 0; dim--) {
                positions[at + dim] = rest % shape[dim];
                rest /= shape[dim];
              }
              at += shape.length;
            }
          }
        },
        self);
    return result;
  }

  private static Subscript subscript(String op, Tensor self, List<@Nullable Tensor> indices) {
    require(
        indices.stream().anyMatch(Objects::nonNull), op, "needs at least one index for %s", self);
    @Nullable Tensor[] positions = new Tensor[self.dim()];
    int dim = 0;
    for (Tensor index : indices) {
      boolean isMask = index != null && index.dtype() == DType.BOOL;
      int end = dim + (index != null && isMask ? index.dim() : 1);
      require(end <= self.dim(), op, "there are more indices than %s has dimensions", self);
      if (index != null && isMask) {
        require(
            end > dim && Arrays.equals(index.shape(), Arrays.copyOfRange(self.shape(), dim, end)),
            op,
            "the mask %s does not fit %s from dimension %s on",
            index,
            self,
            dim);
        Tensor found = within(op, index::nonzero);
        for (int each = dim; each < end; each++) {
          positions[each] = found.select(1, each - dim);
        }
      } else {
        positions[dim] = index;
      }
      dim = end;
    }
    return new Subscript(op, self, positions, true);
  }
}
