package dev.opsmith.aten.floats;

import static jdk.incubator.vector.FloatVector.broadcast;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link FloatMath}, a vector at a time.
 *
 * <p>After about sixty vector operations in one loop, C2 inlines only the Vector API's own methods,
 * and allocates each vector that passes through any other. So these methods call as few helpers as
 * they can, and not even one for {@code broadcast}.
 */
public final class VectorMath {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  private VectorMath() {}

  public static FloatVector exp(FloatVector value) {
    FloatVector x = clamp(value, FloatMath.EXP_LOWEST, FloatMath.EXP_HIGHEST);
    FloatVector rounded =
        x.fma(broadcast(FLOATS, FloatMath.LOG2_E), broadcast(FLOATS, FloatMath.ROUNDER));
    FloatVector sum = expOfRest(x, rounded.sub(broadcast(FLOATS, FloatMath.ROUNDER)));
    IntVector twice = rounded.reinterpretAsInts().add(2 * 127);
    IntVector half = twice.lanewise(VectorOperators.ASHR, 1);
    return sum.mul(half.lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats())
        .mul(twice.sub(half).lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats());
  }

  static FloatVector raisedExp(FloatVector value) {
    FloatVector lowest = broadcast(FLOATS, FloatMath.RAISED_LOWEST);
    FloatVector x = value.blend(lowest, value.lt(lowest));
    FloatVector rounded =
        x.fma(broadcast(FLOATS, FloatMath.LOG2_E), broadcast(FLOATS, FloatMath.RAISED_ROUNDER));
    return expOfRest(x, rounded.sub(broadcast(FLOATS, FloatMath.RAISED_ROUNDER)))
        .mul(rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats());
  }

  private static FloatVector expOfRest(FloatVector x, FloatVector n) {
    FloatVector r =
        n.fma(
            broadcast(FLOATS, -FloatMath.LN2_LOW),
            n.fma(broadcast(FLOATS, -FloatMath.LN2_HIGH), x));
    return r.fma(broadcast(FLOATS, FloatMath.E6), broadcast(FLOATS, FloatMath.E5))
        .fma(r, broadcast(FLOATS, FloatMath.E4))
        .fma(r, broadcast(FLOATS, FloatMath.E3))
        .fma(r, broadcast(FLOATS, FloatMath.E2))
        .fma(r, broadcast(FLOATS, 1))
        .fma(r, broadcast(FLOATS, 1));
  }

  public static FloatVector tanh(FloatVector value) {
    FloatVector x = clamp(value, -FloatMath.TANH_LIMIT, FloatMath.TANH_LIMIT);
    FloatVector s = x.mul(x);
    return x.mul(
            s.fma(broadcast(FLOATS, FloatMath.TANH_P4), broadcast(FLOATS, FloatMath.TANH_P3))
                .fma(s, broadcast(FLOATS, FloatMath.TANH_P2))
                .fma(s, broadcast(FLOATS, FloatMath.TANH_P1))
                .fma(s, broadcast(FLOATS, 1)))
        .div(
            s.fma(broadcast(FLOATS, FloatMath.TANH_Q4), broadcast(FLOATS, FloatMath.TANH_Q3))
                .fma(s, broadcast(FLOATS, FloatMath.TANH_Q2))
                .fma(s, broadcast(FLOATS, FloatMath.TANH_Q1))
                .fma(s, broadcast(FLOATS, 1)));
  }

  public static FloatVector erf(FloatVector value) {
    FloatVector x = clamp(value, -FloatMath.ERF_LIMIT, FloatMath.ERF_LIMIT);
    FloatVector s = x.mul(x);
    return x.mul(
            s.fma(broadcast(FLOATS, FloatMath.ERF_P5), broadcast(FLOATS, FloatMath.ERF_P4))
                .fma(s, broadcast(FLOATS, FloatMath.ERF_P3))
                .fma(s, broadcast(FLOATS, FloatMath.ERF_P2))
                .fma(s, broadcast(FLOATS, FloatMath.ERF_P1))
                .fma(s, broadcast(FLOATS, FloatMath.ERF_P0)))
        .div(
            s.fma(broadcast(FLOATS, FloatMath.ERF_Q5), broadcast(FLOATS, FloatMath.ERF_Q4))
                .fma(s, broadcast(FLOATS, FloatMath.ERF_Q3))
                .fma(s, broadcast(FLOATS, FloatMath.ERF_Q2))
                .fma(s, broadcast(FLOATS, FloatMath.ERF_Q1))
                .fma(s, broadcast(FLOATS, 1)));
  }

  /** Java's min and max take several instructions each, for the sake of signed zeros. */
  public static FloatVector clamp(FloatVector x, float low, float high) {
    return x.blend(broadcast(FLOATS, low), x.lt(broadcast(FLOATS, low)))
        .blend(broadcast(FLOATS, high), broadcast(FLOATS, high).lt(x));
  }
}
