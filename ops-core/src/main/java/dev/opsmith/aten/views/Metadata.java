package dev.opsmith.aten.views;

import static dev.opsmith.kernel.Arguments.require;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;

/** Questions about a tensor's shape and type, as exported programs ask them. */
public final class Metadata {
  private Metadata() {}

  /** Returns the number of elements. */
  @Op("sym_numel")
  @Composite
  public static long symNumel(Tensor self) {
    return self.numel();
  }

  /** Returns the size of a dimension. */
  @Op("sym_size")
  @Overload("int")
  @Composite
  public static long symSize(Tensor self, long dim) {
    require(
        dim >= -self.dim() && dim < self.dim(),
        "aten::sym_size.int",
        "%s has no dimension %s",
        self,
        dim);
    return self.size((int) dim);
  }
}
