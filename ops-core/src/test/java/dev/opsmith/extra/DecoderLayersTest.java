package dev.opsmith.extra;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import dev.opsmith.program.compile.Steps;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The calls of a decoder's layer, as Transformers spells them. */
@Tag("kernels")
final class DecoderLayersTest {
  private final Generator generator = Generator.seeded(1);

  private Tensor normal(DType dtype, long... shape) {
    return Ops.randn(shape, generator).to(dtype);
  }

  private static List<String> stepsOf(
      UnaryOperator<Tensor> function, Tensor input, double tolerance) {
    Program program = Program.trace(function, input);
    return Steps.of(() -> assertNear(program.run(input).get(0), function.apply(input), tolerance));
  }

  private static void assertNear(Tensor actual, Tensor expected, double tolerance) {
    assertThat(actual.shape()).isEqualTo(expected.shape());
    assertThat(
            actual
                .to(DType.FLOAT64)
                .sub(expected)
                .abs()
                .div(expected.abs().add(1))
                .max()
                .getDouble())
        .isAtMost(tolerance);
  }

  @ParameterizedTest
  @CsvSource({"BFLOAT16, 1", "BFLOAT16, 5", "FLOAT16, 3"})
  void theNormAndTheRotationAreOneStepEach(DType dtype, int length) {
    Tensor weight = normal(dtype, 80);
    Tensor cos = normal(dtype, 1, 1, length, 20);
    Tensor sin = normal(dtype, 1, 1, length, 20);
    Tensor input = normal(dtype, 2, length, 80);

    assertThat(
            stepsOf(
                x -> {
                  Tensor wide = x.to(DType.FLOAT32);
                  return weight.mul(
                      wide.mul(wide.pow(2).mean(new long[] {-1}, true).add(1e-6).rsqrt())
                          .to(dtype));
                },
                input,
                0x1p-7))
        .containsExactly("opsmith::_rms_norm_of_halves");
    assertThat(
            stepsOf(
                x ->
                    x.mul(cos)
                        .add(
                            Ops.cat(List.of(x.narrow(-1, 10, 10).neg(), x.narrow(-1, 0, 10)), -1)
                                .mul(sin)),
                input.view(2, length, 4, 20).transpose(1, 2),
                0))
        .contains("opsmith::_rotary");
  }

  @Test
  void sharedHeadsAreNotRepeated() {
    Tensor cache = normal(DType.BFLOAT16, 1, 2, 30, 8);
    Tensor mask = normal(DType.FLOAT32, 1, 1, 1, 30).gt(0);
    UnaryOperator<Tensor> repeated =
        heads -> heads.unsqueeze(2).expand(-1, -1, 3, -1, -1).reshape(1, 6, 30, 8);

    assertThat(
            stepsOf(
                x ->
                    Ops.scaledDotProductAttention(
                        x, repeated.apply(cache), repeated.apply(cache.neg()), mask),
                normal(DType.BFLOAT16, 1, 6, 1, 8),
                0x1p-7))
        .containsExactly("scaled_dot_product_attention");
  }

  @ParameterizedTest
  @CsvSource({
    "FLOAT32, 2, 300, 64, 1e-5",
    "FLOAT32, 6, 7, 5, 1e-5",
    "BFLOAT16, 2, 300, 72, 4e-3",
    "BFLOAT16, 1, 129, 32, 4e-3",
    "FLOAT16, 3, 70, 9, 1e-3"
  })
  void oneQueryAttendsAsFloat64Does(
      DType dtype, int groups, int length, int width, double tolerance) {
    Tensor query = normal(dtype, 2, 1, 6, width).transpose(1, 2);
    Tensor key = normal(dtype, 2, length, groups, width).transpose(1, 2);
    Tensor value = normal(dtype, 2, groups, length, width + 1);
    Tensor shown = normal(DType.FLOAT32, 2, 6, 1, length).gt(0);
    shown.get(0).get(0).fill_(0);
    for (Tensor mask : Arrays.asList(null, shown, shown.get(1).get(0))) {
      assertNear(
          Ops.scaledDotProductAttention(query, key, value, mask, 0, false, null, true),
          Ops.scaledDotProductAttention(
              query.to(DType.FLOAT64),
              key.to(DType.FLOAT64),
              value.to(DType.FLOAT64),
              mask,
              0,
              false,
              null,
              true),
          tolerance);
    }
  }

  @Test
  void onePositionOfACacheIsWrittenInPlace() {
    Tensor cache = normal(DType.BFLOAT16, 3, 2, 5, 4).narrow(0, 1, 2);
    for (int dim = 0; dim < 4; dim++) {
      Tensor source = normal(DType.BFLOAT16, cache.narrow(dim, 1, 1).shape());
      Tensor expected = cache.clone();
      expected.narrow(dim, 1, 1).copy_(source);
      assertNear(cache.indexCopy_(dim, Tensor.of(new long[] {1}), source), expected, 0);
    }
  }
}
