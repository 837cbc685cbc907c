package dev.opsmith.aten.pointwise;

import static jdk.incubator.vector.FloatVector.broadcast;

import dev.opsmith.aten.floats.VectorMath;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector twins of the float32 functions that networks use. Each rounds as its scalar body does.
 */
public final class VectorFunctions {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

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
    return self.blend(broadcast(FLOATS, 0), self.lt(broadcast(FLOATS, 0)));
  }

  public static FloatVector sigmoid(FloatVector self) {
    return broadcast(FLOATS, 1).div(VectorMath.exp(self.neg()).add(broadcast(FLOATS, 1)));
  }

  public static FloatVector silu(FloatVector self) {
    return self.div(VectorMath.exp(self.neg()).add(broadcast(FLOATS, 1)));
  }

  public static FloatVector hardswish(FloatVector self) {
    return self.mul(VectorMath.clamp(self.add(broadcast(FLOATS, 3)), 0, 6))
        .div(broadcast(FLOATS, 6));
  }

  public static FloatVector gelu(FloatVector self, String approximate) {
    FloatVector half = self.mul(broadcast(FLOATS, 0.5f));
    if (Gelu.isExact(approximate)) {
      return half.fma(VectorMath.erf(self.mul(broadcast(FLOATS, Gelu.ROOT_HALF))), half);
    }
    return half.fma(
        VectorMath.tanh(
            self.mul(self)
                .fma(broadcast(FLOATS, Gelu.CUBIC), broadcast(FLOATS, Gelu.LINEAR))
                .mul(self)),
        half);
  }
}
