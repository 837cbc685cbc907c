package dev.opsmith.aten.indexing;

import dev.opsmith.ComplexNumber;
import dev.opsmith.DType;
import dev.opsmith.Storage;

/**
 * Moves elements between evenly spaced places of one storage and listed places of another, of the
 * same dtype.
 */
final class Moves {
  /** How many places a caller lists at a time. */
  static final int CHUNK = 512;

  private Moves() {}

  /** What a write does with the element that is there. */
  enum Combine {
    SET,
    SUM,
    PROD,
    AMAX,
    AMIN
  }

  /** Reads the elements at some distances from an origin. */
  static void gather(
      Storage source,
      int origin,
      int[] places,
      int first,
      int count,
      Storage target,
      int at,
      int step) {
    Object array = source.dtype().isComplex() ? null : source.array();
    if (array instanceof float[] in && step == 1) {
      gather(in, origin, places, first, count, target.floats(), at);
    } else if (array instanceof float[] in) {
      float[] out = (float[]) target.array();
      for (int i = 0; i < count; i++) {
        out[at + i * step] = in[origin + places[first + i]];
      }
    } else if (array instanceof double[] in) {
      double[] out = (double[]) target.array();
      for (int i = 0; i < count; i++) {
        out[at + i * step] = in[origin + places[first + i]];
      }
    } else if (array instanceof long[] in) {
      long[] out = (long[]) target.array();
      for (int i = 0; i < count; i++) {
        out[at + i * step] = in[origin + places[first + i]];
      }
    } else if (array instanceof int[] in) {
      int[] out = (int[]) target.array();
      for (int i = 0; i < count; i++) {
        out[at + i * step] = in[origin + places[first + i]];
      }
    } else {
      for (int i = 0; i < count; i++) {
        target.set(at + i * step, source, origin + places[first + i]);
      }
    }
  }

  private static void gather(
      float[] in, int origin, int[] places, int first, int count, float[] out, int at) {
    for (int i = 0; i < count; i++) {
      out[at + i] = in[origin + places[first + i]];
    }
  }

  static void scatter(
      Combine combine, Storage source, int at, int step, Storage target, int[] places, int count) {
    if (combine == Combine.SET) {
      overwrite(source, at, step, target, places, count);
    } else if (target.dtype() == DType.FLOAT32) {
      float[] in = source.floats();
      float[] out = target.floats();
      for (int i = 0; i < count; i++) {
        float value = in[at + i * step];
        out[places[i]] =
            combine == Combine.SUM
                ? out[places[i]] + value
                : (float) apply(combine, out[places[i]], value);
      }
    } else {
      for (int i = 0; i < count; i++) {
        combineOne(combine, source, at + i * step, target, places[i]);
      }
    }
  }

  private static void overwrite(
      Storage source, int at, int step, Storage target, int[] places, int count) {
    Object array = target.dtype().isComplex() ? null : target.array();
    if (array instanceof float[] out) {
      float[] in = (float[]) source.array();
      for (int i = 0; i < count; i++) {
        out[places[i]] = in[at + i * step];
      }
    } else if (array instanceof double[] out) {
      double[] in = (double[]) source.array();
      for (int i = 0; i < count; i++) {
        out[places[i]] = in[at + i * step];
      }
    } else if (array instanceof long[] out) {
      long[] in = (long[]) source.array();
      for (int i = 0; i < count; i++) {
        out[places[i]] = in[at + i * step];
      }
    } else if (array instanceof int[] out) {
      int[] in = (int[]) source.array();
      for (int i = 0; i < count; i++) {
        out[places[i]] = in[at + i * step];
      }
    } else {
      for (int i = 0; i < count; i++) {
        target.set(places[i], source, at + i * step);
      }
    }
  }

  private static void combineOne(
      Combine combine, Storage source, int from, Storage target, int to) {
    if (target.dtype().isComplex()) {
      ComplexNumber old = target.getComplex(to);
      target.setComplex(
          to,
          combine == Combine.SUM
              ? old.plus(source.getComplex(from))
              : old.times(source.getComplex(from)));
    } else if (target.dtype().isFloatingPoint()) {
      target.setDouble(to, apply(combine, target.getDouble(to), source.getDouble(from)));
    } else {
      target.setLong(to, apply(combine, target.getLong(to), source.getLong(from)));
    }
  }

  private static double apply(Combine combine, double old, double value) {
    return combine == Combine.SUM
        ? old + value
        : combine == Combine.PROD
            ? old * value
            : combine == Combine.AMAX ? Math.max(old, value) : Math.min(old, value);
  }

  private static long apply(Combine combine, long old, long value) {
    return combine == Combine.SUM
        ? old + value
        : combine == Combine.PROD
            ? old * value
            : combine == Combine.AMAX ? Math.max(old, value) : Math.min(old, value);
  }
}
