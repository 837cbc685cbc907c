package dev.opsmith.program.graph;

import dev.opsmith.Scalar;
import dev.opsmith.program.expression.SizeExpression;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers a graph's values, so that a run can keep them in an array. */
final class Slots {
  private final Map<String, Integer> numbers = new HashMap<>();

  /** The values of the blocks that have ended. */
  private final Set<String> hidden = new HashSet<>();

  int define(String name) {
    if (numbers.putIfAbsent(name, numbers.size()) != null) {
      throw new IllegalArgumentException("two values are called " + name);
    }
    return numbers.size() - 1;
  }

  boolean has(String name) {
    return numbers.containsKey(name);
  }

  void hide(Stream<String> names) {
    names.forEach(hidden::add);
  }

  /** Returns the slot of a value that the node which is being linked can see. */
  int of(String name) {
    if (hidden.contains(name)) {
      throw new IllegalArgumentException("the value " + name + " is used outside its block");
    }
    return at(name);
  }

  /** Returns the slot of any value, for a run. */
  int at(String name) {
    Integer number = numbers.get(name);
    if (number == null) {
      throw new IllegalArgumentException("the value " + name + " is used before it is made");
    }
    return number;
  }

  int count() {
    return numbers.size();
  }

  Scalar evaluate(SizeExpression expression, @Nullable Object[] values) {
    try {
      return expression.evaluate(
          name -> {
            Object value = values[at(name)];
            if (value instanceof Number number) {
              return Scalar.of(number);
            } else if (value instanceof Boolean truth) {
              return Scalar.of(truth.booleanValue());
            }
            throw new IllegalArgumentException(name + " is no number, in " + expression);
          });
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(e.getMessage() + ", in " + expression, e);
    }
  }
}
