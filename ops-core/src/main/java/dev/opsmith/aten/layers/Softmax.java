package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import dev.opsmith.kernel.Rows;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Scores as probabilities. The largest score is taken off first, so nothing overflows. */
public final class Softmax {
  private static final int FEWEST_FOR_PASSES = 1 << 14;
  private static final int SHORTEST_ROW = 32;

  private Softmax() {}

  /** Exponentiates, and scales each line along a dimension to add up to 1. */
  @Op("softmax")
  @Overload("int")
  public static Tensor softmax(Tensor self, long dim, @Default("None") @Nullable DType dtype) {
    if (suitsPasses(self, dim) && dtype == null) {
      return PortableLayers.softmax(self, dim, null);
    }
    Tensor result = LayerShapes.softmax(self, dim, dtype);
    if (suitsRows(self, dim, dtype)) {
      return byRows(result, self, dim, (number, rows) -> rows[1].setSoftmax(rows[0]));
    }
    return byLines(
        result,
        self,
        dim,
        (scores, out) -> {
          double max = scores.max();
          if (Precision.isHalf(out.dtype())) {
            // Keeping the exponentials in the result would round them twice.
            double total = scores.sum(score -> Math.exp(score - max));
            for (long i = 0; i < scores.length(); i++) {
              out.setDouble(i, Math.exp(scores.getDouble(i) - max) / total);
            }
            return;
          }
          for (long i = 0; i < scores.length(); i++) {
            out.setDouble(i, Math.exp(scores.getDouble(i) - max));
          }
          double total = out.sum();
          for (long i = 0; i < scores.length(); i++) {
            out.setDouble(i, out.getDouble(i) / total);
          }
        });
  }

  /** Returns the logarithm of the softmax, without losing small probabilities. */
  @Op("log_softmax")
  @Overload("int")
  public static Tensor logSoftmax(Tensor self, long dim, @Default("None") @Nullable DType dtype) {
    if (suitsPasses(self, dim) && dtype == null) {
      return PortableLayers.logSoftmax(self, dim, null);
    }
    Tensor result = LayerShapes.logSoftmax(self, dim, dtype);
    if (suitsRows(self, dim, dtype)) {
      return byRows(result, self, dim, (number, rows) -> rows[1].setLogSoftmax(rows[0]));
    }
    return byLines(
        result,
        self,
        dim,
        (scores, out) -> {
          double max = scores.max();
          double logTotal = Math.log(scores.sum(score -> Math.exp(score - max)));
          for (long i = 0; i < scores.length(); i++) {
            out.setDouble(i, scores.getDouble(i) - max - logTotal);
          }
        });
  }

  /** Core ATen's name for {@code softmax}. */
  @Op("_softmax")
  @Composite
  public static Tensor coreSoftmax(Tensor self, long dim, boolean halfToFloat) {
    return halfToFloat ? self.softmax(dim, widened(self)) : self.softmax(dim);
  }

  /** Core ATen's name for {@code log_softmax}. */
  @Op("_log_softmax")
  @Composite
  public static Tensor coreLogSoftmax(Tensor self, long dim, boolean halfToFloat) {
    return halfToFloat ? self.logSoftmax(dim, widened(self)) : self.logSoftmax(dim);
  }

  /** Does {@code softmax}, but a line whose scores are all minus infinity gives zeros. */
  @Op("_safe_softmax")
  @Composite
  public static Tensor safeSoftmax(Tensor self, long dim, @Default("None") @Nullable DType dtype) {
    Tensor isAllMasked = self.eq(Double.NEGATIVE_INFINITY).all(dim, true);
    return self.maskedFill(isAllMasked, 0).softmax(dim, dtype).maskedFill(isAllMasked, 0);
  }

  private static DType widened(Tensor self) {
    check(Precision.isHalf(self), "half_to_float is set, but the input is %s", self);
    return DType.FLOAT32;
  }

  /** Passes over the whole tensor are faster wherever a line has no vector loop of its own. */
  private static boolean suitsPasses(Tensor self, long dim) {
    return Precision.suitsSlices(self, dim)
        || (self.numel() >= FEWEST_FOR_PASSES
            && (self.dtype() == DType.FLOAT64
                || (self.dtype() == DType.FLOAT32
                    && self.size(Arguments.dim(self, dim)) < SHORTEST_ROW)));
  }

  private static boolean suitsRows(Tensor self, long dim, @Nullable DType dtype) {
    return self.dim() > 0
        && Precision.suitsFloatRows(self, self.size(Arguments.dim(self, dim)))
        && (dtype == null || dtype == self.dtype());
  }

  private static Tensor byRows(Tensor result, Tensor self, long dim, Rows.Body body) {
    Rows.forEach(Arguments.dims(self, dim), List.of(self), List.of(result), body);
    return result;
  }

  private static Tensor byLines(Tensor result, Tensor self, long dim, BiConsumer<Line, Line> body) {
    Tensor scores = self.dtype() == result.dtype() ? self : self.to(result.dtype());
    Lines.forEach(
        Arguments.dims(self, dim), lines -> body.accept(lines[0], lines[1]), scores, result);
    return result;
  }
}
