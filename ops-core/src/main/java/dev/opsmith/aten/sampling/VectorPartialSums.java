package dev.opsmith.aten.sampling;

import static dev.opsmith.aten.sampling.PartialSums.BLOCK;
import static dev.opsmith.aten.sampling.PartialSums.LANES;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link PartialSums} for a contiguous row of at least one line, with the same result bit for bit.
 *
 * <p>{@code w - |w|} is zero unless {@code w} is negative, and costs less than a comparison.
 */
final class VectorPartialSums {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends DoubleVector> EXACT_DOUBLE =
      DOUBLES.vectorType().asSubclass(DoubleVector.class);
  private static final Class<? extends FloatVector> EXACT_FLOAT =
      FLOATS.vectorType().asSubclass(FloatVector.class);

  private VectorPartialSums() {}

  static boolean sum(float[] array, int start, int length, double[] sums) {
    int wholeLines = length - length % LANES;
    float[] line = new float[LANES];
    float[] belowZero = new float[LANES];
    for (int block = 0, cell = 0; block < length; block += BLOCK, cell += LANES) {
      int end = Math.min(block + BLOCK, wholeLines);
      for (int lane = 0; lane < LANES; lane += FLOATS.length()) {
        FloatVector sum = FloatVector.zero(FLOATS);
        FloatVector below = FloatVector.fromArray(FLOATS, belowZero, lane);
        for (int at = block + lane; at < end; at += LANES) {
          FloatVector weights = FloatVector.fromArray(FLOATS, array, start + at);
          sum = sum.add(weights);
          below = below.add(weights.sub(weights.abs()));
        }
        EXACT_FLOAT.cast(sum).intoArray(line, lane);
        EXACT_FLOAT.cast(below).intoArray(belowZero, lane);
      }
      for (int at = end; at < Math.min(block + BLOCK, length); at++) {
        float weight = array[start + at];
        line[at - end] += weight;
        belowZero[at - end] += weight - Math.abs(weight);
      }
      for (int lane = 0; lane < Math.min(LANES, length - block); lane++) {
        sums[cell + lane] = line[lane];
      }
    }
    boolean negative = false;
    for (float below : belowZero) {
      negative |= below < 0;
    }
    return negative;
  }

  static boolean sum(double[] array, int start, int length, double[] sums) {
    int wholeLines = length - length % LANES;
    double[] line = new double[LANES];
    double[] belowZero = new double[LANES];
    for (int block = 0, cell = 0; block < length; block += BLOCK, cell += LANES) {
      int end = Math.min(block + BLOCK, wholeLines);
      for (int lane = 0; lane < LANES; lane += DOUBLES.length()) {
        DoubleVector sum = DoubleVector.zero(DOUBLES);
        DoubleVector below = DoubleVector.fromArray(DOUBLES, belowZero, lane);
        for (int at = block + lane; at < end; at += LANES) {
          DoubleVector weights = DoubleVector.fromArray(DOUBLES, array, start + at);
          sum = sum.add(weights);
          below = below.add(weights.sub(weights.abs()));
        }
        EXACT_DOUBLE.cast(sum).intoArray(line, lane);
        EXACT_DOUBLE.cast(below).intoArray(belowZero, lane);
      }
      for (int at = end; at < Math.min(block + BLOCK, length); at++) {
        double weight = array[start + at];
        line[at - end] += weight;
        belowZero[at - end] += weight - Math.abs(weight);
      }
      for (int lane = 0; lane < Math.min(LANES, length - block); lane++) {
        sums[cell + lane] = line[lane];
      }
    }
    boolean negative = false;
    for (double below : belowZero) {
      negative |= below < 0;
    }
    return negative;
  }
}
