package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.check;
import static dev.opsmith.kernel.Arguments.refuse;

import dev.opsmith.DType;
import dev.opsmith.Tensor;

/** Refusals of a tensor of positions. */
final class IndexChecks {
  private IndexChecks() {}

  static void checkDtype(Tensor positions) {
    check(
        positions.dtype() == DType.INT64 || positions.dtype() == DType.INT32,
        "positions are int64 or int32, but got %s",
        positions);
  }

  static IllegalArgumentException outside(Tensor self, int dim, long position) {
    return refuse("%s has no position %s in dimension %s", self, position, dim);
  }

  static void checkHasPositions(Tensor self, int dim) {
    check(self.dim() == 0 || self.size(dim) > 0, "%s has no positions in dimension %s", self, dim);
  }
}
