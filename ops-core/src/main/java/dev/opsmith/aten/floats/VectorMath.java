package dev.opsmith.aten.floats;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** {@link FloatMath}, a vector at a time. Each method is short enough for C2 to inline. */
public final class VectorMath {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  private VectorMath() {}

  public static FloatVector exp(FloatVector value) {
    FloatVector x = clamp(value, FloatMath.EXP_LOWEST, FloatMath.EXP_HIGHEST);
    FloatVector rounded = x.fma(everywhere(FloatMath.LOG2_E), everywhere(FloatMath.ROUNDER));
    FloatVector sum = expOfRest(x, rounded.sub(everywhere(FloatMath.ROUNDER)));
    IntVector twice = rounded.reinterpretAsInts().add(2 * 127);
    IntVector half = twice.lanewise(VectorOperators.ASHR, 1);
    return sum.mul(half.lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats())
        .mul(twice.sub(half).lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats());
  }

  static FloatVector raisedExp(FloatVector value) {
    FloatVector lowest = everywhere(FloatMath.RAISED_LOWEST);
    FloatVector x = value.blend(lowest, value.lt(lowest));
    FloatVector rounded = x.fma(everywhere(FloatMath.LOG2_E), everywhere(FloatMath.RAISED_ROUNDER));
    return expOfRest(x, rounded.sub(everywhere(FloatMath.RAISED_ROUNDER)))
        .mul(rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats());
  }

  private static FloatVector expOfRest(FloatVector x, FloatVector n) {
    FloatVector r =
        n.fma(everywhere(-FloatMath.LN2_LOW), n.fma(everywhere(-FloatMath.LN2_HIGH), x));
    return r.fma(everywhere(FloatMath.E6), everywhere(FloatMath.E5))
        .fma(r, everywhere(FloatMath.E4))
        .fma(r, everywhere(FloatMath.E3))
        .fma(r, everywhere(FloatMath.E2))
        .fma(r, everywhere(1))
        .fma(r, everywhere(1));
  }

  public static FloatVector tanh(FloatVector value) {
    FloatVector x = clamp(value, -FloatMath.TANH_LIMIT, FloatMath.TANH_LIMIT);
    FloatVector s = x.mul(x);
    return x.mul(
            s.fma(everywhere(FloatMath.TANH_P4), everywhere(FloatMath.TANH_P3))
                .fma(s, everywhere(FloatMath.TANH_P2))
                .fma(s, everywhere(FloatMath.TANH_P1))
                .fma(s, everywhere(1)))
        .div(
            s.fma(everywhere(FloatMath.TANH_Q4), everywhere(FloatMath.TANH_Q3))
                .fma(s, everywhere(FloatMath.TANH_Q2))
                .fma(s, everywhere(FloatMath.TANH_Q1))
                .fma(s, everywhere(1)));
  }

  public static FloatVector erf(FloatVector value) {
    FloatVector x = clamp(value, -FloatMath.ERF_LIMIT, FloatMath.ERF_LIMIT);
    FloatVector s = x.mul(x);
    return x.mul(
            s.fma(everywhere(FloatMath.ERF_P5), everywhere(FloatMath.ERF_P4))
                .fma(s, everywhere(FloatMath.ERF_P3))
                .fma(s, everywhere(FloatMath.ERF_P2))
                .fma(s, everywhere(FloatMath.ERF_P1))
                .fma(s, everywhere(FloatMath.ERF_P0)))
        .div(
            s.fma(everywhere(FloatMath.ERF_Q5), everywhere(FloatMath.ERF_Q4))
                .fma(s, everywhere(FloatMath.ERF_Q3))
                .fma(s, everywhere(FloatMath.ERF_Q2))
                .fma(s, everywhere(FloatMath.ERF_Q1))
                .fma(s, everywhere(1)));
  }

  /** Java's min and max take several instructions each, for the sake of signed zeros. */
  public static FloatVector clamp(FloatVector x, float low, float high) {
    return x.blend(everywhere(low), x.lt(everywhere(low)))
        .blend(everywhere(high), everywhere(high).lt(x));
  }

  public static FloatVector everywhere(float value) {
    return FloatVector.broadcast(FLOATS, value);
  }
}
