package dev.opsmith.aten.sampling;

import static dev.opsmith.kernel.Arguments.check;
import static dev.opsmith.kernel.Arguments.refuse;

import dev.opsmith.DType;
import dev.opsmith.Tensor;

/** The arguments of a call to multinomial, checked as far as can be without reading the weights. */
record MultinomialArguments(
    Tensor weights, int rows, int categories, int draws, boolean replacement) {

  /** Below the longest Java array by enough that an index can step a block past the end. */
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 2 * PartialSums.BLOCK;

  private static final String SHAPE = "the weights have shape %s; ";

  /** Checks all that holds on any device, and returns the result's shape. */
  static long[] resultShape(Tensor weights, long draws, boolean replacement) {
    check(
        weights.dtype().isFloatingPoint(),
        "the weights are %s; convert them to a floating-point dtype",
        weights.dtype());
    long[] shape = weights.shape();
    check(
        shape.length == 1 || shape.length == 2, SHAPE + "give one row, or a batch of rows", shape);
    check(draws >= 1, "num_samples is %s; ask for at least 1", draws);
    long categories = weights.size(-1);
    if (categories == 0) {
      throw badLength(weights);
    }
    if (!replacement && draws > categories) {
      throw tooFew(draws, "a row has at most " + categories + " non-zero weights");
    }
    shape[shape.length - 1] = draws;
    return shape;
  }

  /** Also checks that the rows and the draws fit in Java arrays. */
  static MultinomialArguments checked(Tensor weights, long draws, boolean replacement) {
    long[] shape = resultShape(weights, draws, replacement);
    long rows = shape.length == 1 ? 1 : shape[0];
    long categories = weights.size(-1);
    if (categories > MAX_LENGTH) {
      throw badLength(weights);
    }
    if (draws > MAX_LENGTH / Math.max(rows, 1)) {
      throw refuse(
          "%s draws from each of %s rows are more than the %s that one result holds; draw in several calls",
          draws, rows, MAX_LENGTH);
    }
    return new MultinomialArguments(
        weights, (int) rows, (int) categories, (int) draws, replacement);
  }

  private static IllegalArgumentException badLength(Tensor weights) {
    return refuse(SHAPE + "a row has from 1 to %s weights", weights.shape(), MAX_LENGTH);
  }

  static IllegalArgumentException tooFew(long draws, String reason) {
    return refuse(
        "cannot make %s draws without replacement: %s; ask for fewer, or for replacement",
        draws, reason);
  }

  long[] resultShape() {
    return weights.dim() == 1 ? new long[] {draws} : new long[] {rows, draws};
  }

  Tensor newResult() {
    return Tensor.zeros(DType.INT64, resultShape());
  }
}
