package dev.opsmith.aten.sampling;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import java.util.Arrays;

/** The arguments of a call to multinomial, checked as far as can be without reading the weights. */
record Request(
    String operator, Tensor weights, int rows, int categories, int draws, boolean replacement) {

  /** Below the longest Java array by enough that an index can step a block past the end. */
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 2 * Cells.BLOCK;

  static Request checked(String operator, Tensor weights, long draws, boolean replacement) {
    if (!weights.dtype().isFloatingPoint()) {
      throw refusal(
          operator, "the weights are " + weights.dtype() + "; convert them to float32 or float64");
    }
    if (weights.dim() != 1 && weights.dim() != 2) {
      throw refusal(operator, shapeOf(weights) + "; give one row, or a batch of rows");
    }
    if (draws < 1) {
      throw refusal(operator, "num_samples is " + draws + "; ask for at least 1");
    }
    long rows = weights.dim() == 1 ? 1 : weights.size(0);
    long categories = weights.size(-1);
    if (categories == 0 || categories > MAX_LENGTH) {
      throw refusal(
          operator, shapeOf(weights) + "; a row has from 1 to " + MAX_LENGTH + " weights");
    }
    if (!replacement && draws > categories) {
      throw refusal(
          operator, tooFew(draws, "a row has at most " + categories + " non-zero weights"));
    }
    if (draws > MAX_LENGTH / Math.max(rows, 1)) {
      throw refusal(
          operator,
          draws
              + " draws from each of "
              + rows
              + " rows are more than the "
              + MAX_LENGTH
              + " that one result holds; draw in several calls");
    }
    return new Request(operator, weights, (int) rows, (int) categories, (int) draws, replacement);
  }

  static String tooFew(long draws, String reason) {
    return "cannot make "
        + draws
        + " draws without replacement: "
        + reason
        + "; ask for fewer, or for replacement";
  }

  long[] resultShape() {
    return weights.dim() == 1 ? new long[] {draws} : new long[] {rows, draws};
  }

  Tensor newResult() {
    return Tensor.zeros(DType.INT64, resultShape());
  }

  IllegalArgumentException refusal(String fault) {
    return refusal(operator, fault);
  }

  private static IllegalArgumentException refusal(String operator, String fault) {
    return new IllegalArgumentException(operator + ": " + fault);
  }

  private static String shapeOf(Tensor weights) {
    return "the weights have shape " + Arrays.toString(weights.shape());
  }
}
