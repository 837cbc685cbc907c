package dev.opsmith.notation;

import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** One size in a declared shape. It prints as it is parsed. */
public sealed interface Size {
  /** Any size, written {@code _}. */
  record Any() implements Size {
    @Override
    public String toString() {
      return "_";
    }
  }

  record Fixed(long value) implements Size {
    @Override
    public String toString() {
      return Long.toString(value);
    }
  }

  record Named(String name) implements Size {
    @Override
    public String toString() {
      return name;
    }
  }

  record Arithmetic(Size left, char operator, Size right) implements Size {
    @Override
    public String toString() {
      return nested(left, precedence()) + operator + nested(right, precedence() + 1);
    }

    private int precedence() {
      return operator == '*' || operator == '/' ? 1 : 0;
    }

    private static String nested(Size operand, int least) {
      return operand instanceof Arithmetic inner && inner.precedence() < least
          ? "(" + operand + ")"
          : operand.toString();
    }
  }

  /** Returns the names, numbers and {@code _} that it is made of. */
  default Stream<Size> leaves() {
    return this instanceof Arithmetic sum
        ? Stream.concat(sum.left().leaves(), sum.right().leaves())
        : Stream.of(this);
  }

  /** Returns whether it has no {@code _} in it. */
  default boolean isKnown() {
    return this instanceof Arithmetic sum
        ? sum.left().isKnown() && sum.right().isKnown()
        : !(this instanceof Any);
  }

  /** Returns this size with another in place of each name. */
  default Size with(Function<String, Size> names) {
    if (this instanceof Arithmetic sum) {
      return new Arithmetic(sum.left().with(names), sum.operator(), sum.right().with(names));
    }
    return this instanceof Named named ? names.apply(named.name()) : this;
  }

  /**
   * Returns the value of a size that {@link #isKnown}.
   *
   * @throws ArithmeticException on overflow, and on division by zero
   */
  default long evaluate(ToLongFunction<String> names) {
    if (!(this instanceof Arithmetic sum)) {
      return this instanceof Named named ? names.applyAsLong(named.name()) : ((Fixed) this).value();
    }
    long left = sum.left().evaluate(names);
    long right = sum.right().evaluate(names);
    return switch (sum.operator()) {
      case '+' -> Math.addExact(left, right);
      case '-' -> Math.subtractExact(left, right);
      case '*' -> Math.multiplyExact(left, right);
      default -> Math.floorDiv(left, right);
    };
  }
}
