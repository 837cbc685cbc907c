package dev.opsmith.expression;

import static dev.opsmith.expression.Operation.ABS;
import static dev.opsmith.expression.Operation.ADD;
import static dev.opsmith.expression.Operation.AND;
import static dev.opsmith.expression.Operation.CALL;
import static dev.opsmith.expression.Operation.DIVIDE;
import static dev.opsmith.expression.Operation.ELEMENT;
import static dev.opsmith.expression.Operation.EQUAL;
import static dev.opsmith.expression.Operation.LESS;
import static dev.opsmith.expression.Operation.LESS_OR_EQUAL;
import static dev.opsmith.expression.Operation.MAX;
import static dev.opsmith.expression.Operation.MULTIPLY;
import static dev.opsmith.expression.Operation.NEGATE;
import static dev.opsmith.expression.Operation.REINTERPRET;
import static dev.opsmith.expression.Operation.RINT;
import static dev.opsmith.expression.Operation.SQRT;
import static dev.opsmith.expression.Operation.SUBTRACT;

import java.util.List;
import java.util.Set;

/** The derivative of each operation and function. At a corner it is the one that PyTorch uses. */
final class DerivativeRules {
  /** A gradient, and the condition under which it counts. */
  record Flow(Expression reaches, Expression gradient) {}

  /** The functions whose derivative is zero wherever they have one. */
  private static final Set<String> FLAT = Set.of("ulp", "getExponent", "compare");

  private final ExpressionBuilder builder;
  private final Expression result;

  DerivativeRules(ExpressionBuilder builder, Expression result) {
    this.builder = builder;
    this.result = result;
  }

  /**
   * Returns false for a node that takes a number's bits, which hides from the chain rule what is
   * done to it.
   */
  static boolean covers(Expression node) {
    return !node.is(REINTERPRET)
        && (!node.is(CALL) || node.type().isFloating() || FLAT.contains(node.function()));
  }

  /** Returns what a node passes on to one of its operands, when its own gradient is {@code g}. */
  Flow through(Expression node, int position, Expression g) {
    Expression x = node.operand(position);
    Expression other = node.operand(node.operands().size() - 1 - position);
    boolean isFirst = position == 0;
    return switch (node.operation()) {
      case ADD -> always(g);
      case SUBTRACT -> always(isFirst ? g : negate(g));
      case NEGATE -> always(negate(g));
      case CAST -> always(builder.cast(x.type(), g));
      case MULTIPLY -> always(scale(g, other));
      case DIVIDE -> always(isFirst ? quotient(g, other) : ofDenominator(node, g));
      case REMAINDER -> always(isFirst ? g : ofDivisor(node, g));
      case SQRT -> always(divide(g, builder.apply(ADD, node, node)));
      case SELECT -> new Flow(position == 1 ? node.operand(0) : builder.not(node.operand(0)), g);
      case ABS -> new Flow(isNonZero(x), builder.select(builder.apply(LESS, x, 0), negate(g), g));
      case COPY_SIGN ->
          isFirst
              ? new Flow(isNonZero(x), builder.select(builder.apply(EQUAL, node, x), g, negate(g)))
              : never(g);
      case MIN, MAX ->
          new Flow(
              builder.not(
                  node.is(MAX) ? builder.apply(LESS, x, other) : builder.apply(LESS, other, x)),
              builder.select(builder.apply(EQUAL, x, other), builder.apply(MULTIPLY, g, 0.5), g));
      case FLOOR, CEIL, RINT, TRUNC -> never(g);
      case CALL -> throughCall(node, position, g);
      default -> throw new IllegalStateException(node.operation() + " has no derivative");
    };
  }

  private Flow throughCall(Expression y, int position, Expression g) {
    Expression x = y.operand(position);
    return switch (y.function()) {
      case "pow" -> position == 0 ? ofBase(y, g) : ofExponent(y, g);
      case "atan2" -> {
        Expression squares = builder.apply(ADD, square(y.operand(0)), square(y.operand(1)));
        Expression across = position == 0 ? y.operand(1) : negate(y.operand(0));
        yield new Flow(
            builder.not(builder.apply(EQUAL, squares, 0)), divide(multiply(g, across), squares));
      }
      case "hypot" -> new Flow(builder.not(builder.apply(EQUAL, y, 0)), multiply(g, divide(x, y)));
      case "fma" -> always(position == 2 ? g : multiply(g, y.operand(1 - position)));
      case "IEEEremainder" -> always(position == 0 ? g : ofDivisor(y, g));
      case "scalb" -> always(builder.call(y.name(), y.type(), List.of(g, y.operand(1))));
      case "nextUp", "nextDown", "nextAfter" -> position == 0 ? always(g) : never(g);
      case "ulp" -> never(g);
      case "exp" -> growing(y, g, y);
      case "exp2" -> growing(y, g, builder.apply(MULTIPLY, y, Math.log(2)));
      // Adding 1 loses digits of a small derivative, but spares keeping the argument.
      case "expm1" ->
          growing(y, g, y.equals(result) ? builder.apply(ADD, y, 1) : builder.function("exp", x));
      case "sinh" -> growing(y, g, builder.function("cosh", x));
      case "cosh" -> growing(y, g, builder.function("sinh", x));
      default -> always(ofFunction(y, x, g));
    };
  }

  private Expression ofFunction(Expression y, Expression x, Expression g) {
    return switch (y.function()) {
      case "log" -> divide(g, x);
      case "log1p" -> divide(g, builder.apply(ADD, x, 1));
      case "log2" -> divide(g, builder.apply(MULTIPLY, x, Math.log(2)));
      case "log10" -> divide(g, builder.apply(MULTIPLY, x, Math.log(10)));
      case "rsqrt" -> multiply(builder.apply(MULTIPLY, g, -0.5), multiply(square(y), y));
      case "cbrt" -> divide(g, builder.apply(MULTIPLY, square(y), 3));
      case "sin" -> multiply(g, builder.function("cos", x));
      case "cos" -> multiply(negate(g), builder.function("sin", x));
      case "tan" -> multiply(g, builder.apply(ADD, square(y), 1));
      case "asin" -> divide(g, builder.apply(SQRT, oneMinusSquare(x)));
      case "acos" -> divide(negate(g), builder.apply(SQRT, oneMinusSquare(x)));
      case "atan" -> divide(g, builder.apply(ADD, square(x), 1));
      case "tanh" -> multiply(g, oneMinusSquare(y));
      case "asinh" -> divide(g, builder.apply(SQRT, builder.apply(ADD, square(x), 1)));
      case "acosh" ->
          divide(
              g,
              builder.apply(
                  SQRT, multiply(builder.apply(SUBTRACT, x, 1), builder.apply(ADD, x, 1))));
      case "atanh" -> divide(g, oneMinusSquare(x));
      case "sigmoid" -> multiply(g, multiply(y, oneMinus(y)));
      case "erf" -> multiply(g, bellCurve(x));
      case "erfc" -> multiply(negate(g), bellCurve(x));
      default -> throw new IllegalStateException(y.name() + " has no derivative");
    };
  }

  /** The power 0 is flat everywhere, even where the power -1 is infinite. */
  private Flow ofBase(Expression y, Expression g) {
    Expression exponent = y.operand(1);
    Expression lower = builder.function("pow", y.operand(0), builder.apply(SUBTRACT, exponent, 1));
    return new Flow(
        builder.not(builder.apply(EQUAL, exponent, 0)), multiply(multiply(g, exponent), lower));
  }

  /** The powers of 0 are flat, though its logarithm is infinite. */
  private Flow ofExponent(Expression y, Expression g) {
    Expression base = y.operand(0);
    Expression isFlat =
        builder.apply(
            AND,
            builder.apply(EQUAL, base, 0),
            builder.apply(LESS_OR_EQUAL, builder.like(y, 0), y.operand(1)));
    return new Flow(builder.not(isFlat), multiply(multiply(g, y), builder.function("log", base)));
  }

  /** Dividing is slow, so a uniform divisor is inverted once. */
  private Expression quotient(Expression g, Expression divisor) {
    return divisor.isUniform()
        ? multiply(g, divide(builder.like(divisor, 1), divisor))
        : divide(g, divisor);
  }

  /** This shares its division with the numerator's gradient. A reciprocal needs only its result. */
  private Expression ofDenominator(Expression y, Expression g) {
    return multiply(
        negate(y.operand(0).isConstant(1) ? multiply(g, y) : divide(g, y.operand(1))), y);
  }

  private Expression ofDivisor(Expression remainder, Expression g) {
    Expression multiple = builder.apply(SUBTRACT, remainder.operand(0), remainder);
    return multiply(negate(g), builder.apply(RINT, divide(multiple, remainder.operand(1))));
  }

  /**
   * In {@code 1 / (1 + exp(-x))} the exponential overflows where it no longer matters. The gradient
   * that arrives there is zero, and must not be multiplied by infinity.
   */
  private Flow growing(Expression y, Expression g, Expression slope) {
    Expression product = multiply(g, slope);
    return always(
        y.equals(result) ? product : builder.select(builder.apply(EQUAL, g, 0), g, product));
  }

  /** A uniform factor is often 1, as {@code alpha} is in a sum. The gradient then needs no loop. */
  private Expression scale(Expression g, Expression factor) {
    return factor.isUniform() && g.is(ELEMENT)
        ? builder.select(builder.apply(EQUAL, factor, 1), g, multiply(g, factor))
        : multiply(g, factor);
  }

  private Expression bellCurve(Expression x) {
    return builder.apply(
        MULTIPLY, builder.function("exp", negate(square(x))), 2 / Math.sqrt(Math.PI));
  }

  private Expression isNonZero(Expression x) {
    return builder.apply(LESS, builder.like(x, 0), builder.apply(ABS, x));
  }

  private Expression oneMinusSquare(Expression x) {
    return multiply(oneMinus(x), builder.apply(ADD, x, 1));
  }

  private Expression oneMinus(Expression x) {
    return builder.apply(SUBTRACT, builder.like(x, 1), x);
  }

  private Expression square(Expression x) {
    return multiply(x, x);
  }

  private Expression multiply(Expression a, Expression b) {
    return builder.apply(MULTIPLY, a, b);
  }

  private Expression divide(Expression a, Expression b) {
    return builder.apply(DIVIDE, a, b);
  }

  private Expression negate(Expression x) {
    return builder.apply(NEGATE, x);
  }

  private Flow always(Expression gradient) {
    return new Flow(builder.truth(true), gradient);
  }

  private Flow never(Expression gradient) {
    return new Flow(builder.truth(false), gradient);
  }
}
