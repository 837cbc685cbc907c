package dev.opsmith.kernel;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.io.IOException;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds {@link FloatMath} and {@link DoubleMath} to the bounds that their comments state. */
@Tag("kernels")
final class MathFunctionsTest {
  private static final double[] EDGES =
      DoubleStream.of(
              0,
              0.5,
              1,
              2,
              3,
              10,
              Float.MIN_VALUE,
              Float.MIN_NORMAL,
              Double.MIN_VALUE,
              Double.MIN_NORMAL,
              88.72,
              88.73,
              89.41,
              89.42,
              103.9,
              104.1,
              709.78,
              709.79,
              710.47,
              710.48,
              745.13,
              745.14,
              0x1p17,
              0x1p30,
              1e22,
              Float.MAX_VALUE,
              Double.MAX_VALUE,
              Double.POSITIVE_INFINITY,
              Double.NaN)
          .flatMap(x -> DoubleStream.of(x, -x))
          .toArray();

  static List<String> functions() {
    return Arrays.stream(FloatMath.class.getDeclaredMethods())
        .map(Method::getName)
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @MethodSource("functions")
  void floatsAreWithinTheirBound(String name) throws ReflectiveOperationException, IOException {
    Method method = find(FloatMath.class, name);
    double bound = boundOf(method);
    for (double[] drawn : arguments(method, Integer.getInteger("opsmith.samples", 60_000), true)) {
      float x = (float) drawn[0];
      float y = (float) drawn[1];
      float got =
          (Float)
              (method.getParameterCount() == 1
                  ? method.invoke(null, x)
                  : method.invoke(null, x, y));
      double exact = Exact.roughly(name, x, y);
      float nearest = (float) exact;
      if ((isSpecial(exact) || Float.isInfinite(nearest))
          ? Float.compare(got, nearest) != 0
          : !(Math.abs(got - exact) <= bound * Math.ulp(nearest))) {
        throw new AssertionError("%s(%s, %s) is %s, and not %s".formatted(name, x, y, got, exact));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("functions")
  void doublesAreWithinTheirBound(String name) throws ReflectiveOperationException, IOException {
    Method method = find(DoubleMath.class, name);
    double bound = boundOf(method);
    int precise = 0;
    for (double[] at : arguments(method, 5000, false)) {
      double got =
          (Double)
              (method.getParameterCount() == 1
                  ? method.invoke(null, at[0])
                  : method.invoke(null, at[0], at[1]));
      double rough = Exact.roughly(name, at[0], at[1]);
      String call = "%s(%s, %s)".formatted(name, at[0], at[1]);
      if (isSpecial(rough)) {
        assertWithMessage(call).that(got).isEqualTo(rough);
      } else if (precise < 150 && Exact.reaches(name, at[0], at[1])) {
        precise++;
        assertWithMessage(call)
            .that(Exact.errorOf(got, name, at[0], at[1]))
            .isAtMost(bound * Math.ulp(rough));
      } else {
        assertWithMessage(call)
            .that(got)
            .isWithin((bound + Exact.roughness(name, at[0])) * Math.ulp(rough))
            .of(rough);
      }
    }
    assertThat(precise).isEqualTo(150);
  }

  @Test
  void whatMathCallsExactIsExact() {
    for (int power = 0; power <= 22; power++) {
      assertThat(DoubleMath.log10(Double.parseDouble("1e" + power))).isEqualTo((double) power);
      assertThat(FloatMath.log10(Float.parseFloat("1e" + Math.min(power, 10))))
          .isEqualTo((float) Math.min(power, 10));
    }
    for (int power = -1074; power < 1024; power++) {
      assertThat(DoubleMath.exp2(power)).isEqualTo(Math.scalb(1.0, power));
      assertThat(DoubleMath.pow(2, power)).isEqualTo(Math.scalb(1.0, power));
      assertThat(DoubleMath.log2(Math.scalb(1.0, power))).isEqualTo((double) power);
      assertThat(FloatMath.exp2(power)).isEqualTo((float) Math.scalb(1.0, power));
    }
    for (int base = -3000; base <= 3000; base++) {
      assertThat(DoubleMath.cbrt((double) base * base * base)).isEqualTo((double) base);
      for (int power = 0; power < 60; power++) {
        BigInteger exact = BigInteger.valueOf(base).pow(power);
        if (exact.abs().bitLength() - exact.getLowestSetBit() <= 53) {
          assertWithMessage("%s to the %s", base, power)
              .that(DoubleMath.pow(base, power))
              .isEqualTo(exact.doubleValue());
        }
        if (exact.abs().bitLength() - exact.getLowestSetBit() <= 24) {
          assertWithMessage("%s to the %s", base, power)
              .that(FloatMath.pow(base, power))
              .isEqualTo(exact.floatValue());
        }
      }
    }
    for (double y : EDGES) {
      for (double x : EDGES) {
        if (isSpecial(x) || isSpecial(y)) {
          assertWithMessage("atan2(%s, %s)", y, x)
              .that(DoubleMath.atan2(y, x))
              .isEqualTo(Math.atan2(y, x));
        }
      }
    }
    assertThat(
            List.of(
                DoubleMath.exp(0),
                DoubleMath.cos(0),
                DoubleMath.cosh(0),
                DoubleMath.tanh(1e9),
                -DoubleMath.expm1(-1e9)))
        .containsExactly(1.0, 1.0, 1.0, 1.0, 1.0);
    assertThat(DoubleMath.hypot(-0.1, 0)).isEqualTo(0.1);
  }

  @Test
  void boundedFunctionsReachTheirBoundsAndNeverPassThem() {
    Tensor x = Ops.linspace(3, 12, 3_000_000);
    assertThat(x.tanh().max().getDouble()).isEqualTo(1);
    assertThat(x.erf().max().getDouble()).isEqualTo(1);
    assertThat(x.sin().abs().max().getDouble()).isEqualTo(1);
    assertThat(Ops.full(new long[] {64}, -1e30).gelu().abs().max().getDouble()).isEqualTo(0);
  }

  /**
   * A lone element takes the Java method. The edges come last, because a huge angle ends a sine's
   * vectors.
   */
  @Test
  void eachBuiltInVectorLoopRoundsAsItsMethod() {
    Tensor drawn =
        Ops.cat(
            List.of(
                Ops.randn(new long[] {701}, Generator.seeded(1), DType.FLOAT64).mul(3),
                Tensor.of(EDGES)));
    List<String> names =
        new ArrayList<>(
            List.of(
                "relu silu hardswish hardsigmoid gelu elu leaky_relu round sign reciprocal"
                    .split(" ", -1)));
    functions().stream()
        .filter(name -> !name.matches("exp2|erfc|cbrt|hypot|rint|pow"))
        .forEach(names::add);
    names.addAll(
        List.of(
            "pow.Tensor_Tensor fmod.Tensor remainder.Tensor floor_divide maximum add.Tensor div.Tensor"
                .split(" ", -1)));
    for (String name : names) {
      for (Tensor x : List.of(drawn, drawn.to(DType.FLOAT32))) {
        Tensor y = x.roll(new long[] {5});
        List<Tensor> singly = new ArrayList<>();
        for (int i = 0; i < x.numel(); i++) {
          singly.add(call(name, x.narrow(0, i, 1), y.narrow(0, i, 1)));
        }
        assertWithMessage("%s of %s", name, x.dtype())
            .that(call(name, x, y).toDoubleArray())
            .isEqualTo(Ops.cat(singly).toDoubleArray());
      }
    }
  }

  private static Tensor call(String name, Tensor x, Tensor y) {
    boolean isBinary = name.matches(".*Tensor|atan2|floor_divide|maximum");
    return (Tensor)
        Operators.get("aten::" + name).call(isBinary ? new Object[] {x, y} : new Object[] {x});
  }

  /** Returns numbers of ordinary and of any size, and then the edges. */
  private static List<double[]> arguments(Method method, int count, boolean areFloats) {
    Random random = new Random(1);
    List<double[]> all = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      double[] pair = new double[2];
      for (int j = 0; j < 2; j++) {
        double anyBits =
            areFloats
                ? Float.intBitsToFloat(random.nextInt())
                : Double.longBitsToDouble(random.nextLong());
        pair[j] =
            i % 3 == 0
                ? anyBits
                : random.nextGaussian() * Math.scalb(1.0, random.nextInt(-3, i % 3 == 1 ? 2 : 9));
      }
      all.add(pair);
    }
    for (double x : EDGES) {
      for (double y : method.getParameterCount() == 1 ? new double[1] : EDGES) {
        all.add(new double[] {x, y});
      }
    }
    return all;
  }

  private static boolean isSpecial(double x) {
    return x == 0 || !Double.isFinite(x);
  }

  private static Method find(Class<?> owner, String name) {
    return Arrays.stream(owner.getDeclaredMethods())
        .filter(method -> method.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** A method that states no error is correctly rounded. */
  private static double boundOf(Method method) throws IOException {
    String source =
        Files.readString(
            Path.of(
                "src/main/java", method.getDeclaringClass().getName().replace('.', '/') + ".java"));
    int end = source.indexOf("static " + method.getReturnType() + " " + method.getName() + "(");
    String comment =
        source.substring(source.lastIndexOf("/**", end), end).replaceAll("[\\s*]+", " ");
    Matcher bound = Pattern.compile("at most (\\S+) ulp").matcher(comment);
    return bound.find() ? Double.parseDouble(bound.group(1)) : 0.5;
  }
}
