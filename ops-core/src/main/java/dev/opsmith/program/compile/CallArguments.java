package dev.opsmith.program.compile;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.binding.Conversions;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works on the arguments of a call, in which a {@link Value} stands for each tensor that is no bare
 * number.
 */
final class CallArguments {
  private CallArguments() {}

  /** Returns the values among some arguments, each once, in order. */
  static List<Value> valuesIn(List<?> arguments) {
    List<Value> values = new ArrayList<>();
    collect(arguments, values);
    return values;
  }

  private static void collect(List<?> arguments, List<Value> values) {
    for (Object argument : arguments) {
      if (argument instanceof Value value && !values.contains(value)) {
        values.add(value);
      } else if (argument instanceof List<?> list) {
        collect(list, values);
      }
    }
  }

  /** Returns the arguments with something else in the place of each value. */
  static List<@Nullable Object> map(List<?> arguments, Function<Value, ?> replace) {
    List<@Nullable Object> mapped = new ArrayList<>(arguments.size());
    for (Object argument : arguments) {
      mapped.add(
          argument instanceof Value value
              ? replace.apply(value)
              : argument instanceof List<?> list
                  ? map(list, replace)
                  : Conversions.copyIfArray(argument));
    }
    return mapped;
  }

  /** Returns a list that is equal for equal arguments, given what identifies each value. */
  static List<@Nullable Object> key(List<?> arguments, Function<Value, ?> identify) {
    List<@Nullable Object> key = new ArrayList<>(arguments.size());
    for (Object argument : arguments) {
      key.add(
          argument instanceof Value value
              ? identify.apply(value)
              : argument instanceof List<?> list ? key(list, identify) : key(argument));
    }
    return key;
  }

  /** Does the same for an argument that holds no value. */
  static @Nullable Object key(@Nullable Object argument) {
    if (argument instanceof Tensor number) {
      return List.of(
          number.dtype(),
          number.dtype().isFloatingPoint()
              ? (Object) number.getDouble()
              : (Object) number.getLong());
    } else if (argument instanceof Scalar scalar) {
      return List.of(scalar.dtype(), scalar.doubleValue(), scalar.longValue());
    } else if (argument != null && argument.getClass().isArray()) {
      Object[] elements = new Object[Array.getLength(argument)];
      for (int i = 0; i < elements.length; i++) {
        elements[i] = Array.get(argument, i);
      }
      return Arrays.asList(elements);
    }
    return argument;
  }
}
