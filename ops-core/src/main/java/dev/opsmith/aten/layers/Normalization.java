package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.refusal;
import static dev.opsmith.kernel.Arguments.require;
import static dev.opsmith.kernel.Arguments.within;

import dev.opsmith.DType;
import dev.opsmith.Normalized;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Mutable;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.aten.floats.Rows;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Shifts and scales groups of elements to a mean of 0 and a variance of 1, and then by a weight and
 * a bias.
 */
public final class Normalization {
  private Normalization() {}

  /** Normalizes over the last dimensions, which have this shape, and returns the statistics too. */
  @Op("native_layer_norm")
  public static Normalized nativeLayerNorm(
      Tensor input,
      long[] normalizedShape,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      double eps) {
    String op = "aten::native_layer_norm";
    int outer = input.dim() - normalizedShape.length;
    checkTail(op, input, normalizedShape, weight, bias);
    long[] shape = input.shape();
    Tensor output = Outputs.allocate(op, input.dtype(), shape);
    Arrays.fill(shape, outer, shape.length, 1);
    Normalized result =
        new Normalized(
            output,
            Outputs.allocate(op, input.dtype(), shape),
            Outputs.allocate(op, input.dtype(), shape));
    if (input.dtype() == DType.FLOAT32 && input.numel() > 0) {
      normalizeRows(input.contiguous(), weight, bias, eps, result);
      return result;
    }
    Tensor scale =
        Arguments.stretch(op, weight == null ? Tensor.number(1.0) : weight, input.shape());
    Tensor shift = Arguments.stretch(op, bias == null ? Tensor.number(0.0) : bias, input.shape());
    Lines.forEach(
        Arguments.dims(op, input, LongStream.range(outer, input.dim()).toArray()),
        lines -> normalize(lines, eps),
        input,
        scale,
        shift,
        output,
        result.mean(),
        result.inverseDeviation());
    return result;
  }

  /**
   * Normalizes over the last dimensions, which have this shape.
   *
   * @param cudnnEnable ignored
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
    return within(
        "aten::layer_norm",
        () -> Ops.nativeLayerNorm(input, normalizedShape, weight, bias, eps).output());
  }

  /**
   * Normalizes each of {@code group} groups of channels, in {@code n} items of {@code c} channels
   * of {@code hxw} elements.
   */
  @Op("native_group_norm")
  @Composite
  public static Normalized nativeGroupNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @Name("N") long n,
      @Name("C") long c,
      @Name("HxW") long hxw,
      long group,
      double eps) {
    String op = "aten::native_group_norm";
    require(
        input.dim() >= 2
            && input.size(0) == n
            && input.size(1) == c
            && Arguments.count(op, n, c, hxw) == input.numel(),
        op,
        "%s is not %s items of %s channels of %s elements",
        input,
        n,
        c,
        hxw);
    require(group > 0 && c % group == 0, op, "%s channels do not make %s groups", c, group);
    check(op, input, new long[] {c}, weight, bias);
    return within(
        op,
        () -> {
          long[] length = {c / group * hxw};
          Normalized groups =
              Ops.nativeLayerNorm(input.reshape(n, group, length[0]), length, null, null, eps);
          return new Normalized(
              affine(groups.output().view(input.shape()), weight, bias),
              groups.mean().view(n, group),
              groups.inverseDeviation().view(n, group));
        });
  }

  /**
   * Normalizes each channel, which is dimension 1: by the batch's statistics when training, and
   * otherwise by the running ones. As the schema says, those are never changed; {@code
   * _native_batch_norm_legit} updates them.
   *
   * @param momentum ignored
   * @param cudnnEnabled ignored
   */
  @Op("batch_norm")
  @Composite
  public static Tensor batchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @Nullable Tensor runningMean,
      @Nullable Tensor runningVar,
      boolean training,
      double momentum,
      double eps,
      boolean cudnnEnabled) {
    String op = "aten::batch_norm";
    if (input.numel() == 0 && input.dim() == 1) {
      return input.clone();
    }
    checkChannels(op, input, weight, bias, runningMean, runningVar);
    if (training) {
      return within(op, () -> byBatch(input, weight, bias, eps).output());
    }
    if (runningMean == null || runningVar == null) {
      throw refusal(op, "needs running_mean and running_var unless it is training");
    }
    return within(
        op, () -> byChannel(input, weight, bias, runningMean, runningVar.add(eps).rsqrt()));
  }

  /** Core ATen's name for {@code batch_norm} when it is not training. The statistics are empty. */
  @Op("_native_batch_norm_legit_no_training")
  @Composite
  public static Normalized inferenceBatchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      Tensor runningMean,
      Tensor runningVar,
      double momentum,
      double eps) {
    Tensor output =
        within(
            "aten::_native_batch_norm_legit_no_training",
            () ->
                Ops.batchNorm(
                    input, weight, bias, runningMean, runningVar, false, momentum, eps, false));
    return new Normalized(output, input.newEmpty(0), input.newEmpty(0));
  }

  /**
   * Does {@code batch_norm}, and when training moves the running statistics this share of the way
   * to the batch's.
   */
  @Op("_native_batch_norm_legit")
  @Composite
  public static Normalized updatingBatchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      @Mutable Tensor runningMean,
      @Mutable Tensor runningVar,
      boolean training,
      double momentum,
      double eps) {
    String op = "aten::_native_batch_norm_legit";
    checkChannels(op, input, weight, bias, runningMean, runningVar);
    if (!training) {
      return within(
          op,
          () -> inferenceBatchNorm(input, weight, bias, runningMean, runningVar, momentum, eps));
    }
    require(input.numel() > 0, op, "%s has no elements to learn from", input);
    Outputs.checkWritable(op, runningMean);
    Outputs.checkWritable(op, runningVar);
    Normalized result = within(op, () -> byBatch(input, weight, bias, eps));
    Tensor variance = input.var(besideChannels(input));
    runningMean.mul_(Tensor.number(1 - momentum)).add_(result.mean().detach(), momentum);
    runningVar.mul_(Tensor.number(1 - momentum)).add_(variance.detach(), momentum);
    return result;
  }

  /** Core ATen's name for {@code batch_norm} by the batch's own statistics. */
  @Op("_native_batch_norm_legit")
  @Overload("no_stats")
  @Composite
  public static Normalized statelessBatchNorm(
      Tensor input,
      @Nullable Tensor weight,
      @Nullable Tensor bias,
      boolean training,
      double momentum,
      double eps) {
    String op = "aten::_native_batch_norm_legit.no_stats";
    checkChannels(op, input, weight, bias);
    require(training, op, "has no running statistics, so it must be training");
    return within(op, () -> byBatch(input, weight, bias, eps));
  }

  private static void normalizeRows(
      Tensor input, @Nullable Tensor weight, @Nullable Tensor bias, double eps, Normalized result) {
    float[] x = input.storage().floats();
    float[] out = result.output().storage().floats();
    float[] means = result.mean().storage().floats();
    float[] inverses = result.inverseDeviation().storage().floats();
    int length = out.length / means.length;
    float[] weights = floatsOr(weight, length, 1);
    float[] biases = floatsOr(bias, length, 0);
    Rows.forEach(
        input,
        length,
        (spans, row, at) -> {
          means[row] = (float) (spans.sum(x, at, length) / length);
          inverses[row] =
              (float)
                  (1 / Math.sqrt(spans.products(x, at, x, at, length, means[row]) / length + eps));
          spans.affine(x, at, means[row], inverses[row], weights, biases, out, row * length);
        });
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
    double mean = input.sum() / Math.max(1, length);
    double inverse =
        1 / Math.sqrt(input.sum(value -> (value - mean) * (value - mean)) / length + eps);
    for (long i = 0; i < input.length(); i++) {
      lines[3].setDouble(
          i, (input.getDouble(i) - mean) * inverse * lines[1].getDouble(i) + lines[2].getDouble(i));
    }
    lines[4].setDouble(0, mean);
    lines[5].setDouble(0, inverse);
  }

  private static Normalized byBatch(
      Tensor input, @Nullable Tensor weight, @Nullable Tensor bias, double eps) {
    Tensor mean = input.mean(besideChannels(input));
    Tensor inverse = input.var(besideChannels(input), 0).add(eps).rsqrt();
    return new Normalized(byChannel(input, weight, bias, mean, inverse), mean, inverse);
  }

  private static Tensor byChannel(
      Tensor input, @Nullable Tensor weight, @Nullable Tensor bias, Tensor mean, Tensor inverse) {
    return affine(
        input.sub(perChannel(mean, input)), weight == null ? inverse : inverse.mul(weight), bias);
  }

  private static Tensor affine(Tensor input, @Nullable Tensor weight, @Nullable Tensor bias) {
    Tensor scaled = weight == null ? input : input.mul(perChannel(weight, input));
    return bias == null ? scaled : scaled.add(perChannel(bias, input));
  }

  private static Tensor perChannel(Tensor values, Tensor input) {
    return values.view(
        LongStream.range(1, input.dim()).map(dim -> dim == 1 ? input.size(1) : 1).toArray());
  }

  private static long[] besideChannels(Tensor input) {
    return LongStream.range(0, input.dim()).filter(dim -> dim != 1).toArray();
  }

  static void checkTail(
      String op, Tensor input, long[] tail, @Nullable Tensor weight, @Nullable Tensor bias) {
    int outer = input.dim() - tail.length;
    require(
        tail.length > 0
            && outer >= 0
            && Arrays.equals(Arrays.copyOfRange(input.shape(), outer, input.dim()), tail),
        op,
        "%s does not end in shape %s, which must have a dimension",
        input,
        tail);
    check(op, input, tail, weight, bias);
  }

  static void checkChannels(String op, Tensor input, @Nullable Tensor... parameters) {
    require(input.dim() >= 2, op, "%s has no dimension of channels", input);
    check(op, input, new long[] {input.size(1)}, parameters);
  }

  private static void check(String op, Tensor input, long[] shape, @Nullable Tensor... parameters) {
    Arguments.floating(op, input);
    for (Tensor parameter : parameters) {
      Arguments.sameDtype(op, input, parameter);
      require(
          parameter == null || Arrays.equals(parameter.shape(), shape),
          op,
          "%s must have shape %s, to fit %s",
          parameter,
          shape,
          input);
    }
  }
}
