package dev.opsmith.dispatch;

import dev.opsmith.Tensor;
import dev.opsmith.binding.BoundArguments;
import dev.opsmith.binding.Conversions;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Type;
import dev.opsmith.spi.KernelArguments;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Holds an interceptor's result to the type that the operator's stub returns. */
final class InterceptorResults {
  private InterceptorResults() {}

  static @Nullable Object check(
      OperatorDefinition operator, @Nullable Object result, String interceptor) {
    List<Return> returns = operator.schema().returns();
    Class<?> wanted = operator.resultType();
    if (result == null
        && (returns.isEmpty()
            || (wanted.getSuperclass() != Record.class && returns.get(0).type().isOptional()))) {
      return null;
    }
    if (result != null && !returns.isEmpty()) {
      if (wanted.isInstance(result) && wanted != List.class) {
        try {
          return operator.returns().map(result, UnaryOperator.identity());
        } catch (IllegalArgumentException e) {
          throw new IllegalArgumentException(
              e.getMessage() + ", from the interceptor " + interceptor, e);
        }
      }
      Type type = returns.get(0).type();
      boolean isNumberForTensor =
          type.kind() == Type.Kind.TENSOR
              && !(result instanceof List<?> list
                  && list.stream().allMatch(each -> each == null || each instanceof Tensor));
      Object converted =
          wanted.getSuperclass() == Record.class || isNumberForTensor
              ? null
              : narrow(Conversions.convert(type, result), wanted);
      if (wanted.isInstance(converted)) {
        return converted;
      }
    }
    throw new IllegalArgumentException(
        "%s: the interceptor %s returned %s, but the result must be %s\n  schema: %s"
            .formatted(
                operator.name(),
                interceptor,
                Conversions.describe(result),
                returns.isEmpty() ? "null" : "a " + wanted.getSimpleName(),
                operator.schema()));
  }

  /** Null if the value does not fit. */
  private static @Nullable Object narrow(@Nullable Object value, Class<?> wanted) {
    KernelArguments one = new BoundArguments("", List.of(""), new Object[] {value});
    try {
      if (value == null) {
        return null;
      } else if (wanted == Integer.class) {
        return one.asInt(0);
      } else if (wanted == Float.class) {
        return one.asFloat(0);
      } else if (wanted == int[].class) {
        return one.asInts(0);
      }
      return wanted == float[].class ? one.asFloats(0) : value;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}
