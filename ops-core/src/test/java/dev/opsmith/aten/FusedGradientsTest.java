package dev.opsmith.aten;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.testing.TensorAssertions.assertClose;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Gradients;
import dev.opsmith.Interceptor;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The float32 kernels of the backward pass, on tensors that are large enough for them, beside the
 * composites that float64 takes.
 */
@Tag("kernels")
final class FusedGradientsTest {
  static Stream<Arguments> layers() {
    Tensor seen = noise(1, 150).gt(-1).logicalAnd(noise(300, 1).gt(-2));
    return Stream.of(
        layer(
            "layer norm",
            t -> Ops.layerNorm(t.get(0), new long[] {77}, t.get(1), t.get(2)),
            noise(3, 50, 77),
            noise(77),
            noise(77).neg()),
        layer(
            "strided layer norm", t -> Ops.layerNorm(t.get(0).t(), new long[] {40}), noise(40, 70)),
        layer(
            "group norm",
            t -> Ops.groupNorm(t.get(0), 2, t.get(1), t.get(2)),
            noise(3, 6, 7, 9),
            noise(6),
            noise(6).neg()),
        layer(
            "batch norm",
            t ->
                Ops.batchNorm(
                    t.get(0).add(3), t.get(1), t.get(2), null, null, true, 0.1, 1e-5, false),
            noise(3, 6, 7, 9),
            noise(6),
            noise(6).neg()),
        layer("softmax", t -> t.get(0).softmax(-1).add(t.get(0).logSoftmax(1)), noise(9, 75)),
        layer(
            "max pool",
            t ->
                Ops.maxPool2d(
                        t.get(0).round(), new long[] {3, 3}, new long[] {2, 2}, new long[] {1, 1})
                    .mul(
                        Ops.maxPool2d(
                            t.get(0), new long[] {3, 3}, new long[] {2, 2}, new long[] {1, 1})),
            noise(2, 3, 17, 20)),
        layer(
            "attention",
            t -> Ops.scaledDotProductAttention(t.get(0), t.get(1), t.get(2)),
            noise(2, 3, 70, 24),
            noise(1, 3, 90, 24),
            noise(2, 1, 90, 40)),
        layer(
            "causal attention",
            t -> Ops.scaledDotProductAttention(t.get(0), t.get(1).mT(), t.get(2), null, 0, true),
            noise(2, 260, 16),
            noise(2, 16, 200),
            noise(2, 200, 8)),
        layer(
            "masked attention",
            t -> Ops.scaledDotProductAttention(t.get(0), t.get(1), t.get(2), seen),
            noise(300, 16),
            noise(150, 16),
            noise(150, 8)),
        layer(
            "linear",
            t -> Ops.linear(t.get(0), t.get(1), t.get(2)),
            noise(3, 41, 300),
            noise(130, 300),
            noise(130)),
        convolution(noise(2, 20, 19, 23), noise(35, 20, 3, 3), 1, 1, 1, false, 1),
        convolution(noise(2, 6, 19, 23), noise(4, 3, 3, 2), 2, 2, 2, false, 2),
        convolution(noise(3, 5, 17, 17), noise(5, 1, 5, 5), 2, 2, 1, false, 5),
        convolution(noise(2, 100, 300), noise(7, 100, 3), 1, 0, 1, false, 1),
        convolution(noise(2, 3, 5, 6, 7), noise(4, 3, 2, 3, 3), 1, 1, 1, false, 1),
        convolution(noise(2, 6, 9, 11), noise(6, 4, 4, 3), 2, 1, 1, true, 2));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("layers")
  void float32AgreesWithFloat64(
      String name, Function<List<Tensor>, Tensor> layer, List<Tensor> inputs) {
    List<Tensor> expected = gradients(layer, inputs, DType.FLOAT64);
    List<Tensor> actual = gradients(layer, inputs, DType.FLOAT32);
    for (int i = 0; i < expected.size(); i++) {
      assertClose(
          actual.get(i).to(DType.FLOAT64),
          expected.get(i),
          0,
          1e-5 * expected.get(i).abs().max().getDouble());
    }
  }

  @Test
  void theLargestOfAWindowIsItsFirstOrItsLastNan() {
    float nan = Float.NaN;
    Tensor image =
        Tensor.of(
            new float[] {-0f, 0, nan, 1, -1 / 0f, -1 / 0f, -1, 0, nan, 1 / 0f, -1 / 0f, -1 / 0f},
            1,
            2,
            6);
    assertThat(image.maxPool2dWithIndices(new long[] {2, 2}).indices().toLongArray())
        .isEqualTo(new long[] {0, 8, 4});
  }

  @Test
  @SuppressWarnings("try")
  void anInterceptorMayStillChangeTheCallsInsideALayer() {
    Tensor x = Ops.ones(2, 3).requireGrad();
    Tensor y;
    try (var scope =
        Interceptor.install(
            call ->
                call.operator().name().equals("aten::mm")
                    ? ((Tensor) call.proceed()).mul(2)
                    : call.decompose())) {
      y = Ops.linear(x, Ops.ones(4, 3));
    }
    y.sum().backward();
    assertClose(x.grad(), x.fullLike(8));
  }

  @Test
  void aNormalizedResultMayBeChangedInPlace() {
    Tensor x = noise(4, 20).requireGrad();
    Tensor expected = Gradients.of(Ops.layerNorm(x, new long[] {20}).relu().sum(), x).get(0);
    Ops.layerNorm(x, new long[] {20}).relu_().sum().backward();
    assertClose(x.grad(), expected);
  }

  /** Returns the result, and then the gradients. */
  private static List<Tensor> gradients(
      Function<List<Tensor>, Tensor> layer, List<Tensor> inputs, DType dtype) {
    List<Tensor> leaves =
        inputs.stream().map(each -> each.to(dtype).clone().requireGrad()).toList();
    Tensor result = layer.apply(leaves);
    result.backward(Ops.randn(result.shape(), Generator.seeded(0)));
    return Stream.concat(Stream.of(result.detach()), leaves.stream().map(Tensor::grad)).toList();
  }

  private static Arguments convolution(
      Tensor input,
      Tensor weight,
      long stride,
      long padding,
      long dilation,
      boolean transposed,
      long groups) {
    return layer(
        "convolution with " + Arrays.toString(weight.shape()),
        t ->
            Ops.convolution(
                t.get(0),
                t.get(1),
                null,
                new long[] {stride},
                new long[] {padding},
                new long[] {dilation},
                transposed,
                new long[] {transposed ? 1 : 0},
                groups),
        input,
        weight);
  }

  private static Arguments layer(
      String name, Function<List<Tensor>, Tensor> layer, Tensor... inputs) {
    return Arguments.of(name, layer, List.of(inputs));
  }

  private static Tensor noise(long... shape) {
    return Ops.randn(shape, Generator.seeded(Arrays.hashCode(shape)));
  }
}
