package dev.opsmith.aten.pointwise;

import dev.opsmith.Scalar;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;

/** The vector twins of the commonest operators. Each rounds exactly as its scalar body does. */
public final class VectorArithmetic {
  private VectorArithmetic() {}

  public static FloatVector add(FloatVector self, FloatVector other, Scalar alpha) {
    return self.add(other.mul(Alpha.numeric(alpha).floatValue()));
  }

  public static DoubleVector add(DoubleVector self, DoubleVector other, Scalar alpha) {
    return self.add(other.mul(Alpha.numeric(alpha).doubleValue()));
  }

  public static FloatVector mul(FloatVector self, FloatVector other) {
    return self.mul(other);
  }

  public static DoubleVector mul(DoubleVector self, DoubleVector other) {
    return self.mul(other);
  }

  public static FloatVector div(FloatVector self, FloatVector other) {
    return self.div(other);
  }

  public static DoubleVector div(DoubleVector self, DoubleVector other) {
    return self.div(other);
  }
}
