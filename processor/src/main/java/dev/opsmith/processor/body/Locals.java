package dev.opsmith.processor.body;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ValueType;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The parameters and local variables of one call of a method, each with the value that it has at
 * this point.
 */
final class Locals {
  private final Translation translation;
  private final Map<String, Value> values;

  Locals(Translation translation) {
    this(translation, Map.of());
  }

  private Locals(Translation translation, Map<String, Value> values) {
    this.translation = translation;
    this.values = new HashMap<>(values);
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  Value get(String name) {
    return Objects.requireNonNull(values.get(name));
  }

  void declare(String name, Value value) {
    values.put(name, value);
  }

  /**
   * Declares a variable that Java makes sure is assigned before it is read, so that any value will
   * do.
   */
  void declare(String name, ValueType type) {
    values.put(name, new Value.Primitive(translation.builder.held(type, 0)));
  }

  /** Converts a value to the variable's type, and returns what it has assigned. */
  Value assign(String name, Value value) {
    if (!(get(name) instanceof Value.Primitive old)) {
      throw new NotCompiledException("it assigns to an object");
    }
    values.put(name, new Value.Primitive(translation.convert(old.expression().type(), value)));
    return get(name);
  }

  Locals copy() {
    return new Locals(translation, values);
  }

  /** Takes the values of another copy where a condition holds. Only primitives can differ. */
  void takeIf(Expression condition, Locals other) {
    values.replaceAll(
        (name, value) ->
            value instanceof Value.Primitive own
                    && other.get(name) instanceof Value.Primitive theirs
                ? new Value.Primitive(
                    translation.builder.select(condition, theirs.expression(), own.expression()))
                : value);
  }

  Set<String> names() {
    return Set.copyOf(values.keySet());
  }

  /** Ends the scope of all other variables. */
  void keepOnly(Set<String> names) {
    values.keySet().retainAll(names);
  }
}
