package dev.opsmith.aten.floats;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The vector loops of {@link FloatLoops}. Each returns how many elements it has done. */
final class VectorFloatLoops {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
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
      a.intoArray(lanes, lane);
      b.intoArray(lanes, lane + WIDTH);
      if (HAS_FOUR) {
        c.intoArray(lanes, lane + 2 * WIDTH);
        d.intoArray(lanes, lane + 3 * WIDTH);
      }
    }
    return count;
  }

  static int products(
      float[] x, int xAt, float[] y, int yAt, int count, float centre, float[] lanes) {
    FloatVector shift = FloatVector.broadcast(FLOATS, centre);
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
      a.intoArray(lanes, lane);
      b.intoArray(lanes, lane + WIDTH);
      if (HAS_FOUR) {
        c.intoArray(lanes, lane + 2 * WIDTH);
        d.intoArray(lanes, lane + 3 * WIDTH);
      }
    }
    return count;
  }

  /**
   * Reads each pair of bfloat16 as one int, whose halves a shift and a mask make into floats. So
   * the even elements of each 32 come first, in {@code x} and in the lanes.
   */
  static int productsWithBfloat16(
      float[] x, int xAt, short[] y, int yAt, int count, float[] lanes) {
    int odd = FloatLoops.LANES / 2;
    for (int lane = 0; lane < odd; lane += 2 * WIDTH) {
      FloatVector a = FloatVector.zero(FLOATS);
      FloatVector b = a;
      FloatVector c = a;
      FloatVector d = a;
      for (int i = 0; i < count; i += FloatLoops.LANES) {
        int at = xAt + i + lane;
        IntVector pairs = ShortVector.fromArray(SHORTS, y, yAt + i + 2 * lane).reinterpretAsInts();
        a =
            pairs
                .lanewise(VectorOperators.LSHL, 16)
                .reinterpretAsFloats()
                .fma(FloatVector.fromArray(FLOATS, x, at), a);
        b =
            pairs
                .and(0xffff0000)
                .reinterpretAsFloats()
                .fma(FloatVector.fromArray(FLOATS, x, at + odd), b);
        if (HAS_FOUR) {
          IntVector more =
              ShortVector.fromArray(SHORTS, y, yAt + i + 2 * (lane + WIDTH)).reinterpretAsInts();
          c =
              more.lanewise(VectorOperators.LSHL, 16)
                  .reinterpretAsFloats()
                  .fma(FloatVector.fromArray(FLOATS, x, at + WIDTH), c);
          d =
              more.and(0xffff0000)
                  .reinterpretAsFloats()
                  .fma(FloatVector.fromArray(FLOATS, x, at + WIDTH + odd), d);
        }
      }
      a.intoArray(lanes, lane);
      b.intoArray(lanes, lane + odd);
      if (HAS_FOUR) {
        c.intoArray(lanes, lane + WIDTH);
        d.intoArray(lanes, lane + WIDTH + odd);
      }
    }
    return count;
  }

  /** Leaves it in the first lane. */
  static int max(float[] x, int at, int count, float[] lanes) {
    FloatVector a = FloatVector.broadcast(FLOATS, Float.NEGATIVE_INFINITY);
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

  static int raisedExp(float[] x, int at, int length, float shift, float[] out, int outAt) {
    int end = FLOATS.loopBound(length);
    for (int i = 0; i < end; i += WIDTH) {
      VectorMath.raisedExp(
              FloatVector.fromArray(FLOATS, x, at + i).sub(FloatVector.broadcast(FLOATS, shift)))
          .intoArray(out, outAt + i);
    }
    return end;
  }

  static int affine(
      float[] x, int at, int length, float shift, float scale, float bias, float[] out, int outAt) {
    FloatVector shifts = FloatVector.broadcast(FLOATS, shift);
    FloatVector scales = FloatVector.broadcast(FLOATS, scale);
    FloatVector biases = FloatVector.broadcast(FLOATS, bias);
    int end = FLOATS.loopBound(length);
    for (int i = 0; i < end; i += WIDTH) {
      FloatVector.fromArray(FLOATS, x, at + i)
          .sub(shifts)
          .fma(scales, biases)
          .intoArray(out, outAt + i);
    }
    return end;
  }

  static int affine(
      float[] x,
      int at,
      float shift,
      float scale,
      float[] weights,
      float[] biases,
      float[] out,
      int outAt) {
    FloatVector shifts = FloatVector.broadcast(FLOATS, shift);
    FloatVector scales = FloatVector.broadcast(FLOATS, scale);
    int end = FLOATS.loopBound(weights.length);
    for (int i = 0; i < end; i += WIDTH) {
      FloatVector.fromArray(FLOATS, x, at + i)
          .sub(shifts)
          .mul(scales)
          .fma(FloatVector.fromArray(FLOATS, weights, i), FloatVector.fromArray(FLOATS, biases, i))
          .intoArray(out, outAt + i);
    }
    return end;
  }
}
