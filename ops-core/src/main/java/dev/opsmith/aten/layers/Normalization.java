package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Normalized;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Means;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Shifts and scales groups of elements to a mean of 0 and a variance of 1, and then by a weight and
 * a bias.
 */
@ParamDoc(
    name = "input",
    text = "a floating-point tensor whose shape ends in {@code normalizedShape}")
@ParamDoc(
    name = "normalizedShape",
    text =
        "the sizes of the last dimensions, which are normalized together; there must be at"
            + " least one")
@ParamDoc(
    name = "weight",
    text = "the factor for each normalized element, of shape {@code normalizedShape}; null means 1")
@ParamDoc(
    name = "bias",
    text =
        "the number that is added to each normalized element, of shape"
            + " {@code normalizedShape}; null means 0")
public final class Normalization {
  /**
   * A float32 mean is off by up to 2e-6 of itself, and the output by that much for each deviation
   * that the mean lies from zero.
   */
  private static final double MOST_DEVIATIONS_FROM_ZERO = 16;

  private Normalization() {}

  /**
   * Applies layer normalization over the last dimensions, and also returns the statistics that it
   * used. The output is that of {@code layer_norm}.
   *
   * @return the {@code output}, with the shape of {@code input}, and the {@code mean} and the
   *     {@code inverseDeviation}, which is {@code 1 / sqrt(variance + eps)}, in that shape with
   *     size 1 for each normalized dimension
   */
  @Op("native_layer_norm")
  public static Normalized nativeLayerNorm(
      Tensor input,
      long[] normalizedShape,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      double eps) {
    Normalized result =
        NormalizationShapes.unroundedLayerNorm(input, normalizedShape, weight, bias);
    int outer = input.dim() - normalizedShape.length;
    boolean[] along = Arguments.dims(input, LongStream.range(outer, input.dim()).toArray());
    boolean isBegun = Precision.suitsFloatRows(input, Arguments.count(normalizedShape));
    if (isBegun && normalizeRows(input, along, weight, bias, eps, result)) {
      return NormalizationShapes.rounded(result, input, weight, bias);
    }
    Tensor scale = Arguments.stretch(weight == null ? Tensor.number(1.0) : weight, input.shape());
    Tensor shift = Arguments.stretch(bias == null ? Tensor.number(0.0) : bias, input.shape());
    Lines.forEach(
        along,
        lines -> {
          if (!isBegun || Double.isNaN(lines[5].getDouble(0))) {
            normalize(lines, eps);
          }
        },
        input,
        scale,
        shift,
        result.output(),
        result.mean(),
        result.inverseDeviation());
    return NormalizationShapes.rounded(result, input, weight, bias);
  }

  /**
   * Applies layer normalization, which computes {@code (input - mean) / sqrt(variance + eps) *
   * weight + bias} over the last dimensions. Each position in the leading dimensions has its own
   * mean and biased variance.
   *
   * @param cudnnEnable has no effect; it is there to match PyTorch's schema
   * @return a tensor with the shape of {@code input}
   */
  @Op("layer_norm")
  @Composite
  public static Tensor layerNorm(
      Tensor input,
      long[] normalizedShape,
      @Default("None") @Nullable Tensor weight,
      @Default("None") @Nullable Tensor bias,
      @Default("1e-05") double eps,
      @Default("True") boolean cudnnEnable) {
    return Ops.nativeLayerNorm(input, normalizedShape, weight, bias, eps).output();
  }

  /**
   * Applies group normalization, and also returns the statistics of each group. The output is that
   * of {@code group_norm}.
   *
   * @param input a floating-point tensor of shape {@code [batch, channels, ...]}
   * @param weight the factor for each channel, of shape {@code [channels]}; null means 1
   * @param bias the number that is added to each channel, of shape {@code [channels]}; null means 0
   * @param n the size of the batch, which is dimension 0 of {@code input}
   * @param c the number of channels, which is dimension 1 of {@code input}
   * @param hxw the number of elements in one channel of one item, such as the height times the
   *     width
   * @param group the number of groups, which must divide the number of channels
   * @return the {@code output}, with the shape of {@code input}, and the {@code mean} and the
   *     {@code inverseDeviation}, which is {@code 1 / sqrt(variance + eps)}, each of shape {@code
   *     [batch, group]}
   */
  @Op("native_group_norm")
  @Composite
  @Tags(Tag.OPTIONAL_FORMULA)
  public static Normalized nativeGroupNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @Name("N") long n,
      @Name("C") long c,
      @Name("HxW") long hxw,
      long group,
      double eps) {
    checkGroups(input, weight, bias, n, c, hxw, group);
    long[] length = {c / group * hxw};
    Normalized groups =
        Ops.nativeLayerNorm(
            Precision.widen(input).reshape(n, group, length[0]), length, null, null, eps);
    return NormalizationShapes.rounded(
        new Normalized(
            affine(groups.output().view(input.shape()), weight, bias),
            groups.mean().view(n, group),
            groups.inverseDeviation().view(n, group)),
        input,
        weight,
        bias);
  }

  static void checkGroups(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      long n,
      long c,
      long hxw,
      long group) {
    check(
        input.dim() >= 2
            && input.size(0) == n
            && input.size(1) == c
            && Arguments.count(n, c, hxw) == input.numel(),
        "%s is not %s items of %s channels of %s elements",
        input,
        n,
        c,
        hxw);
    check(group > 0 && c % group == 0, "%s channels do not make %s groups", c, group);
    NormalizationShapes.checkArguments(input, new long[] {c}, weight, bias);
  }

  /**
   * Normalizes the rows for which float32 arithmetic is accurate, and returns whether that is all
   * of them. The inverse deviation of each other row is left as NaN.
   */
  private static boolean normalizeRows(
      Tensor input,
      boolean[] along,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      double eps,
      Normalized result) {

    float[] means = result.mean().storage().floats();
    float[] inverses = result.inverseDeviation().storage().floats();
    int length = (int) (input.numel() / means.length);
    Row weights = Row.wrap(floatsOr(weight, length, 1), 0, length);
    Row biases = Row.wrap(floatsOr(bias, length, 0), 0, length);
    Rows.forEach(
        along,
        List.of(input),
        List.of(result.output()),
        (row, rows) -> {
          means[row] = (float) (rows[0].sum() / length);
          double variance = rows[0].sumOfSquares(means[row]) / length + eps;
          double deviation = Math.sqrt(variance);
          if (variance <= Float.MAX_VALUE
              && variance >= Float.MIN_NORMAL
              && Math.abs(means[row]) <= MOST_DEVIATIONS_FROM_ZERO * deviation) {
            inverses[row] = (float) (1 / deviation);
            rows[1].setAffine(rows[0], means[row], inverses[row], weights, biases);
          } else {
            inverses[row] = Float.NaN;
          }
        });
    return IntStream.range(0, inverses.length).noneMatch(row -> Float.isNaN(inverses[row]));
  }

  static float[] floatsOr(@Nullable Tensor parameter, int length, float neutral) {
    if (parameter != null) {
      return parameter.toFloatArray();
    }
    float[] values = new float[length];
    Arrays.fill(values, neutral);
    return values;
  }

  /** The lines are the input, the weight, the bias, and then the three results. */
  private static void normalize(Line[] lines, double eps) {
    Line input = lines[0];
    double length = (double) input.length();
    double mean = Means.of(input);
    double inverse =
        1 / Math.sqrt(input.sum(value -> (value - mean) * (value - mean)) / length + eps);
    for (long i = 0; i < input.length(); i++) {
      lines[3].setDouble(
          i, (input.getDouble(i) - mean) * inverse * lines[1].getDouble(i) + lines[2].getDouble(i));
    }
    lines[4].setDouble(0, mean);
    lines[5].setDouble(0, inverse);
  }

  static Tensor affine(Tensor input, @Nullable Tensor weight, @Nullable Tensor bias) {
    Tensor scaled = weight == null ? input : input.mul(perChannel(weight, input));
    return bias == null ? scaled : scaled.add(perChannel(bias, input));
  }

  static Tensor perChannel(Tensor values, Tensor input) {
    return values.view(
        LongStream.range(1, input.dim()).map(dim -> dim == 1 ? input.size(1) : 1).toArray());
  }

  /** A row subtracts a float, so the rest of the mean goes into the bias. */
  static void setNormalized(Row out, Row x, double mean, double scale, double bias) {
    float shift = (float) mean;
    out.setAffine(x, shift, scale, bias - (mean - shift) * scale);
  }

  /** The mean and the biased variance of a row of floats. */
  record RowMoments(double mean, double variance) {
    static RowMoments of(Row row) {
      double mean = row.sum() / row.length();
      double variance = row.sumOfSquares(mean) / row.length();
      if (Math.abs(mean) > MOST_DEVIATIONS_FROM_ZERO * Math.sqrt(variance)) {
        // The rounding of a float32 sum would be a large part of the deviation.
        double total = 0;
        for (int i = 0; i < row.length(); i++) {
          total += row.get(i);
        }
        mean = total / row.length();
        variance = row.sumOfSquares(mean) / row.length();
      }
      return new RowMoments(mean, variance);
    }
  }
}
