package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.aten.floats.RealNumbers;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The Meta kernels of indexing, whose checks the CPU's kernels use too. Only those can tell whether
 * a position is in range.
 */
final class IndexShapes {
  private IndexShapes() {}

  @Kernel(value = "aten::index.Tensor", backend = Meta.class)
  static Tensor index(Tensor self, List<@Nullable Tensor> indices) {
    return Subscript.of(self, indices, Tensor::nonzero).allocate();
  }

  @Kernel(value = "aten::index_put_", backend = Meta.class)
  static Tensor indexPut(
      Tensor self, List<@Nullable Tensor> indices, Tensor values, boolean accumulate) {
    Tensor own = valuesToPut(self, values);
    // How many elements a mask selects is unknown, and one of them broadcasts with any other index.
    Subscript subscript =
        Subscript.of(
            self,
            indices,
            mask -> mask.newEmpty(new long[] {Math.min(1, mask.numel()), mask.dim()}, DType.INT64));
    if (indices.stream().noneMatch(index -> index != null && Arguments.isMask(index))) {
      Arguments.stretch(own, subscript.shape());
    }
    return self;
  }

  @Kernel(value = "aten::index_select", backend = Meta.class)
  static Tensor indexSelect(Tensor self, long dim, Tensor index) {
    return selection(self, dim, index).allocate();
  }

  @Kernel(value = "aten::gather", backend = Meta.class)
  static Tensor gather(Tensor self, long dim, Tensor index, boolean sparseGrad) {
    checkIndex(self, Arguments.dim(self, dim), index);
    return Outputs.allocateOn(self.device(), self.dtype(), index.shape());
  }

  @Kernel(value = "aten::scatter.src", backend = Meta.class)
  static Tensor scatter(Tensor self, long dim, Tensor index, Tensor src) {
    int at = Arguments.dim(self, dim);
    Arguments.sameDtype(self, src);
    checkIndex(self, at, index);
    if (index.numel() > 0) {
      checkCovers(src, index, -1);
    }
    return self.clone();
  }

  @Kernel(value = "aten::scatter_add", backend = Meta.class)
  static Tensor scatterAdd(Tensor self, long dim, Tensor index, Tensor src) {
    Tensor result = scatter(self, dim, index, src);
    if (index.numel() > 0) {
      RealNumbers.require(self);
    }
    return result;
  }

  /**
   * The composite's body counts the mask's elements, though the result's shape does not depend on
   * them.
   */
  @Kernel(value = "aten::masked_scatter", backend = Meta.class)
  static Tensor maskedScatter(Tensor self, Tensor mask, Tensor source) {
    return Outputs.allocateOn(self.device(), self.dtype(), scatteredShape(self, mask, source));
  }

  static long[] scatteredShape(Tensor self, Tensor mask, Tensor source) {
    long[] shape = covered(self, mask);
    Arguments.sameDtype(self, source);
    return shape;
  }

  static long[] covered(Tensor self, Tensor mask) {
    check(mask.dtype() == DType.BOOL, "the mask is %s, and must be bool", mask);
    return Arguments.broadcast(self.shape(), mask.shape());
  }

  /**
   * Checks the tensors of {@code index_put_}, and returns the values in the dtype of {@code self}.
   */
  static Tensor valuesToPut(Tensor self, Tensor values) {
    Tensor own = values.isNumber() ? self.newEmpty().fill_(values.item()) : values;
    Arguments.sameDtype(self, own);
    Outputs.checkWritable(self);
    return own;
  }

  static Subscript selection(Tensor self, long dim, Tensor index) {
    int at = Arguments.dim(self, dim);
    check(index.dim() <= 1, "index is %s, and must have at most one dimension", index);
    if (self.dim() == 0) {
      check(index.numel() == 1, "%s takes one position, but index is %s", self, index);
      return new Subscript(self.view(1), new Tensor[] {index.view()});
    }
    @Nullable Tensor[] positions = new Tensor[self.dim()];
    positions[at] = index.view(index.numel());
    return new Subscript(self, positions);
  }

  private static void checkIndex(Tensor self, int dim, Tensor index) {
    if (index.numel() > 0) {
      IndexChecks.checkDtype(index);
      checkCovers(self, index, dim);
      IndexChecks.checkHasPositions(self, dim);
    }
  }

  /** Refuses a tensor that is smaller than the index in any dimension but one. */
  private static void checkCovers(Tensor tensor, Tensor index, int except) {
    long[] shape = tensor.dim() == 0 ? new long[] {1} : tensor.shape();
    long[] needed = index.dim() == 0 ? new long[] {1} : index.shape();
    check(
        shape.length == needed.length,
        "index is %s, and must have as many dimensions as %s",
        index,
        tensor);
    for (int dim = 0; dim < shape.length; dim++) {
      check(
          dim == except || needed[dim] <= shape[dim],
          "index is %s, which is larger than %s in dimension %s",
          index,
          tensor,
          dim);
    }
  }
}
