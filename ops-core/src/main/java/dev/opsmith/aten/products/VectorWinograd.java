package dev.opsmith.aten.products;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector loops of a {@link WinogradTransform}, which round as its scalar loop does. Each
 * returns how many channels it has done.
 */
final class VectorWinograd {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);
  private static final int LANES = FLOATS.length();

  private VectorWinograd() {}

  static int ofInput(
      float[] in,
      int from,
      int step,
      int lineStep,
      float[] out,
      int to,
      int outStep,
      int outLineStep,
      int lines,
      int channels) {
    int end = FLOATS.loopBound(channels);
    FloatVector two = FloatVector.broadcast(FLOATS, 2f);
    FloatVector four = FloatVector.broadcast(FLOATS, 4f);
    for (int line = 0; line < lines; line++) {
      for (int channel = 0; channel < end; channel += LANES) {
        int at = from + line * lineStep + channel;
        int place = to + line * outLineStep + channel;
        FloatVector d0 = FloatVector.fromArray(FLOATS, in, at);
        FloatVector d1 = FloatVector.fromArray(FLOATS, in, at + step);
        FloatVector d2 = FloatVector.fromArray(FLOATS, in, at + 2 * step);
        FloatVector d3 = FloatVector.fromArray(FLOATS, in, at + 3 * step);
        FloatVector d4 = FloatVector.fromArray(FLOATS, in, at + 4 * step);
        FloatVector d5 = FloatVector.fromArray(FLOATS, in, at + 5 * step);
        FloatVector a = d4.sub(d2.mul(four));
        FloatVector b = d3.sub(d1.mul(four));
        FloatVector c = d4.sub(d2);
        FloatVector e = d3.sub(d1).mul(two);
        EXACT_FLOAT.cast(d0.sub(d2).mul(four).add(c)).intoArray(out, place);
        EXACT_FLOAT.cast(a.add(b)).intoArray(out, place + outStep);
        EXACT_FLOAT.cast(a.sub(b)).intoArray(out, place + 2 * outStep);
        EXACT_FLOAT.cast(c.add(e)).intoArray(out, place + 3 * outStep);
        EXACT_FLOAT.cast(c.sub(e)).intoArray(out, place + 4 * outStep);
        EXACT_FLOAT.cast(d5.sub(d3).sub(e.add(e))).intoArray(out, place + 5 * outStep);
      }
    }
    return end;
  }

  static int ofResult(
      float[] in,
      int from,
      int step,
      int lineStep,
      float[] out,
      int to,
      int outStep,
      int outLineStep,
      int lines,
      int channels) {
    int end = FLOATS.loopBound(channels);
    FloatVector two = FloatVector.broadcast(FLOATS, 2f);
    FloatVector four = FloatVector.broadcast(FLOATS, 4f);
    for (int line = 0; line < lines; line++) {
      for (int channel = 0; channel < end; channel += LANES) {
        int at = from + line * lineStep + channel;
        int place = to + line * outLineStep + channel;
        FloatVector d0 = FloatVector.fromArray(FLOATS, in, at);
        FloatVector d1 = FloatVector.fromArray(FLOATS, in, at + step);
        FloatVector d2 = FloatVector.fromArray(FLOATS, in, at + 2 * step);
        FloatVector d3 = FloatVector.fromArray(FLOATS, in, at + 3 * step);
        FloatVector d4 = FloatVector.fromArray(FLOATS, in, at + 4 * step);
        FloatVector d5 = FloatVector.fromArray(FLOATS, in, at + 5 * step);
        FloatVector a = d1.add(d2);
        FloatVector b = d1.sub(d2);
        FloatVector c = d3.add(d4);
        FloatVector e = d3.sub(d4).mul(two);
        EXACT_FLOAT.cast(d0.add(a).add(c)).intoArray(out, place);
        EXACT_FLOAT.cast(b.add(e)).intoArray(out, place + outStep);
        EXACT_FLOAT.cast(a.add(c.mul(four))).intoArray(out, place + 2 * outStep);
        EXACT_FLOAT.cast(b.add(e.mul(four)).add(d5)).intoArray(out, place + 3 * outStep);
      }
    }
    return end;
  }
}
