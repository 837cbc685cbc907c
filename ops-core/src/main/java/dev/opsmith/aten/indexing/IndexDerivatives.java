package dev.opsmith.aten.indexing;

import dev.opsmith.Gradients;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.ShapeOnly;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The gradients of indexing: a read becomes a sum of writes, and a write becomes a read. */
final class IndexDerivatives {
  private IndexDerivatives() {}

  @Derivative(of = "aten::index.Tensor", wrt = "self", complex = true)
  static Tensor index(Tensor grad, @ShapeOnly Tensor self, List<@Nullable Tensor> indices) {
    return Gradients.partial(self, total -> total.indexPut_(indices, grad, true));
  }

  @Derivative(of = "aten::index_select", wrt = "self", complex = true)
  static Tensor indexSelect(Tensor grad, @ShapeOnly Tensor self, long dim, Tensor index) {
    if (self.dim() == 0) {
      return grad;
    }
    List<@Nullable Tensor> indices =
        new ArrayList<>(Collections.nCopies(Math.floorMod(dim, self.dim()), null));
    indices.add(index.flatten());
    return index(grad, self, indices);
  }

  @Derivative(of = "aten::embedding", wrt = "weight", ignores = "sparse", complex = true)
  static Tensor embedding(
      Tensor grad,
      @ShapeOnly Tensor weight,
      Tensor indices,
      long paddingIdx,
      boolean scaleGradByFreq) {
    return index(
        embeddedRows(grad, indices, weight.size(0), paddingIdx, scaleGradByFreq),
        weight,
        List.of(indices));
  }

  /** Returns what each index adds to the gradient of its row of a table. */
  static Tensor embeddedRows(
      Tensor grad, Tensor indices, long tableSize, long paddingIdx, boolean scaleGradByFreq) {
    Tensor rows = paddingIdx < 0 ? grad : grad.maskedFill(indices.eq(paddingIdx).unsqueeze(-1), 0);
    if (!scaleGradByFreq) {
      return rows;
    }
    Tensor counts = grad.newZeros(tableSize, 1).indexPut_(List.of(indices), grad.newOnes(), true);
    return rows.div(counts.index(List.of(indices)));
  }

  @Derivative(of = "aten::index_put_", wrt = "self", complex = true)
  static Tensor putSelf(Tensor grad, List<@Nullable Tensor> indices, boolean accumulate) {
    return accumulate ? grad : grad.indexPut(indices, grad.newZeros());
  }

  @Derivative(of = "aten::index_put_", wrt = "values", complex = true)
  static Tensor putValues(Tensor grad, List<@Nullable Tensor> indices, boolean accumulate) {
    Tensor read = grad.index(indices);
    return accumulate
        ? read
        : survivors(
            read, grad.shape(), (whole, order) -> whole.indexPut_(indices, order).index(indices));
  }

  @Derivative(of = "aten::gather", wrt = "self", ignores = "sparse_grad", complex = true)
  static Tensor gather(Tensor grad, @ShapeOnly Tensor self, long dim, Tensor index) {
    if (self.dim() == 0 || index.dim() != self.dim() || index.numel() == 0) {
      return grad.newZeros(self.shape()).scatterAdd(dim, index, grad);
    }
    // In each other dimension, an element comes from its own position.
    List<@Nullable Tensor> indices = new ArrayList<>();
    for (int each = 0; each < self.dim(); each++) {
      long[] along = new long[self.dim()];
      Arrays.fill(along, 1);
      along[each] = index.size(each);
      indices.add(
          each == Math.floorMod(dim, self.dim())
              ? index
              : Ops.arange(along[each], null, null, index.device()).view(along));
    }
    return index(grad, self, indices);
  }

  @Derivative(of = "aten::scatter.src", wrt = "self", complex = true)
  static Tensor scatterSelf(Tensor grad, long dim, Tensor index) {
    return grad.scatter(dim, index, 0);
  }

  @Derivative(of = "aten::scatter.src", wrt = "src", complex = true)
  static Tensor scatterSrc(Tensor grad, long dim, Tensor index, @ShapeOnly Tensor src) {
    return inCorner(
        src,
        survivors(
            grad.gather(dim, index),
            grad.shape(),
            (whole, order) -> whole.scatter(dim, index, order).gather(dim, index)));
  }

  @Derivative(of = "aten::scatter_add", wrt = "self", complex = true)
  static Tensor scatterAddSelf(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::scatter_add", wrt = "src", complex = true)
  static Tensor scatterAddSrc(Tensor grad, long dim, Tensor index, @ShapeOnly Tensor src) {
    return inCorner(src, grad.gather(dim, index));
  }

  @Derivative(of = "aten::masked_scatter", wrt = "self", complex = true)
  static Tensor maskedScatterSelf(Tensor grad, Tensor mask) {
    return grad.maskedFill(mask, 0);
  }

  /** Counting the mask's elements up to each place avoids a shape that depends on the data. */
  @Derivative(of = "aten::masked_scatter", wrt = "source", complex = true)
  static Tensor maskedScatterSource(Tensor grad, Tensor mask, @ShapeOnly Tensor source) {
    Tensor isTaken = mask.expand(grad.shape()).flatten();
    // The places that took nothing add their gradients to a spare element in front.
    Tensor places = isTaken.cumsum(0).mul(isTaken);
    return grad.newZeros(source.numel() + 1)
        .scatterAdd(0, places, grad.flatten())
        .slice(0, 1L)
        .view(source.shape());
  }

  /**
   * Clears the gradient of each value that a later one overwrote, found by writing their numbers.
   */
  private static Tensor survivors(Tensor read, long[] shape, BinaryOperator<Tensor> writeAndRead) {
    Tensor order = Ops.arange(read.numel(), null, null, read.device()).view(read.shape());
    return read.maskedFill(writeAndRead.apply(order.newZeros(shape), order).ne(order), 0);
  }

  /** A source may be larger than the index, and the rest of it goes unused. */
  static Tensor inCorner(Tensor src, Tensor used) {
    Tensor whole = used.newZeros(src.shape());
    if (used.numel() > 0) {
      long[] corner =
          used.dim() == src.dim() ? used.shape() : src.dim() == 0 ? new long[0] : new long[] {1};
      whole.asStrided(corner, whole.strides()).copy_(used.reshape(corner));
    }
    return whole;
  }
}
