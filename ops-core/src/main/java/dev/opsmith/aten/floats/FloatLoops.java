package dev.opsmith.aten.floats;

import static dev.opsmith.kernel.Vectors.fma;

import dev.opsmith.kernel.Vectors;
import java.util.Arrays;

/**
 * Loops over floats that lie side by side. A sum is taken in 32 float lanes, which are emptied into
 * a double every 64 terms: so it is the same whatever the vectors' width, and its error does not
 * grow with the length. An instance is one thread's scratch memory.
 */
public final class FloatLoops {
  static final int LANES = 32;

  private static final int FEWEST = 16;
  private static final int BLOCK = 64 * LANES;

  /** Below this mean, the float32 squares that make it up may have underflowed. */
  public static final double LEAST_MEAN_SQUARE = 1e-30;

  private final boolean usesVectors;
  private float[] exponentials = {};
  private final float[] lanes = new float[LANES];

  public FloatLoops() {
    this(Vectors.isEnabled());
  }

  FloatLoops(boolean usesVectors) {
    this.usesVectors = usesVectors;
  }

  public double sum(float[] x, int at, int length) {
    double total = 0;
    int done = 0;
    for (int count; (count = nextBlock(length - done)) > 0; done += count) {
      if (usesVectors) {
        sumVectors(x, at + done, count);
      } else {
        Arrays.fill(lanes, 0);
        for (int i = 0; i < count; i++) {
          lanes[i % LANES] += x[at + done + i];
        }
      }
      total += emptyLanes();
    }
    for (; done < length; done++) {
      total += x[at + done];
    }
    return total;
  }

  /** The sum of {@code (x - centre) * (y - centre)}. */
  public double products(float[] x, int xAt, float[] y, int yAt, int length, float centre) {
    double total = 0;
    int done = 0;
    for (int count; (count = nextBlock(length - done)) > 0; done += count) {
      if (usesVectors) {
        multiplyVectors(x, xAt + done, y, yAt + done, count, centre);
      } else {
        Arrays.fill(lanes, 0);
        for (int i = 0; i < count; i++) {
          lanes[i % LANES] =
              fma(x[xAt + done + i] - centre, y[yAt + done + i] - centre, lanes[i % LANES]);
        }
      }
      total += emptyLanes();
    }
    for (; done < length; done++) {
      total += (double) (x[xAt + done] - centre) * (y[yAt + done] - centre);
    }
    return total;
  }

  /** The sum of squares, taken in float64 where they would overflow or underflow in float32. */
  public double squares(float[] x, int at, int length) {
    double total = products(x, at, x, at, length, 0);
    if (Double.isFinite(total) && total >= LEAST_MEAN_SQUARE * length) {
      return total;
    }
    total = 0;
    for (int i = at; i < at + length; i++) {
      total += (double) x[i] * x[i];
    }
    return total;
  }

  /** The logarithm of the sum of exponentials, or NaN unless the largest element is finite. */
  public double logSumExp(float[] x, int at, int length) {
    if (exponentials.length < Math.min(length, BLOCK)) {
      exponentials = new float[Math.min(length, BLOCK)];
    }
    float max = max(x, at, length);
    double total = 0;
    for (int done = 0, count; (count = Math.min(BLOCK, length - done)) > 0; done += count) {
      total += raisedExp(x, at + done, count, max, exponentials, 0);
    }
    return max + Math.log(total / FloatMath.raisedExp(0));
  }

  /** The largest that is not NaN, with zero for either zero. */
  public float max(float[] x, int at, int length) {
    int done =
        usesVectors && length >= LANES
            ? Vectors.isolate(() -> VectorFloatLoops.max(x, at, length - length % LANES, lanes))
            : 0;
    float max = done > 0 ? lanes[0] : Float.NEGATIVE_INFINITY;
    for (int i = done; i < length; i++) {
      max = x[at + i] > max ? x[at + i] : max;
    }
    return max + 0f;
  }

  /** Writes {@link FloatMath#raisedExp} of {@code x - max}, and returns the sum of that. */
  private double raisedExp(float[] x, int at, int length, float max, float[] out, int outAt) {
    for (int i =
            usesVectors && length >= FEWEST
                ? Vectors.isolate(() -> VectorFloatLoops.raisedExp(x, at, length, max, out, outAt))
                : 0;
        i < length;
        i++) {
      out[outAt + i] = FloatMath.raisedExp(x[at + i] - max);
    }
    return sum(out, outAt, length);
  }

  /** Writes {@code (x - shift) * scale + bias}. */
  public void affine(
      float[] x, int at, int length, float shift, float scale, float bias, float[] out, int outAt) {
    for (int i =
            usesVectors && length >= FEWEST
                ? Vectors.isolate(
                    () -> VectorFloatLoops.affine(x, at, length, shift, scale, bias, out, outAt))
                : 0;
        i < length;
        i++) {
      out[outAt + i] = fma(x[at + i] - shift, scale, bias);
    }
  }

  /** Writes {@code (x - shift) * scale * weights + biases}, for as many as there are weights. */
  public void affine(
      float[] x,
      int at,
      float shift,
      float scale,
      float[] weights,
      float[] biases,
      float[] out,
      int outAt) {
    int length = weights.length;
    for (int i =
            usesVectors && length >= FEWEST
                ? Vectors.isolate(
                    () -> VectorFloatLoops.affine(x, at, shift, scale, weights, biases, out, outAt))
                : 0;
        i < length;
        i++) {
      out[outAt + i] = fma((x[at + i] - shift) * scale, weights[i], biases[i]);
    }
  }

  /** Writes the softmax of scores, given the largest. */
  public void softmax(float[] x, int at, int length, float max, float[] out, int outAt) {
    affine(
        out,
        outAt,
        length,
        0,
        (float) (1 / raisedExp(x, at, length, max, out, outAt)),
        0,
        out,
        outAt);
  }

  /** Writes its logarithm, to a place apart from the scores. */
  public void logSoftmax(float[] x, int at, int length, float max, float[] out, int outAt) {
    double total = raisedExp(x, at, length, max, out, outAt) / FloatMath.raisedExp(0);
    affine(x, at, length, max, 1, (float) -Math.log(total), out, outAt);
  }

  private void sumVectors(float[] x, int at, int count) {
    Vectors.isolate(() -> VectorFloatLoops.sum(x, at, count, lanes));
  }

  private void multiplyVectors(float[] x, int xAt, float[] y, int yAt, int count, float centre) {
    Vectors.isolate(() -> VectorFloatLoops.products(x, xAt, y, yAt, count, centre, lanes));
  }

  static int nextBlock(int left) {
    return Math.min(BLOCK, left - left % LANES);
  }

  private double emptyLanes() {
    float[] x = lanes;
    double total = 0;
    for (int i = 0; i < LANES; i += 8) {
      total +=
          ((x[i] + x[i + 1]) + (x[i + 2] + x[i + 3]))
              + ((x[i + 4] + x[i + 5]) + (x[i + 6] + x[i + 7]));
    }
    return total;
  }
}
