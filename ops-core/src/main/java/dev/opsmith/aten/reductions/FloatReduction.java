package dev.opsmith.aten.reductions;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Rows;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A reduction of a float32 or half tensor with the vector loops of {@link Row}. */
enum FloatReduction {
  SUM,
  MAX,
  MIN,
  NORM,
  LOG_SUM_EXP;

  /** A long row is reduced in pieces of this size, whatever the number of threads. */
  private static final int PIECE = 1 << 16;

  /** {@link Folding} is faster for shorter rows. */
  private static final int SHORTEST = 32;

  private static final double NANOS_PER_ELEMENT = 0.1;

  /**
   * Fills a result. Returns false if the tensor or the dimensions are of another kind, or if a
   * value is not finite.
   */
  boolean fill(Tensor result, Tensor self, boolean[] along) {
    int kept = 0;
    while (kept < along.length && !along[kept]) {
      kept++;
    }
    if (result.dtype().computeType() != DType.FLOAT32 || !Precision.suitsFloatRows(self, PIECE)) {
      return false;
    }
    if (!self.isContiguous() || IntStream.range(kept, along.length).anyMatch(dim -> !along[dim])) {
      return (this == NORM || this == LOG_SUM_EXP) && byRows(result, self, along, this::reduce);
    }

    int rows = (int) result.numel();
    if (rows > 1 && self.numel() / rows < SHORTEST && this != NORM && this != LOG_SUM_EXP) {
      return false;
    }
    Storage source = self.storage();
    boolean isHalf = Precision.isHalf(self);
    int length = (int) (self.numel() / rows);
    int pieces = (length - 1) / PIECE + 1;
    double[] sums = new double[rows * pieces];
    int offset = (int) self.storageOffset();
    Parallel.forEach(
        sums.length,
        NANOS_PER_ELEMENT * Math.min(length, PIECE),
        (from, to) -> {
          Storage x =
              isHalf ? Storage.wrap(DType.FLOAT32, new float[Math.min(length, PIECE)]) : source;
          Row whole = Row.wrap(x.floats(), 0, Math.min(length, PIECE));
          for (int i = from; i < to; i++) {
            int start = i % pieces * PIECE;
            int at = offset + i / pieces * length + start;
            int count = Math.min(PIECE, length - start);
            if (isHalf) {
              Elements.copy(source, at, 1, x, 0, 1, count);
            }
            Row piece = count == whole.length() ? whole : Row.wrap(x.floats(), 0, count);
            sums[i] = reduce(piece.moveTo(isHalf ? 0 : at));
          }
        });
    for (int row = 0; row < rows; row++) {
      double total = sums[row * pieces];
      for (int piece = 1; piece < pieces; piece++) {
        total = combine(total, sums[row * pieces + piece]);
      }
      if (!Double.isFinite(total)) {
        return false;
      }
      result.storage().setDouble(row, total);
    }
    return true;
  }

  /**
   * Fills a result from whole rows, which may be copies. Returns false if they are not floats, or
   * too short or too long to copy.
   */
  static boolean byRows(Tensor result, Tensor self, boolean[] along, ToDoubleFunction<Row> body) {
    long length = self.numel() / Math.max(1, result.numel());
    if (length < SHORTEST
        || result.dtype() == DType.FLOAT64
        || !Precision.suitsFloatRows(self, length)) {
      return false;
    }
    Rows.forEach(
        along,
        List.of(self),
        List.of(),
        (number, rows) -> result.storage().setDouble(number, body.applyAsDouble(rows[0])));
    return true;
  }

  private double reduce(Row row) {
    return switch (this) {
      case SUM -> row.sum();
      case MAX -> row.max();
      case MIN -> row.min();
      case NORM -> Math.sqrt(row.sumOfSquares());
      case LOG_SUM_EXP -> row.logSumExp();
    };
  }

  private double combine(double a, double b) {
    return switch (this) {
      case SUM -> a + b;
      case MAX -> Math.max(a, b);
      case MIN -> Math.min(a, b);
      case NORM -> StrictMath.hypot(a, b);
      case LOG_SUM_EXP -> Math.max(a, b) + StrictMath.log1p(StrictMath.exp(-Math.abs(a - b)));
    };
  }
}
