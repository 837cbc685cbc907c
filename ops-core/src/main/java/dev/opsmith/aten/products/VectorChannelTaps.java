package dev.opsmith.aten.products;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector loops of a {@link ChannelsLastDepthwise}. */
final class VectorChannelTaps {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);
  private static final int LANES = FLOATS.length();

  private VectorChannelTaps() {}

  /**
   * Does what {@link #apply} does, for at least four positions that are as far apart as the taps of
   * a line are. Each term is then loaded once for all four, and handed on from one sum to the next.
   */
  static int slide(
      float[] terms,
      int[] distances,
      int firstTap,
      int endTap,
      int tapsInALine,
      int step,
      float[] weights,
      int firstWeight,
      float[] biases,
      int firstBias,
      float[] out,
      int target,
      int width,
      int channels) {
    if (channels < LANES) {
      return 0;
    }
    for (int next = 0; next < width; next += 4) {
      int x = Math.min(next, width - 4);
      for (int first = 0; first < channels; first += LANES) {
        int channel = Math.min(first, channels - LANES);
        FloatVector a = FloatVector.fromArray(FLOATS, biases, firstBias + channel);
        FloatVector b = a;
        FloatVector c = a;
        FloatVector d = a;
        int origin = x * step + channel;
        for (int line = firstTap; line < endTap; line += tapsInALine) {
          int at = origin + distances[line];
          FloatVector p = FloatVector.fromArray(FLOATS, terms, at);
          FloatVector q = FloatVector.fromArray(FLOATS, terms, at + step);
          FloatVector r = FloatVector.fromArray(FLOATS, terms, at + 2 * step);
          at += 3 * step;
          int weightAt = firstWeight + channel + line * channels;
          int end = at + tapsInALine * step;
          do {
            FloatVector weight = FloatVector.fromArray(FLOATS, weights, weightAt);
            FloatVector s = FloatVector.fromArray(FLOATS, terms, at);
            a = p.fma(weight, a);
            b = q.fma(weight, b);
            c = r.fma(weight, c);
            d = s.fma(weight, d);
            p = q;
            q = r;
            r = s;
            at += step;
            weightAt += channels;
          } while (at < end);
        }
        int to = target + x * channels + channel;
        EXACT_FLOAT.cast(a).intoArray(out, to);
        EXACT_FLOAT.cast(b).intoArray(out, to + channels);
        EXACT_FLOAT.cast(c).intoArray(out, to + 2 * channels);
        EXACT_FLOAT.cast(d).intoArray(out, to + 3 * channels);
      }
    }
    return channels;
  }

  /**
   * Sets one line of the result, four positions at a time, and returns how many channels it has
   * done. At either end it does some elements twice, which costs less than another loop would.
   */
  static int apply(
      float[] terms,
      int[] distances,
      int firstTap,
      int endTap,
      int step,
      float[] weights,
      int firstWeight,
      float[] biases,
      int firstBias,
      float[] out,
      int target,
      int width,
      int channels) {
    if (channels < LANES) {
      return 0;
    }
    int apart = width < 4 ? 0 : 1;
    int termStep = apart * step;
    int outStep = apart * channels;
    for (int next = 0; next < width; next += 1 + 3 * apart) {
      int x = Math.min(next, width - 1 - 3 * apart);
      for (int first = 0; first < channels; first += LANES) {
        int channel = Math.min(first, channels - LANES);
        FloatVector a = FloatVector.fromArray(FLOATS, biases, firstBias + channel);
        FloatVector b = a;
        FloatVector c = a;
        FloatVector d = a;
        int origin = x * step + channel;
        for (int tap = firstTap; tap < endTap; tap++) {
          FloatVector weight =
              FloatVector.fromArray(FLOATS, weights, firstWeight + channel + tap * channels);
          int at = origin + distances[tap];
          a = FloatVector.fromArray(FLOATS, terms, at).fma(weight, a);
          b = FloatVector.fromArray(FLOATS, terms, at + termStep).fma(weight, b);
          c = FloatVector.fromArray(FLOATS, terms, at + 2 * termStep).fma(weight, c);
          d = FloatVector.fromArray(FLOATS, terms, at + 3 * termStep).fma(weight, d);
        }
        int to = target + x * channels + channel;
        EXACT_FLOAT.cast(a).intoArray(out, to);
        EXACT_FLOAT.cast(b).intoArray(out, to + outStep);
        EXACT_FLOAT.cast(c).intoArray(out, to + 2 * outStep);
        EXACT_FLOAT.cast(d).intoArray(out, to + 3 * outStep);
      }
    }
    return channels;
  }
}
