package dev.opsmith.aten.indexing;

import static dev.opsmith.kernel.Arguments.refusal;
import static dev.opsmith.kernel.Arguments.require;

import dev.opsmith.DType;
import dev.opsmith.Tensor;

/** Refusals of a tensor of positions. */
final class Positions {
  private Positions() {}

  static void checkDtype(String op, Tensor positions) {
    require(
        positions.dtype() == DType.INT64 || positions.dtype() == DType.INT32,
        op,
        "positions are int64 or int32, but got %s",
        positions);
  }

  static IllegalArgumentException outside(String op, Tensor self, int dim, long position) {
    return refusal(op, "%s has no position %s in dimension %s", self, position, dim);
  }
}
