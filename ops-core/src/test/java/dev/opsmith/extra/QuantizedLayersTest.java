package dev.opsmith.extra;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("kernels")
final class QuantizedLayersTest {
  private final Generator generator = Generator.seeded(1);

  private Tensor normal(long... shape) {
    return Ops.randn(shape, generator);
  }

  /** The error may be this share of the largest element. */
  private static void assertNear(Tensor actual, Tensor expected, double share) {
    assertThat(actual.shape()).isEqualTo(expected.shape());
    assertThat(actual.to(DType.FLOAT64).sub(expected).abs().max().getDouble())
        .isAtMost(share * expected.abs().max().getDouble());
  }

  private static Tensor exactly(Tensor input, Tensor weight, Tensor bias) {
    return Ops.linear(input.to(DType.FLOAT64), weight.to(DType.FLOAT64), bias.to(DType.FLOAT64));
  }

  private static Tensor unpacked(Tensor packed, int outputs, int depth) {
    return OpsmithOps.int4Embedding(
        packed, Tensor.of(LongStream.range(0, outputs).toArray()), outputs, depth, DType.FLOAT32);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 1",
    "1, 63, 5",
    "2, 64, 129",
    "4, 200, 301",
    "5, 257, 130",
    "330, 70, 33",
    "1, 1024, 1000"
  })
  void int8IsTheProductWithTheWidenedWeight(int rows, int depth, int outputs) {
    Tensor weight =
        normal(outputs + 1, depth + 3)
            .mul(70)
            .clamp(-128, 127)
            .to(DType.INT8)
            .narrow(0, 1, outputs)
            .narrow(1, 2, depth);
    Tensor scales = normal(outputs);
    Tensor zeros = normal(outputs).mul(9).round();
    for (DType dtype : List.of(DType.FLOAT32, DType.BFLOAT16, DType.FLOAT64)) {
      Tensor x = normal(depth, rows).t().to(dtype);
      Tensor bias = normal(outputs).to(dtype);
      Tensor result = OpsmithOps.int8Linear(x, weight, scales, zeros, bias);

      assertThat(result.dtype()).isEqualTo(dtype);
      assertNear(
          result,
          exactly(x, weight.sub(zeros.unsqueeze(1)).mul(scales.unsqueeze(1)), bias),
          dtype == DType.BFLOAT16 ? 0x1p-8 : 1e-5);
    }
  }

  /**
   * Each group of the input has 127 as its largest element, so rounding it to int8 loses nothing.
   */
  @ParameterizedTest
  @CsvSource({
    "1, 1, 1",
    "1, 31, 5",
    "2, 64, 129",
    "4, 200, 301",
    "5, 257, 130",
    "330, 70, 33",
    "1, 1024, 1000"
  })
  void int4IsTheProductWithTheUnpackedWeight(int rows, int depth, int outputs) {
    Tensor packed = OpsmithOps.quantizeInt4(normal(outputs, depth));
    Tensor x = normal(rows, depth).mul(80).round().clamp(-127, 127);
    Tensor bias = normal(outputs);
    for (int start = 0; start < depth; start += 32) {
      x.select(1, start).fill_(-127);
    }

    assertNear(
        OpsmithOps.int4Linear(x, packed, outputs, bias),
        exactly(x, unpacked(packed, outputs, depth), bias),
        1e-5);
  }

  @Test
  void theLargestInt4SumsDoNotOverflow() {
    for (int sign : new int[] {1, -1}) {
      assertThat(
              OpsmithOps.int4Linear(
                      Ops.ones(1, 32).mul(127 * sign),
                      OpsmithOps.quantizeInt4(Ops.ones(1, 32).mul(-8)),
                      1)
                  .toDoubleArray())
          .isEqualTo(new double[] {-8.0 * 127 * 32 * sign});
    }
  }

  @Test
  void int4KeepsWhatItCanHoldAndTheKernelAgreesWithTheBody() {
    Tensor weight = normal(70, 45).mul(4).round().clamp(-7, 7);
    weight.select(1, 3).fill_(-8);
    weight.select(1, 40).fill_(-8);
    weight = weight.mul(normal(70, 1).mul(3).round().exp2());
    Tensor packed = OpsmithOps.quantizeInt4(weight);
    Tensor narrowIndices = Tensor.of(IntStream.range(0, 70).toArray());

    assertNear(unpacked(packed, 70, 45), weight, 0);
    assertNear(OpsmithOps.int4Embedding(packed, narrowIndices, 70, 45, DType.FLOAT32), weight, 0);
  }

  @Test
  void aNanInTheInputIsNotRoundedAway() {
    Tensor x = normal(1, 64);
    x.select(1, 40).fill_(Double.NaN);

    assertThat(
            OpsmithOps.int4Linear(x, OpsmithOps.quantizeInt4(normal(1, 64)), 1)
                .item()
                .doubleValue())
        .isNaN();
  }

  @Test
  void badArgumentsAreRefused() {
    Tensor packed = OpsmithOps.quantizeInt4(normal(40, 32));

    assertThat(
            assertThrows(
                IllegalArgumentException.class,
                () -> OpsmithOps.int4Linear(normal(1, 33), packed, 40)))
        .hasMessageThat()
        .contains("does not hold 40 rows of 33");
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> OpsmithOps.quantizeInt4(normal(2, 2).div(0))))
        .hasMessageThat()
        .contains("cannot be quantized");
    for (long index : new long[] {-1, 40}) {
      assertThrows(
          IllegalArgumentException.class,
          () ->
              OpsmithOps.int4Embedding(
                  packed, Tensor.of(new long[] {index}), 40, 32, DType.FLOAT32));
    }
  }
}
