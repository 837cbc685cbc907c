package dev.opsmith.aten;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Interceptor;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tuned float32 kernels against the plain float64 ones, at sizes that cross their blocks. */
@Tag("kernels")
final class FloatKernelsTest {
  private final Random random = new Random(1);
  private final Generator generator = Generator.seeded(1);

  /** With an offset, and now and then with its last two dimensions swapped in storage. */
  private Tensor tensor(long... shape) {
    Tensor tensor =
        Ops.randn(new long[] {LongStream.of(shape).reduce(1, Math::multiplyExact) + 3}, generator)
            .slice(0, 3L)
            .view(shape);
    return shape.length > 1 && random.nextInt(3) == 0 ? tensor.mT().contiguous().mT() : tensor;
  }

  private long any(long... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private long[] each(int count, long... choices) {
    return LongStream.generate(() -> any(choices)).limit(count).toArray();
  }

  private static void assertAgrees(Function<List<Tensor>, Tensor> function, Tensor... operands) {
    Tensor wanted =
        function.apply(
            Stream.of(operands)
                .map(each -> each.dtype() == DType.BOOL ? each : each.to(DType.FLOAT64))
                .toList());
    Tensor got = function.apply(List.of(operands));
    assertThat(got.shape()).isEqualTo(wanted.shape());
    assertWithMessage(
            "on %s",
            Stream.of(operands)
                .map(each -> Arrays.toString(each.shape()) + Arrays.toString(each.strides()))
                .toList())
        .that(got.sub(wanted).abs().div(wanted.abs().add(1)).max().getDouble())
        .isLessThan(1e-4);
  }

  @Test
  void products() {
    for (int trial = 0; trial < 100; trial++) {
      long rows = any(1, 2, 3, 7, 64);
      long depth = any(1, 9, 70, 300);
      long columns = any(1, 2, 17, 300, 530);
      assertAgrees(
          x -> x.get(0).bmm(x.get(1)),
          tensor(3, rows, depth),
          tensor(any(1, 3), depth, columns).expand(3, -1, -1));
      assertAgrees(
          x -> Ops.linear(x.get(0), x.get(1), x.get(2)),
          tensor(1, rows, depth),
          tensor(columns, depth),
          tensor(columns));
      assertAgrees(
          x -> x.get(2).addmm(x.get(0), x.get(1)),
          tensor(rows, depth),
          tensor(depth, columns),
          tensor(columns));
    }
  }

  @Test
  void normsAndLogSumExp() {
    long[] last = {-1};
    for (long length : new long[] {1, 31, 100, 2049, 140_000}) {
      Tensor rows = tensor(2, length).contiguous();
      assertAgrees(x -> x.get(0).linalgVectorNorm(2, last), rows);
      assertAgrees(x -> x.get(0).logsumexp(last), rows.mul(10));
      assertAgrees(
          x -> Ops.rmsNorm(x.get(0), new long[] {length}, x.get(1), 1e-6), rows, tensor(length));
    }
  }

  @Test
  void aProgramsPackedWeightsGiveTheSameBits() {
    Tensor weight = tensor(70, 600);
    Tensor input = tensor(9, 600);
    UnaryOperator<Tensor> layers = x -> Ops.linear(x, weight).mm(weight);
    Program program = Program.trace(layers, input);
    for (int run = 0; run < 2; run++) {
      assertThat(program.run(input).get(0).toFloatArray())
          .isEqualTo(layers.apply(input).toFloatArray());
    }
    Interceptor clearing =
        call -> {
          if (call.operator().name().equals("aten::linear")) {
            call.tensors().get(1).zero_();
          }
          return call.proceed();
        };
    try (var scope = Interceptor.install(clearing)) {
      assertThat(program.run(input).get(0).any().getLong()).isEqualTo(0);
    }
  }

  @Test
  void withoutRewritingAProgramsConvolutionOfSmallImagesGivesTheSameBits(@TempDir Path scratch)
      throws IOException {
    for (int trial = 0; trial < 20; trial++) {
      Tensor weight = tensor(any(32, 70), 40, 3, any(1, 3)).contiguous();
      Tensor bias = tensor(weight.size(0));
      Tensor images = tensor(any(1, 3), 40, any(3, 7), any(4, 7));
      long[] stride = each(2, 1, 1, 2);
      UnaryOperator<Tensor> layer = x -> Ops.conv2d(x, weight, bias, stride, new long[] {1});
      Program.trace(layer, images).save(scratch.resolve("layer"));
      assertThat(
              Program.loader()
                  .withoutRewriting()
                  .load(scratch.resolve("layer"))
                  .run(images)
                  .get(0)
                  .toFloatArray())
          .isEqualTo(layer.apply(images).toFloatArray());
    }
  }

  @Test
  void aSoftmaxGivesAHiddenScoreNothingAndATinyShareItsDue() {
    float[] scores = new float[64];
    Arrays.fill(scores, Float.NEGATIVE_INFINITY);
    scores[0] = 1000;
    scores[1] = 1000 - 100;
    scores[2] = 1000 - 110;
    float[] shares = new float[64];
    shares[0] = 1;
    shares[1] = (float) Math.exp(-100);
    assertThat(Tensor.of(scores).softmax(0).toFloatArray()).isEqualTo(shares);
  }

  @Test
  void convolutions() {
    for (int trial = 0; trial < 250; trial++) {
      int dims = 1 + trial % 3;
      boolean transposed = trial % 5 == 0;
      long groups = any(1, 1, 3);
      long channels = any(1, 2, dims == 3 ? 3 : 33);
      long outputs = any(1, 2, 7);
      long[] stride = each(dims, 1, 1, 2, 3);
      long[] padding = each(dims, 0, 1, transposed ? 0 : 4);
      long[] dilation = each(dims, 1, 1, 2);
      long[] filter =
          transposed
              ? new long[] {groups * channels, outputs}
              : new long[] {groups * outputs, channels};
      assertAgrees(
          x ->
              Ops.convolution(
                  x.get(0),
                  x.get(1),
                  x.get(2),
                  stride,
                  padding,
                  dilation,
                  transposed,
                  new long[1],
                  groups),
          tensor(
              joined(
                  new long[] {any(1, 2), groups * channels}, each(dims, 5, 8, dims == 3 ? 6 : 23))),
          tensor(joined(filter, each(dims, 1, 2, 3))),
          tensor(groups * outputs));
    }
  }

  @Test
  void attention() {
    for (int trial = 0; trial < 30; trial++) {
      long queries = any(1, 7, 130);
      long keys = any(1, 70, 300);
      int kind = trial % 3;
      Tensor mask = kind == 1 ? tensor(queries, keys).gt(0.5) : tensor(2, 1, keys);
      assertAgrees(
          x ->
              Ops.scaledDotProductAttention(
                  x.get(0), x.get(1), x.get(2), kind == 0 ? null : x.get(3), 0, kind == 0),
          tensor(queries, 2, 20).transpose(0, 1),
          tensor(2, keys, 20),
          tensor(2, keys, any(20, 33)),
          mask);
    }
  }

  @Test
  void rows() {
    for (long length : new long[] {2, 63, 64, 1000, 70_001}) {
      Tensor rows = tensor(3, length).contiguous().mul(4);
      assertAgrees(x -> x.get(0).softmax(-1).mul(length), rows);
      assertAgrees(x -> x.get(0).logSoftmax(1), rows);
      assertAgrees(x -> x.get(0).sum(new long[] {1}), rows);
      assertAgrees(
          x -> Ops.layerNorm(x.get(0), new long[] {length}, x.get(1), x.get(2)),
          rows,
          tensor(length),
          tensor(length));
    }
    assertThat(
            Ops.cat(List.of(Ops.full(new long[] {128}, 3e38), Ops.full(new long[] {128}, -3e38)))
                .sum()
                .getDouble())
        .isEqualTo(0);
  }

  @Test
  void images() {
    for (int trial = 0; trial < 40; trial++) {
      Tensor images = tensor(2, 3, any(3, 9), any(4, 37));
      long[] stride = each(2, 1, 2, 3);
      long[] padding = each(2, 0, 1);
      boolean ceil = random.nextBoolean();
      assertAgrees(
          x -> x.get(0).maxPool2d(new long[] {3, 2}, stride, padding, new long[] {1}, ceil),
          images);
      assertAgrees(
          x ->
              Ops.batchNorm(
                  x.get(0), x.get(1), null, x.get(2), x.get(1).abs(), false, 0, 0.1, false),
          images,
          tensor(3),
          tensor(3));
    }
  }

  private static long[] joined(long[] first, long[] second) {
    return LongStream.concat(LongStream.of(first), LongStream.of(second)).toArray();
  }
}
