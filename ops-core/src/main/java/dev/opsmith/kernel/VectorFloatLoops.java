package dev.opsmith.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;

import dev.opsmith.math.Exponentials;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The vector loops of {@link FloatLoops}. Each returns how many elements it has done. */
final class VectorFloatLoops {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);

  private static final int WIDTH = FLOATS.length();

  /** A sum keeps four vectors going, unless two cover its lanes. */
  private static final boolean HAS_FOUR = 4 * WIDTH <= FloatLoops.LANES;

  private VectorFloatLoops() {}

  static int sum(float[] x, int at, int count, float[] lanes) {
    for (int lane = 0; lane < FloatLoops.LANES; lane += 4 * WIDTH) {
      FloatVector a = FloatVector.zero(FLOATS);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector d = a;
      for (int i = at + lane; i < at + count; i += FloatLoops.LANES) {
        a = a.add(FloatVector.fromArray(FLOATS, x, i));
        b = b.add(FloatVector.fromArray(FLOATS, x, i + WIDTH));
        if (HAS_FOUR) {
          c = c.add(FloatVector.fromArray(FLOATS, x, i + 2 * WIDTH));
          d = d.add(FloatVector.fromArray(FLOATS, x, i + 3 * WIDTH));
        }
      }
      EXACT_FLOAT.cast(a).intoArray(lanes, lane);
      EXACT_FLOAT.cast(b).intoArray(lanes, lane + WIDTH);
      if (HAS_FOUR) {
        EXACT_FLOAT.cast(c).intoArray(lanes, lane + 2 * WIDTH);
        EXACT_FLOAT.cast(d).intoArray(lanes, lane + 3 * WIDTH);
      }
    }
    return count;
  }

  static int products(
      float[] x, int xAt, float[] y, int yAt, int count, float centre, float[] lanes) {
    FloatVector shift = broadcast(FLOATS, centre);
    for (int lane = 0; lane < FloatLoops.LANES; lane += 4 * WIDTH) {
      FloatVector a = FloatVector.zero(FLOATS);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector d = a;
      for (int i = lane; i < count; i += FloatLoops.LANES) {
        a =
            FloatVector.fromArray(FLOATS, x, xAt + i)
                .sub(shift)
                .fma(FloatVector.fromArray(FLOATS, y, yAt + i).sub(shift), a);
        b =
            FloatVector.fromArray(FLOATS, x, xAt + i + WIDTH)
                .sub(shift)
                .fma(FloatVector.fromArray(FLOATS, y, yAt + i + WIDTH).sub(shift), b);
        if (HAS_FOUR) {
          c =
              FloatVector.fromArray(FLOATS, x, xAt + i + 2 * WIDTH)
                  .sub(shift)
                  .fma(FloatVector.fromArray(FLOATS, y, yAt + i + 2 * WIDTH).sub(shift), c);
          d =
              FloatVector.fromArray(FLOATS, x, xAt + i + 3 * WIDTH)
                  .sub(shift)
                  .fma(FloatVector.fromArray(FLOATS, y, yAt + i + 3 * WIDTH).sub(shift), d);
        }
      }
      EXACT_FLOAT.cast(a).intoArray(lanes, lane);
      EXACT_FLOAT.cast(b).intoArray(lanes, lane + WIDTH);
      if (HAS_FOUR) {
        EXACT_FLOAT.cast(c).intoArray(lanes, lane + 2 * WIDTH);
        EXACT_FLOAT.cast(d).intoArray(lanes, lane + 3 * WIDTH);
      }
    }
    return count;
  }

  /** Leaves it in the first lane. */
  static int max(float[] x, int at, int count, float[] lanes) {
    FloatVector a = broadcast(FLOATS, Float.NEGATIVE_INFINITY);
    FloatVector b = a;
    for (int i = at; i < at + count; i += 2 * WIDTH) {
      FloatVector first = FloatVector.fromArray(FLOATS, x, i);
      FloatVector second = FloatVector.fromArray(FLOATS, x, i + WIDTH);
      a = a.blend(first, a.lt(first));
      b = b.blend(second, b.lt(second));
    }
    lanes[0] = a.max(b).reduceLanes(VectorOperators.MAX);
    return count;
  }

  /** Leaves it in the first lane. */
  static int largest(float[] x, int at, int length, float sign, float[] lanes) {
    FloatVector largest = broadcast(FLOATS, Float.NEGATIVE_INFINITY);
    int end = FLOATS.loopBound(length);
    for (int i = 0; i < end; i += WIDTH) {
      largest = largest.max(FloatVector.fromArray(FLOATS, x, at + i).mul(broadcast(FLOATS, sign)));
    }
    lanes[0] = largest.reduceLanes(VectorOperators.MAX);
    return end;
  }

  static int raisedExp(float[] scores, int at, int length, float shift, float[] out, int outAt) {
    int end = FLOATS.loopBound(length);
    for (int i = 0; i < end; i += WIDTH) {
      FloatVector lowest = broadcast(FLOATS, FloatLoops.RAISED_LOWEST);
      FloatVector value =
          FloatVector.fromArray(FLOATS, scores, at + i).sub(broadcast(FLOATS, shift));
      FloatVector x = value.blend(lowest, value.lt(lowest));
      FloatVector rounded =
          x.fma(
              broadcast(FLOATS, Exponentials.FLOAT_LOG2_E),
              broadcast(FLOATS, FloatLoops.RAISED_ROUNDER));
      FloatVector n = rounded.sub(broadcast(FLOATS, FloatLoops.RAISED_ROUNDER));
      FloatVector r =
          n.fma(
              broadcast(FLOATS, -Exponentials.FLOAT_LN2_LOW),
              n.fma(broadcast(FLOATS, -Exponentials.FLOAT_LN2_HIGH), x));
      EXACT_FLOAT
          .cast(
              r.fma(broadcast(FLOATS, Exponentials.E6), broadcast(FLOATS, Exponentials.E5))
                  .fma(r, broadcast(FLOATS, Exponentials.E4))
                  .fma(r, broadcast(FLOATS, Exponentials.E3))
                  .fma(r, broadcast(FLOATS, Exponentials.E2))
                  .fma(r, broadcast(FLOATS, 1))
                  .fma(r, broadcast(FLOATS, 1))
                  .mul(
                      rounded
                          .reinterpretAsInts()
                          .lanewise(VectorOperators.LSHL, 23)
                          .reinterpretAsFloats()))
          .intoArray(out, outAt + i);
    }
    return end;
  }

  static int scale(
      float[] x, int at, int length, float scale, float[] w, int wAt, float[] out, int outAt) {
    int end = FLOATS.loopBound(length);
    for (int i = 0; i < end; i += WIDTH) {
      EXACT_FLOAT
          .cast(
              FloatVector.fromArray(FLOATS, x, at + i)
                  .mul(broadcast(FLOATS, scale))
                  .mul(FloatVector.fromArray(FLOATS, w, wAt + i)))
          .intoArray(out, outAt + i);
    }
    return end;
  }

  static int addScaled(
      float[] x, int at, int length, float scale, float[] y, int yAt, float[] out, int outAt) {
    int end = FLOATS.loopBound(length);
    for (int i = 0; i < end; i += WIDTH) {
      EXACT_FLOAT
          .cast(
              FloatVector.fromArray(FLOATS, y, yAt + i)
                  .fma(broadcast(FLOATS, scale), FloatVector.fromArray(FLOATS, x, at + i)))
          .intoArray(out, outAt + i);
    }
    return end;
  }

  static int affine(
      float[] x, int at, int length, float shift, float scale, float bias, float[] out, int outAt) {
    FloatVector shifts = broadcast(FLOATS, shift);
    FloatVector scales = broadcast(FLOATS, scale);
    FloatVector biases = broadcast(FLOATS, bias);
    int end = FLOATS.loopBound(length);
    for (int i = 0; i < end; i += WIDTH) {
      EXACT_FLOAT
          .cast(FloatVector.fromArray(FLOATS, x, at + i).sub(shifts).fma(scales, biases))
          .intoArray(out, outAt + i);
    }
    return end;
  }

  static int affine(
      float[] x,
      int at,
      int length,
      float shift,
      float scale,
      float[] w,
      int wAt,
      float[] b,
      int bAt,
      float[] out,
      int outAt) {
    FloatVector shifts = broadcast(FLOATS, shift);
    FloatVector scales = broadcast(FLOATS, scale);
    int end = FLOATS.loopBound(length);
    for (int i = 0; i < end; i += WIDTH) {
      EXACT_FLOAT
          .cast(
              FloatVector.fromArray(FLOATS, x, at + i)
                  .sub(shifts)
                  .mul(scales)
                  .fma(
                      FloatVector.fromArray(FLOATS, w, wAt + i),
                      FloatVector.fromArray(FLOATS, b, bAt + i)))
          .intoArray(out, outAt + i);
    }
    return end;
  }
}
