package dev.opsmith.kernel;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.opsmith.DType.FLOAT16;
import static dev.opsmith.DType.FLOAT32;
import static dev.opsmith.DType.FLOAT64;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("kernels")
final class CastsTest {
  /** Every half that is not negative, in ascending order, up to and including infinity. */
  private static Tensor ascending(DType dtype) {
    short[] bits = new short[(dtype == FLOAT16 ? 0x7c00 : 0x7f80) + 1];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = (short) i;
    }
    return Tensor.over(Storage.wrap(dtype, bits), bits.length);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void everyHalfIsWidenedToWhatItsFieldsSay(DType dtype) {
    int digits = dtype == FLOAT16 ? 10 : 7;
    int bias = dtype == FLOAT16 ? 15 : 127;
    Tensor halves = ascending(dtype);
    float[] expected = new float[(int) halves.numel()];
    for (int i = 0; i < expected.length; i++) {
      int exponent = i >> digits;
      int fraction = i % (1 << digits) + (exponent == 0 ? 0 : 1 << digits);
      expected[i] = (float) Math.scalb((double) fraction, Math.max(1, exponent) - bias - digits);
    }
    expected[expected.length - 1] = Float.POSITIVE_INFINITY;

    assertThat(halves.to(FLOAT32).toFloatArray()).isEqualTo(expected);
    assertThat(halves.toFloatArray()).isEqualTo(expected);
    assertThat(halves.neg().to(FLOAT32).neg().toFloatArray()).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void aFloatGoesToTheNearestHalfAndATieToTheEvenOne(DType dtype) {
    double[] halves = ascending(dtype).toDoubleArray();
    int count = halves.length - 1;
    halves[count] = 2 * halves[count - 1] - halves[count - 2];
    float[] values = new float[4 * count];
    short[] expected = new short[values.length];
    for (int i = 0; i < count; i++) {
      float middle = (float) ((halves[i] + halves[i + 1]) / 2);
      System.arraycopy(
          new float[] {Math.nextDown(middle), middle, Math.nextUp(middle), (float) -halves[i]},
          0,
          values,
          4 * i,
          4);
      System.arraycopy(
          new short[] {(short) i, (short) (i + i % 2), (short) (i + 1), (short) (i | 0x8000)},
          0,
          expected,
          4 * i,
          4);
    }

    assertThat(Tensor.wrap(values).to(dtype).storage().shortElements()).isEqualTo(expected);
    assertThat(Tensor.wrap(values).to(FLOAT64).to(dtype).storage().shortElements())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource(names = {"FLOAT16", "BFLOAT16"})
  void nanStaysNanAndWhatIsTooLargeBecomesInfinite(DType dtype) {
    float[] values = {
      Float.NaN,
      Float.intBitsToFloat(0x7f80_0001),
      Float.intBitsToFloat(-1),
      Float.MAX_VALUE,
      Float.NEGATIVE_INFINITY
    };
    float[] expected = {
      Float.NaN, Float.NaN, Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY
    };

    assertThat(Tensor.of(values).repeat(100).to(dtype).to(FLOAT32).toFloatArray())
        .isEqualTo(Tensor.of(expected).repeat(100).toFloatArray());
  }

  @Test
  void eachLoopCastsAsSingleElementsDoAndWritesNothingBeyondItsEnd() {
    Generator generator = Generator.seeded(3);
    for (int length : new int[] {1, 63, 64, 65, 127, 200, 1031}) {
      Tensor values =
          Ops.randn(new long[] {length + 5}, generator).mul(length % 2 == 0 ? 200 : 0.7);
      values.set(length == 200 ? 3e9 : -0.5, length / 2);
      for (DType from : DType.values()) {
        for (DType to : DType.values()) {
          Storage source = values.to(from).storage();
          Tensor actual = Ops.ones(new long[] {length + 70}, to);
          Tensor expected = actual.clone();
          Elements.copy(source, 5, 1, actual.storage(), 3, 1, length);
          for (int i = 0; i < length; i++) {
            expected.storage().set(3 + i, source, 5 + i);
          }
          assertWithMessage("%s of %s to %s", length, from, to)
              .that(Elements.parts(actual).toDoubleArray())
              .isEqualTo(Elements.parts(expected).toDoubleArray());
        }
      }
    }
  }
}
