package dev.opsmith.aten.reductions;

import dev.opsmith.ComplexNumber;
import dev.opsmith.DType;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import org.jspecify.annotations.Nullable;

/**
 * Running totals, products and extremes along a dimension. Integers and bools add up in int64 by
 * default.
 */
@ParamDoc(name = "dim", text = "the dimension to accumulate along; -1 is the last")
@ParamDoc(
    name = "dtype",
    text =
        "the dtype of the result, to which the elements are converted first; it must not"
            + " be bool, and null means int64 if {@code self} holds integers or bools, and"
            + " otherwise the dtype of {@code self}")
public final class Scans {
  private static final int CHUNK = 512;

  private Scans() {}

  /**
   * Computes the cumulative sum along a dimension. Element {@code i} of the result is the sum of
   * the elements from 0 to {@code i}.
   *
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "cumsum", variants = Op.Variant.IN_PLACE)
  public static Tensor cumsum(
      Tensor self, long dim, @KeywordOnly @Default("None") @Nullable DType dtype) {
    return scan(ReductionShapes.cumsum(self, dim, dtype), Fold.SUM, self, dim);
  }

  /**
   * Computes the cumulative product along a dimension. Element {@code i} of the result is the
   * product of the elements from 0 to {@code i}.
   *
   * @return a tensor with the shape of {@code self}
   */
  @Op("cumprod")
  public static Tensor cumprod(
      Tensor self, long dim, @KeywordOnly @Default("None") @Nullable DType dtype) {
    return scan(ReductionShapes.cumprod(self, dim, dtype), Fold.PROD, self, dim);
  }

  /**
   * Computes {@code log(cumsum(exp(self)))} along a dimension, without overflow in the
   * exponentials.
   *
   * @param self the input tensor, which must have a floating-point dtype
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("logcumsumexp")
  public static Tensor logCumSumExp(Tensor self, long dim) {
    Tensor result = ReductionShapes.logCumSumExp(self, dim);
    Lines.forEach(Arguments.dims(self, dim), lines -> logAdd(lines[0], lines[1]), self, result);
    return result;
  }

  /**
   * Computes the cumulative maximum along a dimension, and the index of each maximum. Element
   * {@code i} of the result is the largest of the elements from 0 to {@code i}. If several are the
   * largest, the last is taken, and NaN counts as the largest.
   *
   * @param self the input tensor, which must not be complex
   * @return the {@code values} and their int64 {@code indices} along {@code dim}, both with the
   *     shape of {@code self}
   */
  @Op("cummax")
  public static Selection cummax(Tensor self, long dim) {
    return extremes(self, dim, 1);
  }

  /**
   * Computes the cumulative minimum along a dimension, and the index of each minimum. Element
   * {@code i} of the result is the smallest of the elements from 0 to {@code i}. If several are the
   * smallest, the last is taken, and NaN counts as the smallest.
   *
   * @param self the input tensor, which must not be complex
   * @return the {@code values} and their int64 {@code indices} along {@code dim}, both with the
   *     shape of {@code self}
   */
  @Op("cummin")
  public static Selection cummin(Tensor self, long dim) {
    return extremes(self, dim, -1);
  }

  private static Tensor scan(Tensor result, Fold fold, Tensor self, long dim) {
    if (!result.dtype().isComplex()) {
      return RunningFold.into(result, fold, self, dim);
    }
    Lines.forEach(
        Arguments.dims(self, dim),
        lines -> {
          ComplexNumber total = new ComplexNumber(fold == Fold.SUM ? 0 : 1, 0);
          for (long i = 0; i < lines[0].length(); i++) {
            ComplexNumber next = lines[0].getComplex(i);
            total = fold == Fold.SUM ? total.plus(next) : total.times(next);
            lines[1].setComplex(i, total);
          }
        },
        self,
        result);
    return result;
  }

  /** Keeps the sum relative to the largest element so far. */
  private static void logAdd(Line line, Line out) {
    double[] values = new double[chunkFor(line)];
    double largest = Double.NEGATIVE_INFINITY;
    double total = 0;
    for (long at = 0; at < line.length(); at += values.length) {
      for (int i = 0, count = line.read(at, values); i < count; i++) {
        double value = values[i];
        double share = value == largest ? 1 : DoubleMath.exp(-Math.abs(value - largest));
        total = value > largest ? total * share + 1 : total + share;
        largest = value > largest ? value : largest;
        values[i] = largest + DoubleMath.log(total);
      }
      out.write(at, values);
    }
  }

  private static Selection extremes(Tensor self, long dim, int sign) {
    Selection result = ReductionShapes.cummax(self, dim);
    Lines.forEach(
        Arguments.dims(self, dim),
        lines -> {
          if (self.dtype().isFloatingPoint()) {
            realExtremes(lines, sign);
          } else {
            wholeExtremes(lines, sign);
          }
        },
        self,
        result.values(),
        result.indices());
    return result;
  }

  /** The lines are the input, the values and the positions. */
  private static void realExtremes(Line[] lines, int sign) {
    double[] values = new double[chunkFor(lines[0])];
    long[] positions = new long[values.length];
    double best = lines[0].getDouble(0);
    long place = 0;
    for (long at = 0; at < lines[0].length(); at += values.length) {
      for (int i = 0, count = lines[0].read(at, values); i < count; i++) {
        if ((sign > 0 ? values[i] >= best : values[i] <= best) || Double.isNaN(values[i])) {
          best = values[i];
          place = at + i;
        }
        values[i] = best;
        positions[i] = place;
      }
      lines[1].write(at, values);
      lines[2].write(at, positions);
    }
  }

  private static void wholeExtremes(Line[] lines, int sign) {
    long[] values = new long[chunkFor(lines[0])];
    long[] positions = new long[values.length];
    long best = lines[0].getLong(0);
    long place = 0;
    for (long at = 0; at < lines[0].length(); at += values.length) {
      for (int i = 0, count = lines[0].read(at, values); i < count; i++) {
        if (sign > 0 ? values[i] >= best : values[i] <= best) {
          best = values[i];
          place = at + i;
        }
        values[i] = best;
        positions[i] = place;
      }
      lines[1].write(at, values);
      lines[2].write(at, positions);
    }
  }

  private static int chunkFor(Line line) {
    return (int) Math.min(CHUNK, line.length());
  }
}
