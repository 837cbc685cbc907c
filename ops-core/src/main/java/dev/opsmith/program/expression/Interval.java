package dev.opsmith.program.expression;

import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/**
 * The least and the greatest value that an expression can have. The bounds may be too wide, but are
 * never too narrow. A truth value counts as 0 or 1.
 */
public record Interval(double least, double most) {
  public static final Interval ANY = atLeast(Double.NEGATIVE_INFINITY);

  private static final Interval TRUE = new Interval(1, 1);
  private static final Interval FALSE = new Interval(0, 0);
  private static final Interval EITHER = new Interval(0, 1);

  public static Interval atLeast(double least) {
    return new Interval(least, Double.POSITIVE_INFINITY);
  }

  /** Bounds an expression, given the bounds of each of its variables. */
  public static Interval of(SizeExpression expression, Function<String, Interval> variables) {
    if (expression instanceof SizeExpression.Constant constant) {
      return around(constant.value().doubleValue());
    } else if (expression instanceof SizeExpression.Variable variable) {
      return variables.apply(variable.name());
    }
    SizeExpression.Applied applied = (SizeExpression.Applied) expression;
    List<Interval> operands = applied.operands().stream().map(each -> of(each, variables)).toList();
    Interval a = operands.get(0);
    Interval b = operands.get(operands.size() - 1);
    return switch (applied.operation()) {
      // A guard applies these two only to truth values.
      case OR -> a.isTrue() || b.isTrue() ? TRUE : EITHER;
      case AND -> a.isTrue() && b.isTrue() ? TRUE : EITHER;
      case NOT -> a.equalTo(FALSE);
      case EQUAL -> a.equalTo(b);
      case UNEQUAL -> a.equalTo(b).equalTo(FALSE);
      case LESS -> a.below(b);
      case GREATER -> b.below(a);
      case AT_MOST -> b.below(a).equalTo(FALSE);
      case AT_LEAST -> a.below(b).equalTo(FALSE);
      case ADD -> around(a.least + b.least, a.most + b.most);
      case SUBTRACT -> around(a.least - b.most, a.most - b.least);
      case NEGATE -> around(-a.least, -a.most);
      case MULTIPLY ->
          around(a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most);
      case FLOOR_DIVIDE ->
          b.least == b.most && b.least != 0
              ? around(Math.floor(a.least / b.least), Math.floor(a.most / b.least))
              : ANY;
      case MAX -> around(Math.max(a.least, b.least), Math.max(a.most, b.most));
      case MIN -> around(Math.min(a.least, b.least), Math.min(a.most, b.most));
      default -> ANY;
    };
  }

  /** Whether the expression is a condition that holds for all values of its variables. */
  public boolean isTrue() {
    return least == 1 && most == 1;
  }

  private Interval equalTo(Interval other) {
    boolean areOneNumber = least == other.most && most == other.least;
    return areOneNumber ? TRUE : most < other.least || other.most < least ? FALSE : EITHER;
  }

  private Interval below(Interval other) {
    return most < other.least ? TRUE : least >= other.most ? FALSE : EITHER;
  }

  /** A NaN, as from zero times an infinite bound, tells nothing. */
  private static Interval around(double... values) {
    double least = DoubleStream.of(values).min().orElseThrow();
    return Double.isNaN(least)
        ? ANY
        : new Interval(least, DoubleStream.of(values).max().orElseThrow());
  }
}
