package dev.opsmith.conformance;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.opsmith.Device;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Elements;
import java.util.Arrays;
import java.util.List;

/** Compares what an operator returns with what was recorded. */
public final class Results {
  private Results() {}

  /** A call's result as one value for each of the schema's returns. */
  public static List<?> returns(Object result) {
    if (result instanceof Record) {
      return Arrays.stream(result.getClass().getRecordComponents())
          .map(
              component -> {
                try {
                  return component.getAccessor().invoke(result);
                } catch (ReflectiveOperationException e) {
                  throw new LinkageError(component.getName(), e);
                }
              })
          .toList();
    }
    return result == null ? List.of() : List.of(result);
  }

  public static List<Tensor> tensorsIn(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().flatMap(each -> tensorsIn(each).stream()).toList();
    }
    return value instanceof Tensor tensor ? List.of(tensor) : List.of();
  }

  /** A case may leave out the later returns. */
  public static void assertReturns(Object result, List<?> expected) {
    assertClose(returns(result).subList(0, expected.size()), expected);
  }

  /** Dtypes and shapes are equal, and values are within the tolerance of their dtype. */
  public static void assertClose(Object actual, Object expected) {
    if (expected instanceof List<?> list) {
      assertThat((List<?>) actual).hasSize(list.size());
      for (int i = 0; i < list.size(); i++) {
        assertClose(((List<?>) actual).get(i), list.get(i));
      }
    } else if (expected instanceof Tensor tensor) {
      assertElementsClose((Tensor) actual, tensor);
    } else if (actual instanceof Boolean truth) {
      assertThat(truth)
          .isEqualTo(expected instanceof Scalar scalar ? scalar.booleanValue() : expected);
    } else {
      Number number =
          expected instanceof Boolean bool ? Scalar.of(bool.booleanValue()) : (Number) expected;
      assertElementsClose(Tensor.number((Number) actual), Tensor.number(number));
    }
  }

  private static double[] numbersOf(Tensor tensor) {
    return (tensor.dtype().isComplex() ? Elements.parts(tensor.to(Device.CPU)) : tensor)
        .toDoubleArray();
  }

  private static void assertElementsClose(Tensor actual, Tensor expected) {
    assertWithMessage("dtype").that(actual.dtype()).isEqualTo(expected.dtype());
    assertWithMessage("shape").that(actual.shape()).isEqualTo(expected.shape());
    if (!expected.dtype().realType().isFloatingPoint()) {
      assertThat(actual.toLongArray()).isEqualTo(expected.toLongArray());
      return;
    }
    double tolerance =
        switch (expected.dtype().realType()) {
          case BFLOAT16 -> 3e-2;
          case FLOAT16 -> 4e-3;
          case FLOAT32 -> 1e-4;
          default -> 1e-8;
        };
    double[] got = numbersOf(actual);
    double[] wanted = numbersOf(expected);
    for (int i = 0; i < got.length; i++) {
      boolean isClose =
          Double.isFinite(wanted[i])
              ? Math.abs(got[i] - wanted[i]) <= tolerance * (1 + Math.abs(wanted[i]))
              : Double.compare(got[i], wanted[i]) == 0;
      if (!isClose) {
        throw new AssertionError("element " + i + " is " + got[i] + ", not " + wanted[i]);
      }
    }
  }
}
