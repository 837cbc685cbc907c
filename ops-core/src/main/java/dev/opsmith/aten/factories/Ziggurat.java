package dev.opsmith.aten.factories;

import dev.opsmith.Generator;
import java.util.Arrays;

/**
 * Normal draws by Marsaglia and Tsang's ziggurat. It uses StrictMath, since a seed promises the
 * same draws on every machine.
 */
final class Ziggurat {
  private static final int LAYERS = 256;

  /** Where the tail starts, and the area that each layer then has. */
  private static final double TAIL = 3.654152885361009;

  private static final double AREA = 0.00492867323399;

  private static final double[] WIDTHS = new double[LAYERS + 1];
  private static final double[] HEIGHTS = new double[LAYERS + 1];

  static {
    WIDTHS[0] = AREA / density(TAIL);
    WIDTHS[1] = TAIL;
    for (int layer = 1; layer < LAYERS - 1; layer++) {
      WIDTHS[layer + 1] =
          Math.sqrt(-2 * StrictMath.log(AREA / WIDTHS[layer] + density(WIDTHS[layer])));
    }
    Arrays.setAll(HEIGHTS, layer -> density(WIDTHS[layer]));
  }

  private Ziggurat() {}

  static void fill(long key, int first, double[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = draw(Generator.bits(key, first + i));
    }
  }

  /**
   * The low bits choose a layer, and the high ones a point in it. Nearly every point is under the
   * curve.
   */
  static double draw(long bits) {
    int layer = (int) bits & (LAYERS - 1);
    double x = (double) (bits >> 11) * 0x1p-52 * WIDTHS[layer];
    return Math.abs(x) < WIDTHS[layer + 1] ? x : atEdge(bits, layer, x);
  }

  private static double atEdge(long bits, int layer, double x) {
    if (layer > 0) {
      double height =
          HEIGHTS[layer]
              + Draws.fraction(Generator.bits(bits, 1)) * (HEIGHTS[layer + 1] - HEIGHTS[layer]);
      return height < density(x) ? x : draw(Generator.bits(bits, 2));
    }
    for (long next = 1; ; next += 2) {
      double beyond = -StrictMath.log(Draws.fraction(Generator.bits(bits, next))) / TAIL;
      if (-2 * StrictMath.log(Draws.fraction(Generator.bits(bits, next + 1))) > beyond * beyond) {
        return Math.copySign(TAIL + beyond, x);
      }
    }
  }

  private static double density(double x) {
    return StrictMath.exp(-x * x / 2);
  }
}
