package dev.opsmith.aten.reductions;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Means;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Reduce;
import dev.opsmith.kernel.Row;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The kernel of the variance and of the standard deviation. It finds the mean first, so that
 * nothing cancels.
 */
final class Variance {
  private static final double LEAST_RELATIVE_VARIANCE = 1e-5;

  private Variance() {}

  /** Sets each element of a result to a function of the variance, and returns the result. */
  static Tensor into(
      Tensor result,
      Tensor self,
      long @Nullable [] dim,
      @Nullable Scalar correction,
      DoubleUnaryOperator finish) {
    boolean[] along = Arguments.dimsOrAll(self, dim);
    long count = self.numel() / Math.max(1, result.numel());
    double length = (double) count;
    double divisor = Math.max(0, length - (correction == null ? 1 : correction.doubleValue()));
    return FloatReduction.byRows(
            result, self, along, row -> finish.applyAsDouble(squares(row) / divisor))
        ? result
        : Reduce.into(
            result,
            self,
            along,
            (line, out) -> out.setDouble(0, finish.applyAsDouble(squares(line) / divisor)));
  }

  private static double squares(Row row) {
    double mean = row.sum() / row.length();
    double squares = row.sumOfSquares(mean);
    // A sum in float lanes is too rough a mean for elements that lie very close together.
    if (squares < LEAST_RELATIVE_VARIANCE * mean * mean * row.length()) {
      double rest = 0;
      for (int i = 0; i < row.length(); i++) {
        rest += row.get(i) - mean;
      }
      return row.sumOfSquares(mean + rest / row.length());
    }
    return squares;
  }

  private static double squares(Line line) {
    double mean = Means.of(line);
    return line.length() == 0 ? Double.NaN : line.sum(value -> (value - mean) * (value - mean));
  }
}
