package dev.opsmith.aten.sampling;

import static dev.opsmith.aten.sampling.Cells.BLOCK;
import static dev.opsmith.aten.sampling.Cells.LANES;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link Cells} for a contiguous row of at least one line, with the same result bit for bit.
 *
 * <p>The sign of {@code bits & (bits - 1)} is set for a negative number but not for -0.0, and costs
 * less than a comparison.
 */
final class VectorCells {
  private static final VectorSpecies<Float> FLOATS =
      FloatVector.SPECIES_PREFERRED.length() > LANES
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Double> DOUBLES = FLOATS.withLanes(double.class);
  private static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
  private static final VectorSpecies<Long> LONGS = FLOATS.withLanes(long.class);

  private VectorCells() {}

  static boolean sum(float[] array, int start, int length, double[] sums) {
    int lines = length - length % LANES;
    float[] line = new float[LANES];
    int signs = 0;
    for (int block = 0, cell = 0; block < length; block += BLOCK, cell += LANES) {
      int end = Math.min(block + BLOCK, lines);
      signs |= sumLines(array, start + block, start + end, line);
      if (end < block + BLOCK) {
        for (int i = lines; i < length; i++) {
          signs |= array[start + i] < 0 ? -1 : 0;
          line[i - lines] += array[start + i];
        }
      }
      for (int lane = 0, lanes = Math.min(LANES, length - block); lane < lanes; lane++) {
        sums[cell + lane] = line[lane];
      }
    }
    return signs < 0;
  }

  static boolean sum(double[] array, int start, int length, double[] sums) {
    int lines = length - length % LANES;
    double[] line = new double[LANES];
    long signs = 0;
    for (int block = 0, cell = 0; block < length; block += BLOCK, cell += LANES) {
      int end = Math.min(block + BLOCK, lines);
      signs |= sumLines(array, start + block, start + end, line);
      if (end < block + BLOCK) {
        for (int i = lines; i < length; i++) {
          signs |= array[start + i] < 0 ? -1 : 0;
          line[i - lines] += array[start + i];
        }
      }
      System.arraycopy(line, 0, sums, cell, Math.min(LANES, length - block));
    }
    return signs < 0;
  }

  private static int sumLines(float[] array, int from, int to, float[] line) {
    int signs = 0;
    for (int lane = 0; lane < LANES; lane += FLOATS.length()) {
      FloatVector sum = FloatVector.zero(FLOATS);
      IntVector seen = IntVector.zero(INTS);
      for (int at = from + lane; at < to; at += LANES) {
        FloatVector weights = FloatVector.fromArray(FLOATS, array, at);
        IntVector bits = weights.reinterpretAsInts();
        sum = sum.add(weights);
        seen = seen.or(bits.and(bits.sub(1)));
      }
      sum.intoArray(line, lane);
      signs |= seen.reduceLanes(VectorOperators.OR);
    }
    return signs;
  }

  private static long sumLines(double[] array, int from, int to, double[] line) {
    long signs = 0;
    for (int lane = 0; lane < LANES; lane += DOUBLES.length()) {
      DoubleVector sum = DoubleVector.zero(DOUBLES);
      LongVector seen = LongVector.zero(LONGS);
      for (int at = from + lane; at < to; at += LANES) {
        DoubleVector weights = DoubleVector.fromArray(DOUBLES, array, at);
        LongVector bits = weights.reinterpretAsLongs();
        sum = sum.add(weights);
        seen = seen.or(bits.and(bits.sub(1)));
      }
      sum.intoArray(line, lane);
      signs |= seen.reduceLanes(VectorOperators.OR);
    }
    return signs;
  }
}
