package acme;

import dev.opsmith.*;
import dev.opsmith.annotation.*;
import dev.opsmith.kernel.*;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of each kind of declaration, so that the generated code uses all of the run time's SPI. */
public final class Kernels {
  public enum Side { LOW, HIGH }

  public record Halves(Tensor first, Tensor second) {}

  @Op("scale") @Pointwise(vector = Twins.class)
  static double scale(double self, @Uniform @Default("2") int factor) {
    return self * factor;
  }

  @Pointwise
  static long scale(long self, int factor) throws ArithmeticException {
    return Math.multiplyExact(self, factor);
  }

  @Derivative(of = "acme::scale", wrt = "self")
  static Tensor scaleGradient(Tensor grad, int factor) {
    return grad.mul(factor);
  }

  @Op("above") @Pointwise
  static boolean above(double self, double other) {
    return self > other;
  }

  @Op("keep") @Pointwise
  static float keep(boolean mask, float self) {
    return mask ? self : 0;
  }

  @Op("range")
  static Tensor range(Tensor self, @Default("-1") long dim) {
    return Reduce.floating("acme::range", self, dim, line -> line.max() - line.min());
  }

  @Op("range") @Overload("out")
  static Tensor rangeOut(Tensor self, @Default("-1") long dim, @Out Tensor out) {
    return Outputs.prepare("acme::range.out", out, self.dtype()).copy_(range(self, dim));
  }

  @Op("halves") @Composite
  static Halves halves(Tensor self) {
    List<Tensor> parts = self.chunk(2);
    return new Halves(parts.get(0).clone(), parts.get(1).clone());
  }

  @Op("pick") @Composite
  static Tensor pick(
      List<Tensor> tensors, @Default("low") Side side, @Default("None") @Nullable Scalar shift) {
    return tensors.get(side.ordinal()).add(shift == null ? 0 : shift);
  }

  @Op("bump_")
  static void bump(@Mutable List<Tensor> tensors, List<Scalar> steps) {
    for (int i = 0; i < tensors.size(); i++) {
      tensors.get(i).add_(steps.get(i));
    }
  }

  @Op("area")
  static long area(@Length(2) long[] size, @Default("1") long factor) {
    return size[0] * size[1] * factor;
  }
}
