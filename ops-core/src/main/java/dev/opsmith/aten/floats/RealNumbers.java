package dev.opsmith.aten.floats;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Tensor;

/** The checks of a kernel that reads elements as real numbers. */
public final class RealNumbers {
  private RealNumbers() {}

  /** Refuses a complex tensor, unless it is empty and so has nothing to be read. */
  public static void require(Tensor tensor) {
    check(
        !tensor.dtype().isComplex() || tensor.numel() == 0,
        "there is no such operation on %s; take real(), imag() or abs() first",
        tensor.dtype());
  }

  /** Refuses a tensor unless it has exactly one element, which is real. */
  public static void requireOne(Tensor self) {
    check(self.numel() == 1, "%s has %s elements, not one", self, self.numel());
    check(!self.dtype().isComplex(), "%s is no real number; use getComplex", self);
  }
}
