package dev.opsmith.compiled;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.dispatch.RegisteredOperator;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Holds the operators of {@link RandomBodies} to their own Java methods, in a JVM that has them on
 * its class path.
 */
public final class RandomBodyChecks {
  private static final double[] SPECIAL = {
    0,
    -0.0,
    1,
    -1,
    2,
    0.5,
    -2.5,
    3,
    31,
    32,
    63,
    64,
    1e-42,
    4.9e-324,
    8388607.5,
    4503599627370495.5,
    1e10,
    -3e38,
    1e300,
    0x1p31,
    -0x1p31,
    0x1p63,
    -0x1p63,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.NaN
  };

  private static final Map<Class<?>, DType> DTYPES =
      Map.of(
          boolean.class,
          DType.BOOL,
          int.class,
          DType.INT32,
          long.class,
          DType.INT64,
          float.class,
          DType.FLOAT32,
          double.class,
          DType.FLOAT64);

  private static final Device LENDER = Device.of("lender");

  private final Random random = new Random(1);
  private final Operator operator;
  private final Method method;
  private final Object[] uniforms;
  private static int elements;
  private static int onBackend;
  private static int gradients;
  private static int undefined;

  private RandomBodyChecks(Method method, Object... uniforms) {
    this.operator = Operators.get("fuzz::" + method.getName());
    this.method = method;
    this.uniforms = uniforms;
  }

  /**
   * Prints how many elements it has compared on the CPU and on a backend, and how many gradients
   * were and were not finite.
   */
  public static void main(String[] arguments) throws ReflectiveOperationException {
    Class<?> bodies = Class.forName("fuzz.Bodies");
    Method[] methods = bodies.getDeclaredMethods();
    Arrays.sort(methods, Comparator.comparing(Method::toString));
    for (Method method : methods) {
      if (method.getName().startsWith("any")) {
        DType dtype = DTYPES.get(method.getParameterTypes()[0]);
        for (int length : new int[] {3, 67, 1100}) {
          new RandomBodyChecks(method, 1.5f, length, Scalar.of(length == 67 ? 0 : -2.25))
              .checkValues(dtype, length);
        }
        // A double body serves float32 too, and a long body int32.
        DType narrow =
            dtype == DType.FLOAT64 ? DType.FLOAT32 : dtype == DType.INT64 ? DType.INT32 : dtype;
        new RandomBodyChecks(method, -0f, 0, Scalar.of(3)).checkValues(narrow, 601);
      } else if (method.getName().startsWith("smooth") && method.getReturnType() == double.class) {
        new RandomBodyChecks(method, 1.5f, 1, Scalar.of(0.75)).checkGradients();
      }
    }
    System.out.println(elements + " " + onBackend + " " + gradients + " " + undefined);
  }

  private void checkValues(DType dtype, int length) throws IllegalAccessException {
    Tensor[] drawn = {draw(dtype, length), draw(dtype, length), draw(DType.BOOL, length)};
    List<Long> returning = new ArrayList<>();
    Tensor expected =
        Tensor.zeros(method.getReturnType() == boolean.class ? DType.BOOL : dtype, length);
    for (int i = 0; i < length; i++) {
      try {
        Object value = invoke(element(drawn[0], i), element(drawn[1], i), drawn[2].getLong(i) != 0);
        Scalar scalar =
            value instanceof Boolean truth ? Scalar.of(truth) : Scalar.of((Number) value);
        expected.storage().set(returning.size(), Tensor.number(scalar).storage(), 0);
        returning.add((long) i);
      } catch (InvocationTargetException thrown) {
        assertWithMessage("%s", method)
            .that(thrown)
            .hasCauseThat()
            .isInstanceOf(ArithmeticException.class);
      }
    }
    if (returning.size() < length) {
      assertThrows(IllegalArgumentException.class, () -> call(drawn), method.getName());
    }
    Tensor picks = Tensor.of(returning.stream().mapToLong(each -> each).toArray());
    Tensor[] inputs =
        Arrays.stream(drawn).map(each -> each.indexSelect(0, picks)).toArray(Tensor[]::new);
    Tensor wanted = expected.narrow(0, 0, returning.size());
    elements += returning.size();
    assertSame("on the CPU", call(inputs), wanted, inputs);
    Tensor target = inputs[0].clone();
    Operators.get(operator.name() + "_")
        .call(target, inputs[1], inputs[2], uniforms[0], uniforms[1], uniforms[2]);
    assertSame("in place", target, wanted.to(dtype), inputs);
    if (length == 67 && isExactOnBackends()) {
      assertSame(
          "on a backend",
          call(Arrays.stream(inputs).map(each -> each.to(LENDER)).toArray(Tensor[]::new))
              .to(Device.CPU),
          wanted,
          inputs);
      onBackend += returning.size();
    }
  }

  /** The other functions have no operator, or are made of several that round differently. */
  private boolean isExactOnBackends() {
    String text = ((RegisteredOperator) operator).definition().expressions();
    return !text.matches(
        "(?s).*(reinterpret|fma|nextUp|scalb|bitCount|multiplyHigh|erfc|cbrt|hypot|exp2).*");
  }

  private void checkGradients() throws ReflectiveOperationException {
    int length = 131;
    // These are floats too, so that both bodies get the same arguments.
    double[][] points = {
      random.doubles(length, -2, 2).map(x -> (float) x).toArray(),
      random.doubles(length, -2, 2).map(x -> (float) x).toArray()
    };
    Tensor mask = draw(DType.BOOL, length);
    List<Tensor> exact = gradientsAt(points, mask, DType.FLOAT64, Device.CPU);
    List<Tensor> single = gradientsAt(points, mask, DType.FLOAT32, Device.CPU);
    List<Tensor> lent =
        isExactOnBackends() ? gradientsAt(points, mask, DType.FLOAT64, LENDER) : exact;
    int farOff = 0;
    for (int argument = 0; argument < 2; argument++) {
      for (int i = 0; i < length; i++) {
        double got = exact.get(argument).getDouble(i);
        double fine = slope(points, argument, i, mask, 1e-6);
        double tolerance = 1e-5 * (1 + Math.abs(fine));
        // The two differences disagree near a corner or a pole, and on fine steps.
        boolean isSmooth =
            Math.abs(fine - slope(points, argument, i, mask, -1e-5)) < 1e-8 + 1e-6 * Math.abs(fine);
        if (isSmooth && !Double.isFinite(got)) {
          // The chain rule has no answer for a step such as sqrt(x - x).
          undefined++;
        } else if (isSmooth) {
          String place =
              "%s, argument %s at %s, %s, %s"
                  .formatted(
                      method.getName(), argument, points[0][i], points[1][i], mask.getLong(i));
          assertWithMessage(place).that(got).isWithin(3 * tolerance).of(3 * fine);
          assertWithMessage(place + " on a backend")
              .that(lent.get(argument).getDouble(i))
              .isWithin(tolerance)
              .of(got);
          farOff += Math.abs(single.get(argument).getDouble(i) - got) <= 1000 * tolerance ? 0 : 1;
          gradients++;
        }
      }
    }
    assertWithMessage("float32 gradients of %s that are far from float64's", method.getName())
        .that(farOff)
        .isAtMost(length / 10);
  }

  private List<Tensor> gradientsAt(double[][] points, Tensor mask, DType dtype, Device device) {
    Tensor self = Tensor.of(points[0]).to(device, dtype).requireGrad();
    Tensor other = Tensor.of(points[1]).to(device, dtype).requireGrad();
    double[] threes = new double[points[0].length];
    Arrays.fill(threes, 3);
    call(self, other, mask.to(device)).backward(Tensor.of(threes));
    return List.of(self.grad().to(Device.CPU), other.grad().to(Device.CPU));
  }

  /**
   * A positive step gives the central difference, and a negative one a one-sided difference of the
   * second order.
   */
  private double slope(double[][] points, int argument, int index, Tensor mask, double step)
      throws ReflectiveOperationException {
    double[] values = new double[4];
    for (int i = 0; i < values.length; i++) {
      double[] at = {points[0][index], points[1][index]};
      at[argument] += (i - 1) * step;
      values[i] = (Double) invoke(at[0], at[1], mask.getLong(index) != 0);
    }
    return (step > 0 ? values[2] - values[0] : 4 * values[2] - 3 * values[1] - values[3])
        / (2 * step);
  }

  private Object invoke(Object self, Object other, boolean mask)
      throws IllegalAccessException, InvocationTargetException {
    return method.invoke(null, self, other, mask, uniforms[0], uniforms[1], uniforms[2]);
  }

  private Tensor call(Tensor... tensors) {
    return (Tensor)
        operator.call(tensors[0], tensors[1], tensors[2], uniforms[0], uniforms[1], uniforms[2]);
  }

  private void assertSame(String where, Tensor actual, Tensor expected, Tensor[] inputs) {
    assertWithMessage(method.getName()).that(actual.dtype()).isEqualTo(expected.dtype());
    for (int i = 0; i < expected.numel(); i++) {
      if (!element(actual, i).equals(element(expected, i))) {
        throw new AssertionError(
            "%s %s gives %s and not %s for element %s: %s, %s, %s, %s"
                .formatted(
                    method.getName(),
                    where,
                    element(actual, i),
                    element(expected, i),
                    i,
                    element(inputs[0], i),
                    element(inputs[1], i),
                    element(inputs[2], i),
                    Arrays.toString(uniforms)));
      }
    }
  }

  /** Special values come in stretches, so that other vectors meet no slow path. */
  private Tensor draw(DType dtype, int length) {
    Tensor tensor = Tensor.zeros(dtype, length);
    for (int i = 0; i < length; i++) {
      boolean isSpecial = (length - i) < 300 && random.nextBoolean();
      double usual =
          dtype == DType.BOOL
              ? random.nextInt(2)
              : random.nextGaussian() * (dtype.isInteger() ? 40 : 3);
      tensor
          .storage()
          .setDouble(
              i,
              isSpecial && dtype != DType.BOOL ? SPECIAL[random.nextInt(SPECIAL.length)] : usual);
    }
    return tensor;
  }

  private static Object element(Tensor tensor, int index) {
    return switch (tensor.dtype()) {
      case BOOL -> tensor.getLong(index) != 0;
      case INT32 -> (int) tensor.getLong(index);
      case INT64 -> tensor.getLong(index);
      case FLOAT32 -> (float) tensor.getDouble(index);
      default -> tensor.getDouble(index);
    };
  }
}
