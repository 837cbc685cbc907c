package dev.opsmith.kernel;

import static dev.opsmith.kernel.Vectors.fma;

import dev.opsmith.math.Exponentials;
import java.util.Arrays;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;

/**
 * The loops of a {@link Row} of floats. A sum is taken in 32 float lanes, which are emptied into a
 * double every 64 terms: so it is the same whatever the vectors' width, and its error does not grow
 * with the length. An instance is one thread's scratch memory.
 */
final class FloatLoops implements IntSupplier {
  static final int LANES = 32;

  private static final int FEWEST = 16;
  private static final int BLOCK = 64 * LANES;

  /**
   * Adding it leaves, in the low bits, the biased exponent of 2^64 times the nearest power of two.
   */
  static final float RAISED_ROUNDER = Exponentials.FLOAT_ROUNDER + 127 + 64;

  /** Its exponential is zero in a float, and a normal number when raised. */
  static final float RAISED_LOWEST = -120;

  private final boolean usesVectors;
  private float[] exponentials = {};
  private final float[] lanes = new float[LANES];

  /**
   * The vector loop that runs next, and its arguments. A lambda that captured those would be
   * allocated for each row.
   */
  private ToIntFunction<FloatLoops> loop = own -> 0;

  private float[] first = lanes;
  private float[] second = lanes;
  private float[] third = lanes;
  private float[] target = lanes;
  private int firstAt;
  private int secondAt;
  private int thirdAt;
  private int targetAt;
  private int size;
  private float offset;
  private float factor;
  private float addend;

  FloatLoops() {
    this(Vectors.isEnabled());
  }

  FloatLoops(boolean usesVectors) {
    this.usesVectors = usesVectors;
  }

  double sum(float[] x, int at, int length) {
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
  double products(float[] x, int xAt, float[] y, int yAt, int length, float centre) {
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

  /** The logarithm of the sum of exponentials, or NaN unless the largest element is finite. */
  double logSumExp(float[] x, int at, int length) {
    float max = max(x, at, length);
    return max + logOfExponentials(x, at, length, max);
  }

  /** The largest of the elements times a sign, or NaN if any is one. */
  float largest(float[] x, int at, int length, float sign) {
    int done =
        on(x, at, length)
            .with(0, sign, 0)
            .inVectors(
                own ->
                    VectorFloatLoops.largest(
                        own.first, own.firstAt, own.size, own.factor, own.lanes));
    float largest = done > 0 ? lanes[0] : Float.NEGATIVE_INFINITY;
    for (int i = done; i < length; i++) {
      largest = Math.max(largest, sign * x[at + i]);
    }
    return largest;
  }

  private double logOfExponentials(float[] x, int at, int length, float max) {
    if (exponentials.length < Math.min(length, BLOCK)) {
      exponentials = new float[Math.min(length, BLOCK)];
    }
    double total = 0;
    for (int done = 0, count; (count = Math.min(BLOCK, length - done)) > 0; done += count) {
      total += raisedExp(x, at + done, count, max, exponentials, 0);
    }
    return DoubleMath.log(total / raisedExp(0));
  }

  /** The largest that is not NaN, with zero for either zero. That is quicker to find. */
  private float max(float[] x, int at, int length) {
    int done =
        usesVectors && length >= LANES
            ? on(x, at, length - length % LANES)
                .inVectors(own -> VectorFloatLoops.max(own.first, own.firstAt, own.size, own.lanes))
            : 0;
    float max = done > 0 ? lanes[0] : Float.NEGATIVE_INFINITY;
    for (int i = done; i < length; i++) {
      max = x[at + i] > max ? x[at + i] : max;
    }
    return max + 0f;
  }

  /** Writes {@link #raisedExp(float)} of {@code x - max}, and returns the sum of that. */
  private double raisedExp(float[] x, int at, int length, float max, float[] out, int outAt) {
    for (int i =
            on(x, at, length)
                .with(max, 0, 0)
                .into(out, outAt)
                .inVectors(
                    own ->
                        VectorFloatLoops.raisedExp(
                            own.first,
                            own.firstAt,
                            own.size,
                            own.offset,
                            own.target,
                            own.targetAt));
        i < length;
        i++) {
      out[outAt + i] = raisedExp(x[at + i] - max);
    }
    return sum(out, outAt, length);
  }

  /**
   * The exponential of a number that is not positive, times 2^64. That factor keeps every result in
   * range with no second step, and cancels in a softmax.
   */
  private static float raisedExp(float value) {
    float x = value < RAISED_LOWEST ? RAISED_LOWEST : value;
    float rounded = fma(x, Exponentials.FLOAT_LOG2_E, RAISED_ROUNDER);
    float n = rounded - RAISED_ROUNDER;
    return Exponentials.expOfRest(
            fma(n, -Exponentials.FLOAT_LN2_LOW, fma(n, -Exponentials.FLOAT_LN2_HIGH, x)))
        * Float.intBitsToFloat(Float.floatToRawIntBits(rounded) << 23);
  }

  /** Writes {@code (x - shift) * scale + bias}. */
  void affine(
      float[] x, int at, int length, float shift, float scale, float bias, float[] out, int outAt) {
    for (int i =
            on(x, at, length)
                .with(shift, scale, bias)
                .into(out, outAt)
                .inVectors(
                    own ->
                        VectorFloatLoops.affine(
                            own.first,
                            own.firstAt,
                            own.size,
                            own.offset,
                            own.factor,
                            own.addend,
                            own.target,
                            own.targetAt));
        i < length;
        i++) {
      out[outAt + i] = fma(x[at + i] - shift, scale, bias);
    }
  }

  /** Writes {@code (x - shift) * scale * w + b}. */
  void affine(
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
    third = b;
    thirdAt = bAt;
    for (int i =
            on(x, at, length)
                .and(w, wAt)
                .with(shift, scale, 0)
                .into(out, outAt)
                .inVectors(
                    own ->
                        VectorFloatLoops.affine(
                            own.first,
                            own.firstAt,
                            own.size,
                            own.offset,
                            own.factor,
                            own.second,
                            own.secondAt,
                            own.third,
                            own.thirdAt,
                            own.target,
                            own.targetAt));
        i < length;
        i++) {
      out[outAt + i] = fma((x[at + i] - shift) * scale, w[wAt + i], b[bAt + i]);
    }
  }

  /** Writes {@code x * scale * w}. */
  void scale(
      float[] x, int at, int length, float scale, float[] w, int wAt, float[] out, int outAt) {
    for (int i =
            on(x, at, length)
                .and(w, wAt)
                .with(0, scale, 0)
                .into(out, outAt)
                .inVectors(
                    own ->
                        VectorFloatLoops.scale(
                            own.first,
                            own.firstAt,
                            own.size,
                            own.factor,
                            own.second,
                            own.secondAt,
                            own.target,
                            own.targetAt));
        i < length;
        i++) {
      out[outAt + i] = x[at + i] * scale * w[wAt + i];
    }
  }

  /** Writes {@code x + scale * y}. */
  void addScaled(
      float[] x, int at, int length, float scale, float[] y, int yAt, float[] out, int outAt) {
    for (int i =
            on(x, at, length)
                .and(y, yAt)
                .with(0, scale, 0)
                .into(out, outAt)
                .inVectors(
                    own ->
                        VectorFloatLoops.addScaled(
                            own.first,
                            own.firstAt,
                            own.size,
                            own.factor,
                            own.second,
                            own.secondAt,
                            own.target,
                            own.targetAt));
        i < length;
        i++) {
      out[outAt + i] = fma(y[yAt + i], scale, x[at + i]);
    }
  }

  void softmax(float[] x, int at, int length, float[] out, int outAt) {
    double total = raisedExp(x, at, length, max(x, at, length), out, outAt);
    affine(out, outAt, length, 0, (float) (1 / total), 0, out, outAt);
  }

  void logSoftmax(float[] x, int at, int length, float[] out, int outAt) {
    float max = max(x, at, length);
    affine(x, at, length, max, 1, (float) -logOfExponentials(x, at, length, max), out, outAt);
  }

  /** Runs a vector loop if that pays, and returns how many elements it has done. */
  private int inVectors(ToIntFunction<FloatLoops> next) {
    loop = next;
    return usesVectors && size >= FEWEST ? Vectors.isolate(this) : 0;
  }

  @Override
  public int getAsInt() {
    return loop.applyAsInt(this);
  }

  private FloatLoops on(float[] x, int at, int length) {
    first = x;
    firstAt = at;
    size = length;
    return this;
  }

  private FloatLoops and(float[] y, int at) {
    second = y;
    secondAt = at;
    return this;
  }

  private FloatLoops with(float shift, float scale, float bias) {
    offset = shift;
    factor = scale;
    addend = bias;
    return this;
  }

  private FloatLoops into(float[] out, int at) {
    target = out;
    targetAt = at;
    return this;
  }

  private void sumVectors(float[] x, int at, int count) {
    on(x, at, count)
        .inVectors(own -> VectorFloatLoops.sum(own.first, own.firstAt, own.size, own.lanes));
  }

  private void multiplyVectors(float[] x, int xAt, float[] y, int yAt, int count, float centre) {
    on(x, xAt, count)
        .and(y, yAt)
        .with(centre, 0, 0)
        .inVectors(
            own ->
                VectorFloatLoops.products(
                    own.first,
                    own.firstAt,
                    own.second,
                    own.secondAt,
                    own.size,
                    own.offset,
                    own.lanes));
  }

  private static int nextBlock(int left) {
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
