package dev.opsmith.aten;

import static dev.opsmith.testing.TensorAssertions.assertClose;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.TensorData;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("kernels")
final class FourierTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 12, 31, 49, 97, 128, 202, 360, 1009, 1024, 2310})
  void everyLengthAgreesWithTheDefinition(int length) {
    Tensor pairs = Ops.randn(new long[] {length, 2}, Generator.seeded(length)).to(DType.FLOAT64);
    double[][] signal = TensorData.toArray(pairs, double[][].class);
    double[][] spectrum = new double[length][2];
    for (int k = 0; k < length; k++) {
      for (int t = 0; t < length; t++) {
        double angle = -2 * Math.PI * (k * t % length) / length;
        spectrum[k][0] += signal[t][0] * Math.cos(angle) - signal[t][1] * Math.sin(angle);
        spectrum[k][1] += signal[t][0] * Math.sin(angle) + signal[t][1] * Math.cos(angle);
      }
    }
    Tensor expected = TensorData.fromArray(spectrum).viewAsComplex();
    assertClose(Ops.fftFft(pairs.viewAsComplex()), expected, 0, 1e-11);
    assertClose(Ops.fftIfft(expected), pairs.viewAsComplex(), 0, 1e-11);

    Tensor real = pairs.select(1, 0);
    Tensor half = Ops.fftRfft(real);
    assertClose(half, Ops.fftFft(real.to(DType.COMPLEX128)).narrow(0, 0, length / 2 + 1), 0, 1e-11);
    assertClose(Ops.fftIrfft(half, (long) length), real, 0, 1e-11);
  }

  /** By the definition, this length would take 10^11 steps. */
  @Test
  void aLargePrimeLengthFindsOneTone() {
    long length = 300_007;
    Tensor angles =
        Ops.arange(length)
            .mul(1234)
            .remainder(length)
            .to(DType.FLOAT64)
            .mul(2 * Math.PI / (double) length);
    Tensor expected = Ops.arange(length / 2 + 1).eq(1234).to(DType.FLOAT64).mul(length / 2.0);
    assertClose(Ops.fftRfft(angles.cos()).abs(), expected, 0, 1e-8);
  }
}
