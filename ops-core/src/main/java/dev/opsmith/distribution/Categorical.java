package dev.opsmith.distribution;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.shape.OffsetIterator;
import dev.opsmith.shape.Shapes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A probability distribution over categories, which are the positions in a tensor's last dimension.
 *
 * <pre>{@code
 * Tensor token = Categorical.fromLogits(logits).sample(Generator.seeded(1));
 * }</pre>
 *
 * <p>Any earlier dimensions form a batch of separate distributions. A distribution copies its
 * parameters, and is immutable. It computes in float64, and its floating-point results have the
 * dtype of the parameters.
 */
public final class Categorical {
  private final DType dtype;
  private final long[] shape;
  private final long[] batchShape;
  private final int categories;
  private final double[] probabilities;
  private final double[] logProbabilities;

  private Categorical(Tensor parameters, boolean areLogits) {
    String what = areLogits ? "logits" : "probabilities";
    this.dtype = parameters.dtype();
    this.shape = parameters.shape();
    if (!dtype.isFloatingPoint() || shape.length == 0 || parameters.size(-1) == 0) {
      throw new IllegalArgumentException(
          "Categorical: the %s are %s of shape %s; give a floating-point dtype, with at least one category in the last dimension"
              .formatted(what, dtype, Arrays.toString(shape)));
    }
    this.batchShape = Arrays.copyOf(shape, shape.length - 1);
    this.probabilities = parameters.toDoubleArray();
    this.logProbabilities = new double[probabilities.length];
    this.categories = (int) parameters.size(-1);
    for (int start = 0; start < probabilities.length; start += categories) {
      normalize(start, areLogits);
    }
  }

  /**
   * Returns a distribution whose probabilities are proportional to these weights, which need not
   * add up to 1.
   *
   * @throws IllegalArgumentException for a negative, infinite or NaN weight, or a row of zeros
   */
  public static Categorical fromProbabilities(Tensor probabilities) {
    return new Categorical(probabilities, /* areLogits= */ false);
  }

  /**
   * Returns a distribution whose probabilities are proportional to the exponentials of these
   * logits. A category whose logit is negative infinity is never drawn.
   *
   * @throws IllegalArgumentException if a logit is positive infinity or NaN, or all the logits in a
   *     row are negative infinity
   */
  public static Categorical fromLogits(Tensor logits) {
    return new Categorical(logits, /* areLogits= */ true);
  }

  /** Returns the probabilities, in the parameters' shape. Each row adds up to 1. */
  public Tensor probabilities() {
    return result(probabilities.clone(), shape);
  }

  /** Draws one position from each distribution, with the global generator. */
  public Tensor sample() {
    return sample(null);
  }

  /**
   * Draws one position from each distribution, and returns an int64 tensor with the shape of the
   * batch.
   */
  public Tensor sample(@Nullable Generator generator) {
    return draw(1, generator).asStrided(batchShape, Shapes.rowMajorStrides(batchShape));
  }

  /** Draws {@code count} positions from each distribution, with the global generator. */
  public Tensor sample(long count) {
    return sample(count, null);
  }

  /**
   * Draws {@code count} independent positions from each distribution. The result is an int64 tensor
   * whose first dimension has size {@code count}, followed by the dimensions of the batch.
   */
  public Tensor sample(long count, @Nullable Generator generator) {
    Tensor draws = draw(count, generator);
    long[] resultShape = new long[shape.length];
    long[] strides = new long[shape.length];
    long[] rowStrides = Shapes.rowMajorStrides(batchShape);
    resultShape[0] = count;
    strides[0] = 1;
    for (int dim = 0; dim < batchShape.length; dim++) {
      resultShape[dim + 1] = batchShape[dim];
      strides[dim + 1] = rowStrides[dim] * count;
    }
    return draws.asStrided(resultShape, strides);
  }

  /**
   * Returns the natural logarithm of each position's probability. The positions are broadcast
   * against the shape of the batch, so you can pass any result of {@code sample}.
   *
   * @throws IllegalArgumentException if the positions are not int32 or int64, or one is out of
   *     range
   */
  public Tensor logProbability(Tensor positions) {
    if (positions.dtype() != DType.INT64 && positions.dtype() != DType.INT32) {
      throw new IllegalArgumentException(
          "Categorical: the positions are " + positions.dtype() + "; give int32 or int64");
    }
    long[] resultShape = Arguments.broadcast("Categorical", positions.shape(), batchShape);
    long[] picks =
        positions
            .asStrided(
                resultShape,
                Shapes.broadcastStrides(positions.shape(), positions.strides(), resultShape.length))
            .toLongArray();
    long[] rowStrides = Arrays.copyOf(Shapes.rowMajorStrides(shape), batchShape.length);
    OffsetIterator rows =
        new OffsetIterator(
            resultShape, Shapes.broadcastStrides(batchShape, rowStrides, resultShape.length), 0);
    double[] values = new double[picks.length];
    for (int i = 0; i < picks.length; i++) {
      if (picks[i] < 0 || picks[i] >= categories) {
        throw new IllegalArgumentException(
            "Categorical: there is no position %s among %s categories"
                .formatted(picks[i], categories));
      }
      values[i] = logProbabilities[rows.next() + (int) picks[i]];
    }
    return result(values, resultShape);
  }

  /** Returns each distribution's entropy in nats, in the batch's shape. */
  public Tensor entropy() {
    double[] entropies = new double[probabilities.length / categories];
    for (int i = 0; i < probabilities.length; i++) {
      if (probabilities[i] > 0) {
        entropies[i / categories] -= probabilities[i] * logProbabilities[i];
      }
    }
    return result(entropies, batchShape);
  }

  @Override
  public String toString() {
    return "Categorical(" + probabilities() + ")";
  }

  private Tensor draw(long count, @Nullable Generator generator) {
    return Tensor.wrap(probabilities, probabilities.length / categories, categories)
        .multinomial(count, /* replacement= */ true, generator);
  }

  /**
   * Replaces one row of parameters by probabilities. Everything is relative to the largest, so
   * nothing overflows. StrictMath keeps a seed's draws the same on every JVM.
   */
  private void normalize(int start, boolean areLogits) {
    int largest = largest(start, areLogits);
    double top = probabilities[largest];
    double logTop = areLogits ? top : StrictMath.log(top);
    double others = 0;
    for (int i = start; i < start + categories; i++) {
      double given = probabilities[i];
      logProbabilities[i] = (areLogits ? given : StrictMath.log(given)) - logTop;
      probabilities[i] = areLogits ? StrictMath.exp(given - top) : Math.abs(given) / top;
      others += i == largest ? 0 : probabilities[i];
    }
    double logSum = StrictMath.log1p(others);
    for (int i = start; i < start + categories; i++) {
      probabilities[i] /= 1 + others;
      logProbabilities[i] -= logSum;
    }
  }

  /** Checks one row of parameters, and finds its largest. */
  private int largest(int start, boolean areLogits) {
    double impossible = areLogits ? Double.NEGATIVE_INFINITY : 0;
    int largest = start;
    for (int i = start; i < start + categories; i++) {
      double value = probabilities[i];
      if (!(value >= impossible && value < Double.POSITIVE_INFINITY)) {
        String shown =
            dtype.computeType() == DType.FLOAT32 ? Float.toString((float) value) : "" + value;
        throw new IllegalArgumentException(
            "Categorical: the %s at row %s, position %s is %s"
                .formatted(
                    areLogits ? "logit" : "probability", start / categories, i - start, shown));
      }
      largest = value > probabilities[largest] ? i : largest;
    }
    if (probabilities[largest] == impossible) {
      throw new IllegalArgumentException(
          "Categorical: row %s allows no category: every value is %s"
              .formatted(start / categories, impossible));
    }
    return largest;
  }

  private Tensor result(double[] values, long[] resultShape) {
    Tensor wide = Tensor.wrap(values, resultShape);
    if (dtype == DType.FLOAT64) {
      return wide;
    }
    Tensor narrow = Tensor.zeros(dtype, resultShape);
    Elements.copy(wide, narrow);
    return narrow;
  }
}
