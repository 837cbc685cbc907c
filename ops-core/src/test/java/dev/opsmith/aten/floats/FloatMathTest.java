package dev.opsmith.aten.floats;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("kernels")
final class FloatMathTest {
  private static final float[] EDGES = {
    0,
    -0f,
    Float.MIN_VALUE,
    88.72f,
    88.73f,
    -87.4f,
    -103.9f,
    -104.1f,
    Float.MAX_VALUE,
    -Float.MAX_VALUE,
    Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY,
    Float.NaN
  };

  /** The edges, and every 4,099th float of either sign. */
  private static float[] samples() {
    float[] samples = Arrays.copyOf(EDGES, EDGES.length + (int) ((1L << 32) / 4099));
    for (int i = EDGES.length; i < samples.length; i++) {
      samples[i] = Float.intBitsToFloat(i * 4099);
    }
    return samples;
  }

  @ParameterizedTest
  @CsvSource({"exp, 2", "tanh, 6", "erf, 8", "sqrt, 0.5", "relu, 0"})
  void isWithinAFewUnitsOfFloat64(String name, double units) {
    Tensor x = Tensor.wrap(samples());
    Operator operator = Operators.get("aten::" + name);
    float[] got = ((Tensor) operator.call(x)).toFloatArray();
    double[] exact = ((Tensor) operator.call(x.to(DType.FLOAT64))).toDoubleArray();
    for (int i = 0; i < got.length; i++) {
      float wanted = (float) exact[i];
      if (Float.isFinite(wanted)
          ? !(Math.abs(got[i] - exact[i]) <= units * Math.ulp(wanted))
          : Float.compare(got[i], wanted) != 0) {
        throw new AssertionError(
            name + "(" + x.getDouble(i) + ") is " + got[i] + ", not " + exact[i]);
      }
    }
  }

  @Test
  void boundedFunctionsReachTheirBoundsAndNeverPassThem() {
    Tensor x = Ops.linspace(3, 12, 3_000_000);
    assertThat(x.tanh().max().getDouble()).isEqualTo(1);
    assertThat(x.erf().max().getDouble()).isEqualTo(1);
    assertThat(Ops.full(new long[] {64}, -1e30).gelu().abs().max().getDouble()).isEqualTo(0);
  }

  /** A lone element takes the scalar body. */
  @Test
  void eachVectorTwinRoundsAsItsScalarBody() {
    Tensor x =
        Ops.cat(
            List.of(Tensor.of(EDGES), Ops.randn(new long[] {3001}, Generator.seeded(1)).mul(6)));
    List<UnaryOperator<Tensor>> functions =
        List.of(
            Tensor::exp,
            Tensor::tanh,
            Tensor::erf,
            Tensor::sqrt,
            Tensor::relu,
            Tensor::sigmoid,
            Tensor::silu,
            Tensor::hardswish,
            Tensor::gelu,
            t -> t.gelu("tanh"),
            t -> t.add(t, 0.3),
            t -> t.mul(t),
            t -> t.div(3));
    for (UnaryOperator<Tensor> function : functions) {
      assertThat(function.apply(x).toFloatArray())
          .isEqualTo(Ops.cat(x.split(1).stream().map(function).toList()).toFloatArray());
    }
  }
}
