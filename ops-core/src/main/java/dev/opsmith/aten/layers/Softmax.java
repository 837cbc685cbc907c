package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import dev.opsmith.kernel.Rows;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Scores as probabilities. The largest score is taken off first, so nothing overflows. */
@ParamDoc(name = "self", text = "the scores, which are also called logits")
@ParamDoc(
    name = "dim",
    text = "the dimension along which the probabilities add up to 1; -1 is the last")
@ParamDoc(
    name = "dtype",
    text =
        "the floating-point dtype to which the scores are converted first; null means that"
            + " of {@code self}")
@ParamDoc(
    name = "halfToFloat",
    text =
        "whether to return float32 for a float16 or bfloat16 input; it must be false for"
            + " any other input")
public final class Softmax {
  private static final int FEWEST_FOR_PASSES = 1 << 14;
  private static final int SHORTEST_ROW = 32;

  private Softmax() {}

  /**
   * Turns scores into probabilities that add up to 1 along a dimension, as {@code exp(x) /
   * sum(exp(x))}. The largest score is subtracted first, so nothing overflows.
   *
   * @return a tensor with the shape of {@code self}, in {@code dtype} if that is given
   */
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

  /**
   * Computes the logarithm of the softmax along a dimension, as {@code x - log(sum(exp(x)))}. It
   * stays accurate for probabilities so small that {@code softmax} would round them to zero.
   *
   * @return a tensor with the shape of {@code self}, in {@code dtype} if that is given
   */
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

  /**
   * Turns scores into probabilities that add up to 1 along a dimension. It is the same as {@code
   * softmax}, under the name that Core ATen uses.
   *
   * @return a tensor with the shape of {@code self}, in float32 if {@code halfToFloat} is true
   */
  @Op("_softmax")
  @Composite
  public static Tensor coreSoftmax(Tensor self, long dim, boolean halfToFloat) {
    return halfToFloat ? self.softmax(dim, widened(self)) : self.softmax(dim);
  }

  /**
   * Computes the logarithm of the softmax along a dimension. It is the same as {@code log_softmax},
   * under the name that Core ATen uses.
   *
   * @return a tensor with the shape of {@code self}, in float32 if {@code halfToFloat} is true
   */
  @Op("_log_softmax")
  @Composite
  public static Tensor coreLogSoftmax(Tensor self, long dim, boolean halfToFloat) {
    return halfToFloat ? self.logSoftmax(dim, widened(self)) : self.logSoftmax(dim);
  }

  /**
   * Computes the softmax along a dimension, but gives zeros where all the scores along it are
   * negative infinity. Plain {@code softmax} gives NaN there.
   *
   * @return a tensor with the shape of {@code self}, in {@code dtype} if that is given
   */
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
