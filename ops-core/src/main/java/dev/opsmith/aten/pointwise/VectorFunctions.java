package dev.opsmith.aten.pointwise;

import static dev.opsmith.aten.floats.VectorMath.everywhere;

import dev.opsmith.aten.floats.VectorMath;
import jdk.incubator.vector.FloatVector;

/**
 * The vector twins of the float32 functions that networks use. Each rounds as its scalar body does.
 */
public final class VectorFunctions {
  private VectorFunctions() {}

  public static FloatVector exp(FloatVector self) {
    return VectorMath.exp(self);
  }

  public static FloatVector tanh(FloatVector self) {
    return VectorMath.tanh(self);
  }

  public static FloatVector erf(FloatVector self) {
    return VectorMath.erf(self);
  }

  public static FloatVector sqrt(FloatVector self) {
    return self.sqrt();
  }

  public static FloatVector relu(FloatVector self) {
    return self.blend(everywhere(0), self.lt(everywhere(0)));
  }

  public static FloatVector sigmoid(FloatVector self) {
    return everywhere(1).div(VectorMath.exp(self.neg()).add(everywhere(1)));
  }

  public static FloatVector silu(FloatVector self) {
    return self.div(VectorMath.exp(self.neg()).add(everywhere(1)));
  }

  public static FloatVector hardswish(FloatVector self) {
    return self.mul(VectorMath.clamp(self.add(everywhere(3)), 0, 6)).div(everywhere(6));
  }

  public static FloatVector gelu(FloatVector self, String approximate) {
    FloatVector half = self.mul(everywhere(0.5f));
    if (Activations.isExact(approximate)) {
      return half.fma(VectorMath.erf(self.mul(everywhere(Activations.ROOT_HALF))), half);
    }
    return half.fma(
        VectorMath.tanh(
            self.mul(self)
                .fma(everywhere(Activations.CUBIC), everywhere(Activations.LINEAR))
                .mul(self)),
        half);
  }
}
