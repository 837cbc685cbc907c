package dev.opsmith.aten;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.opsmith.Allocations.assertAllocatesLessThan;
import static dev.opsmith.DType.BFLOAT16;
import static dev.opsmith.DType.BOOL;
import static dev.opsmith.DType.COMPLEX128;
import static dev.opsmith.DType.COMPLEX64;
import static dev.opsmith.DType.FLOAT16;
import static dev.opsmith.DType.FLOAT32;
import static dev.opsmith.DType.FLOAT64;
import static dev.opsmith.DType.INT16;
import static dev.opsmith.DType.INT64;
import static dev.opsmith.DType.INT8;
import static dev.opsmith.DType.UINT8;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("kernels")
final class NarrowDtypesTest {
  private final Generator generator = Generator.seeded(1);

  private Tensor normal(DType dtype, long... shape) {
    return Ops.randn(shape, generator, dtype);
  }

  /** Holds a call on halves to the same call on float32, rounded once. */
  private void assertRoundedOnce(DType dtype, Function<Tensor[], Tensor> call, long[]... shapes) {
    Tensor[] halves = Stream.of(shapes).map(shape -> normal(dtype, shape)).toArray(Tensor[]::new);
    Tensor actual = call.apply(halves);
    Tensor expected =
        call.apply(Stream.of(halves).map(each -> each.to(FLOAT32)).toArray(Tensor[]::new));

    assertThat(actual.dtype()).isEqualTo(dtype);
    assertWithMessage("%s", Arrays.deepToString(shapes))
        .that(actual.toFloatArray())
        .isEqualTo(expected.to(dtype).toFloatArray());
  }

  private static long[] shape(long... sizes) {
    return sizes;
  }

  @Test
  void promotionIsPyTorchs() {
    assertThat(UINT8.promote(INT8)).isEqualTo(INT16);
    assertThat(UINT8.promote(BOOL)).isEqualTo(UINT8);
    assertThat(INT64.promote(FLOAT16)).isEqualTo(FLOAT16);
    assertThat(INT8.promote(BFLOAT16)).isEqualTo(BFLOAT16);
    assertThat(FLOAT16.promote(BFLOAT16)).isEqualTo(FLOAT32);
    assertThat(FLOAT64.promote(COMPLEX64)).isEqualTo(COMPLEX128);
    assertThat(INT64.promote(COMPLEX64)).isEqualTo(COMPLEX64);
  }

  @Test
  void smallIntegersWrapAroundAndAreComparedExactly() {
    Tensor pixels = Tensor.ofUnsigned(new byte[] {0, 3, (byte) 200});

    assertThat(pixels.sub(5).toLongArray()).isEqualTo(new long[] {251, 254, 195});
    assertThat(pixels.bitwiseNot().toLongArray()).isEqualTo(new long[] {255, 252, 55});
    assertThat(pixels.to(INT8).toLongArray()).isEqualTo(new long[] {0, 3, -56});
    assertThat(pixels.remainder(-3).toLongArray()).isEqualTo(new long[] {0, 3, 200});
    assertThat(pixels.addOut(pixels, Tensor.zeros(INT64, 3)).toLongArray())
        .isEqualTo(new long[] {0, 6, 144});
    assertThat(pixels.gt(-1).toLongArray()).isEqualTo(new long[] {1, 1, 1});
    assertThat(pixels.clamp(-1, 256).toLongArray()).isEqualTo(new long[] {0, 3, 200});
    assertThat(pixels.sum().getLong()).isEqualTo(203);
    assertRefused(() -> pixels.fill_(256), "uint8 does not hold 256");
  }

  @Test
  void aUint8TensorIsAMask() {
    Tensor mask = Tensor.ofUnsigned(new byte[] {1, 0, 2});

    assertThat(Tensor.of(new short[] {7, 8, 9}).get(mask).toLongArray())
        .isEqualTo(new long[] {7, 9});
    assertThat(mask.any().dtype()).isEqualTo(UINT8);
  }

  @Test
  void aHalfEqualsTheNumberThatItWasRoundedFrom() {
    assertThat(Ops.full(shape(1), 0.1, FLOAT16).eq(0.1).getLong(0)).isEqualTo(1);
    assertThat(Ops.full(shape(1), 0x1p-10, FLOAT16).mul(0x1p20).getDouble(0)).isEqualTo(1024);
    assertThat(Ops.full(shape(1000), 1000, FLOAT16).mean().getDouble()).isEqualTo(1000);
    assertRefused(() -> Ops.full(shape(1), 1e5, FLOAT16), "float16 does not hold 100000.0");
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void productsAreSummedInFloat32(DType dtype) {
    for (long[] size :
        new long[][] {{1, 2100, 7}, {2, 33000, 3}, {7, 300, 277}, {520, 40, 19}, {40, 65, 1}}) {
      long[] left = shape(size[0], size[1]);
      assertRoundedOnce(
          dtype, x -> Ops.linear(x[0], x[1], x[2]), left, shape(size[2], size[1]), shape(size[2]));
      assertRoundedOnce(dtype, x -> x[0].mm(x[1]), left, shape(size[1], size[2]));
      assertRoundedOnce(
          dtype, x -> x[0].t().mm(x[1]), shape(size[1], size[0]), shape(size[1], size[2]));
    }
    assertRoundedOnce(
        dtype,
        x -> Ops.conv2d(x[0], x[1], x[2]),
        shape(2, 30, 12, 11),
        shape(7, 30, 3, 3),
        shape(7));
    assertRoundedOnce(
        dtype, x -> Ops.conv2d(x[0], x[1], x[2]), shape(1, 9, 6, 6), shape(4, 9, 6, 6), shape(4));
    assertRoundedOnce(
        dtype,
        x -> Ops.scaledDotProductAttention(x[0], x[1], x[2], x[3]),
        shape(2, 40, 16),
        shape(2, 300, 16),
        shape(2, 300, 8),
        shape(40, 300));
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void layersAndFormulasRoundOnce(DType dtype) {
    long[] rows = shape(5, 700);
    assertRoundedOnce(dtype, x -> x[0].softmax(-1), rows);
    assertRoundedOnce(dtype, x -> x[0].mean(shape(1)), rows);
    assertRoundedOnce(dtype, x -> x[0].mish(), rows);
    assertRoundedOnce(dtype, x -> x[0].t().gelu(), rows);
    assertRoundedOnce(dtype, x -> x[0].addcmul(x[1], x[2]), rows, rows, shape(700));
    assertRoundedOnce(
        dtype, x -> Ops.layerNorm(x[0], shape(700), x[1], x[2]), rows, shape(700), shape(700));
    assertRoundedOnce(dtype, x -> Ops.rmsNorm(x[0], shape(700), x[1]), rows, shape(700));
    assertRoundedOnce(
        dtype, x -> Ops.groupNorm(x[0], 2, x[1], x[2]), shape(2, 4, 50), shape(4), shape(4));
  }

  @Test
  void kernelsConvertWithoutACopyOfTheTensor() {
    Tensor x = normal(BFLOAT16, 1024, 2048);
    Tensor row = normal(BFLOAT16, 1, 2048);
    long size = x.numel() * BFLOAT16.bytes();
    for (Supplier<Tensor> call :
        List.<Supplier<Tensor>>of(
            () -> x.mul(x),
            () -> x.softmax(-1),
            () -> x.sum(),
            () -> x.amax(0),
            () -> Ops.linear(row, x),
            () -> Ops.linear(x.narrow(0, 0, 8), x))) {
      long result = call.get().numel() * BFLOAT16.bytes();
      assertAllocatesLessThan(result + size / 2, () -> Objects.requireNonNull(call.get()));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void multinomialIsExactOnHalves(DType dtype) {
    Tensor one = Tensor.zeros(dtype, 151_936).set(0x1p-24, 0);
    assertThat(one.multinomial(2000, true, generator).amax().getLong()).isEqualTo(0);
    assertThat(one.expand(50, -1).multinomial(1, false, generator).amax().getLong()).isEqualTo(0);

    Tensor weights = normal(dtype, 3, 9001).abs();
    for (int draws : new int[] {1, 50, 20_000}) {
      assertThat(weights.multinomial(draws, true, Generator.seeded(2)).toLongArray())
          .isEqualTo(
              weights.to(FLOAT32).multinomial(draws, true, Generator.seeded(2)).toLongArray());
    }
    assertThat(Ops.rand(shape(20_000), generator, dtype).amax().getDouble()).isLessThan(1);
  }

  @Test
  void gradientsFlowThroughHalvesAndCasts() {
    Tensor x = Tensor.of(new float[] {1, 2, 3}, 1, 3).requireGrad();
    Tensor weight = Tensor.of(new float[] {4, 5, 6}, 1, 3).to(BFLOAT16).requireGrad();

    Ops.linear(x.to(BFLOAT16), weight, Tensor.zeros(BFLOAT16, 1))
        .to(FLOAT16)
        .square()
        .sum()
        .backward();

    assertThat(x.grad().dtype()).isEqualTo(FLOAT32);
    assertThat(x.grad().toFloatArray()).isEqualTo(new float[] {256, 320, 384});
    assertThat(weight.grad().dtype()).isEqualTo(BFLOAT16);
    assertThat(weight.grad().toFloatArray()).isEqualTo(new float[] {64, 128, 192});
  }

  @Test
  void theCheckForFloatArraysStillRefusesHalves() {
    assertRefused(() -> Arguments.floating(Tensor.zeros(FLOAT16, 1)), "float32 or float64");
    assertRefused(() -> Storage.wrap(BFLOAT16, new float[1]), "bfloat16 is stored in a short[]");
  }
}
