package dev.opsmith.program.expression;

import dev.opsmith.Scalar;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An expression over whole numbers, fractions and truth values. It prints as it is parsed. */
public sealed interface SizeExpression {
  static SizeExpression of(long value) {
    return new Constant(Scalar.of(value));
  }

  /** Throws an {@link ArithmeticException} on overflow, and on division by zero. */
  Scalar evaluate(Function<String, Scalar> variables);

  Stream<String> variables();

  /** Returns this expression with another one in place of each variable. */
  default SizeExpression with(Function<String, SizeExpression> variables) {
    if (this instanceof Applied applied) {
      return new Applied(
          applied.operation(),
          applied.operands().stream().map(each -> each.with(variables)).toList());
    }
    return this instanceof Variable variable ? variables.apply(variable.name()) : this;
  }

  record Constant(Scalar value) implements SizeExpression {
    @Override
    public Scalar evaluate(Function<String, Scalar> variables) {
      return value;
    }

    @Override
    public Stream<String> variables() {
      return Stream.empty();
    }

    @Override
    public String toString() {
      return value.toString();
    }
  }

  record Variable(String name) implements SizeExpression {
    @Override
    public Scalar evaluate(Function<String, Scalar> variables) {
      return variables.apply(name);
    }

    @Override
    public Stream<String> variables() {
      return Stream.of(name);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  record Applied(SizeOperation operation, List<SizeExpression> operands) implements SizeExpression {
    public Applied {
      if (operands.size() != operation.arity()) {
        throw new IllegalArgumentException(
            "%s takes %s operands, not %s"
                .formatted(operation.spelling(), operation.arity(), operands.size()));
      }
    }

    @Override
    public Scalar evaluate(Function<String, Scalar> variables) {
      Scalar first = operands.get(0).evaluate(variables);
      if (operation == SizeOperation.IF) {
        return operands.get(first.booleanValue() ? 1 : 2).evaluate(variables);
      }
      // The second operand of a guard may divide by what the first has found to be zero.
      if ((operation == SizeOperation.AND && !first.booleanValue())
          || (operation == SizeOperation.OR && first.booleanValue())) {
        return first;
      }
      return operation.apply(
          first, operands.size() > 1 ? operands.get(1).evaluate(variables) : first);
    }

    @Override
    public Stream<String> variables() {
      return operands.stream().flatMap(SizeExpression::variables);
    }

    @Override
    public String toString() {
      return operation.isInfix()
          ? nested(operands.get(0)) + " " + operation.spelling() + " " + nested(operands.get(1))
          : operands.stream()
              .map(SizeExpression::toString)
              .collect(Collectors.joining(", ", operation.spelling() + "(", ")"));
    }

    private String nested(SizeExpression operand) {
      boolean bindsLooser =
          operand instanceof Applied inner
              ? inner.operation.isInfix() && inner.operation.precedence() <= operation.precedence()
              : operand.toString().startsWith("-");
      return bindsLooser ? "(" + operand + ")" : operand.toString();
    }
  }
}
