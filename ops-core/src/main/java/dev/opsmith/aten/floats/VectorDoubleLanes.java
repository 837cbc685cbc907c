package dev.opsmith.aten.floats;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector loops of {@link DoubleLanes}. Each takes a multiple of its lanes, and fills those. */
final class VectorDoubleLanes {
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

  // JDK 17 may allocate a vector that is stored without a cast to its exact class.
  private static final Class<? extends DoubleVector> EXACT_DOUBLE =
      DOUBLES.vectorType().asSubclass(DoubleVector.class);

  private static final int WIDTH = DOUBLES.length();

  private VectorDoubleLanes() {}

  static int sum(double[] x, int at, int count, double[] lanes) {
    for (int lane = 0; lane < DoubleLanes.LANES; lane += 2 * WIDTH) {
      DoubleVector a = DoubleVector.broadcast(DOUBLES, 0.0);
      DoubleVector b = a;
      for (int i = lane; i < count; i += DoubleLanes.LANES) {
        a = a.add(DoubleVector.fromArray(DOUBLES, x, at + i));
        b = b.add(DoubleVector.fromArray(DOUBLES, x, at + i + WIDTH));
      }
      EXACT_DOUBLE.cast(a).intoArray(lanes, lane);
      EXACT_DOUBLE.cast(b).intoArray(lanes, lane + WIDTH);
    }
    return count;
  }

  static int product(double[] x, int at, int count, double[] lanes) {
    for (int lane = 0; lane < DoubleLanes.LANES; lane += 2 * WIDTH) {
      DoubleVector a = DoubleVector.broadcast(DOUBLES, 1.0);
      DoubleVector b = a;
      for (int i = lane; i < count; i += DoubleLanes.LANES) {
        a = a.mul(DoubleVector.fromArray(DOUBLES, x, at + i));
        b = b.mul(DoubleVector.fromArray(DOUBLES, x, at + i + WIDTH));
      }
      EXACT_DOUBLE.cast(a).intoArray(lanes, lane);
      EXACT_DOUBLE.cast(b).intoArray(lanes, lane + WIDTH);
    }
    return count;
  }

  static int dot(double[] x, int xAt, double[] y, int yAt, int count, double[] lanes) {
    for (int lane = 0; lane < DoubleLanes.LANES; lane += 2 * WIDTH) {
      DoubleVector a = DoubleVector.broadcast(DOUBLES, 0.0);
      DoubleVector b = a;
      for (int i = lane; i < count; i += DoubleLanes.LANES) {
        a =
            a.add(
                DoubleVector.fromArray(DOUBLES, x, xAt + i)
                    .mul(DoubleVector.fromArray(DOUBLES, y, yAt + i)));
        b =
            b.add(
                DoubleVector.fromArray(DOUBLES, x, xAt + i + WIDTH)
                    .mul(DoubleVector.fromArray(DOUBLES, y, yAt + i + WIDTH)));
      }
      EXACT_DOUBLE.cast(a).intoArray(lanes, lane);
      EXACT_DOUBLE.cast(b).intoArray(lanes, lane + WIDTH);
    }
    return count;
  }
}
