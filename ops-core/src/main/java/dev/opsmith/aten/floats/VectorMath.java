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
    FloatVector rounded = x.fma(of(FloatMath.LOG2_E), of(FloatMath.ROUNDER));
    FloatVector n = rounded.sub(of(FloatMath.ROUNDER));
    FloatVector r = n.fma(of(-FloatMath.LN2_LOW), n.fma(of(-FloatMath.LN2_HIGH), x));
    FloatVector sum =
        r.fma(of(FloatMath.E6), of(FloatMath.E5))
            .fma(r, of(FloatMath.E4))
            .fma(r, of(FloatMath.E3))
            .fma(r, of(FloatMath.E2))
            .fma(r, of(1))
            .fma(r, of(1));
    IntVector twice = rounded.reinterpretAsInts().add(2 * 127);
    IntVector half = twice.lanewise(VectorOperators.ASHR, 1);
    return sum.mul(half.lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats())
        .mul(twice.sub(half).lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats());
  }

  public static FloatVector tanh(FloatVector value) {
    FloatVector x = clamp(value, -FloatMath.TANH_LIMIT, FloatMath.TANH_LIMIT);
    FloatVector s = x.mul(x);
    return x.mul(
            s.fma(of(FloatMath.TANH_P4), of(FloatMath.TANH_P3))
                .fma(s, of(FloatMath.TANH_P2))
                .fma(s, of(FloatMath.TANH_P1))
                .fma(s, of(1)))
        .div(
            s.fma(of(FloatMath.TANH_Q4), of(FloatMath.TANH_Q3))
                .fma(s, of(FloatMath.TANH_Q2))
                .fma(s, of(FloatMath.TANH_Q1))
                .fma(s, of(1)));
  }

  public static FloatVector erf(FloatVector value) {
    FloatVector x = clamp(value, -FloatMath.ERF_LIMIT, FloatMath.ERF_LIMIT);
    FloatVector s = x.mul(x);
    return x.mul(
            s.fma(of(FloatMath.ERF_P5), of(FloatMath.ERF_P4))
                .fma(s, of(FloatMath.ERF_P3))
                .fma(s, of(FloatMath.ERF_P2))
                .fma(s, of(FloatMath.ERF_P1))
                .fma(s, of(FloatMath.ERF_P0)))
        .div(
            s.fma(of(FloatMath.ERF_Q5), of(FloatMath.ERF_Q4))
                .fma(s, of(FloatMath.ERF_Q3))
                .fma(s, of(FloatMath.ERF_Q2))
                .fma(s, of(FloatMath.ERF_Q1))
                .fma(s, of(1)));
  }

  /** Java's min and max take several instructions each, for the sake of signed zeros. */
  public static FloatVector clamp(FloatVector x, float low, float high) {
    return x.blend(of(low), x.lt(of(low))).blend(of(high), of(high).lt(x));
  }

  public static FloatVector of(float value) {
    return FloatVector.broadcast(FLOATS, value);
  }
}
