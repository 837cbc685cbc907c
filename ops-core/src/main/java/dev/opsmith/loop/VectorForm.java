package dev.opsmith.loop;

import static dev.opsmith.expression.Operation.ABS;
import static dev.opsmith.expression.Operation.ADD;
import static dev.opsmith.expression.Operation.AND;
import static dev.opsmith.expression.Operation.CALL;
import static dev.opsmith.expression.Operation.DIVIDE;
import static dev.opsmith.expression.Operation.ELEMENT;
import static dev.opsmith.expression.Operation.FLOOR;
import static dev.opsmith.expression.Operation.LESS;
import static dev.opsmith.expression.Operation.NEGATE;
import static dev.opsmith.expression.Operation.OR;
import static dev.opsmith.expression.Operation.RINT;
import static dev.opsmith.expression.Operation.SUBTRACT;
import static dev.opsmith.expression.Operation.TRUNC;
import static dev.opsmith.expression.Operation.UNLESS;
import static dev.opsmith.expression.ValueType.BOOLEAN;
import static dev.opsmith.expression.ValueType.FLOAT;
import static dev.opsmith.expression.ValueType.INT;
import static dev.opsmith.expression.ValueType.LONG;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.Operation;
import java.util.List;
import java.util.Optional;
import jdk.incubator.vector.IntVector;

/**
 * Rewrites an expression in terms of the operations that have vector instructions on JDK 17 with
 * AVX2, as far as that can be done without changing a result. Any other use of the Vector API would
 * be far slower than a scalar loop.
 */
final class VectorForm {
  /** A scalar step needs a pass of its own, which the vector steps around it have to repay. */
  private static final int LEAST_STEPS_FOR_A_SCALAR_ONE = 5;

  private final ExpressionBuilder builder = new ExpressionBuilder();

  private VectorForm() {}

  /** Returns nothing if a scalar loop would be faster. */
  static Optional<Expression> of(Expression expression) {
    VectorForm form = new VectorForm();
    Expression inlined =
        form.builder.rewrite(
            expression, (node, operands) -> form.inline(form.builder.copy(node, operands)));
    Expression lowered =
        form.builder.rewrite(
            inlined, (node, operands) -> form.lower(form.builder.copy(node, operands)));
    return Optional.of(lowered).filter(VectorForm::pays);
  }

  /** Returns how many lanes of this many bits a vector has. */
  static int lanes(int width) {
    return IntVector.SPECIES_PREFERRED.vectorBitSize() / width;
  }

  private static boolean pays(Expression form) {
    List<Expression> steps =
        form.nodes().stream().filter(node -> !node.isUniform() && !node.is(ELEMENT)).toList();
    // On x86, neither JDK 17 nor 25 compiles masks of two lanes. On ARM that has not been tried.
    boolean lacksWideMasks = lanes(Long.SIZE) == 2;
    return !(lacksWideMasks && steps.stream().anyMatch(VectorForm::mixesWideWithNarrow))
        && steps.stream().filter(node -> !isVectorized(node)).count() * LEAST_STEPS_FOR_A_SCALAR_ONE
            <= steps.size();
  }

  private static boolean mixesWideWithNarrow(Expression node) {
    return node.operands().stream()
        .anyMatch(
            operand -> (operand.type().bits() == Long.SIZE) != (node.type().bits() == Long.SIZE));
  }

  /**
   * Returns whether a node of a vector form has instructions. The others are computed in a scalar
   * stage.
   */
  static boolean isVectorized(Expression node) {
    return switch (node.operation()) {
      case CALL -> node.function().equals("fma");
      case DIVIDE -> node.type().isFloating();
      case CAST ->
          node.operand(0).type() == INT
              || node.operand(0).type().isFloating() == node.type().isFloating();
      case REMAINDER -> false;
      default -> true;
    };
  }

  private Expression inline(Expression call) {
    if (!call.is(CALL) || call.isUniform()) {
      return call;
    }
    return Functions.bodyOf(call)
        .map(
            body ->
                builder.rewrite(
                    body,
                    (node, operands) ->
                        node.is(ELEMENT)
                            ? call.operand((int) node.value())
                            : builder.copy(node, operands)))
        .orElse(call);
  }

  private Expression lower(Expression node) {
    List<Expression> operands = node.operands();
    if (node.isUniform() || operands.isEmpty()) {
      return node;
    }
    Expression a = operands.get(0);
    Expression b = operands.get(operands.size() - 1);
    boolean isLong = node.type() == LONG;
    return switch (node.operation()) {
      case FLOOR, CEIL, RINT, TRUNC -> round(node.operation(), a);
      case COPY_SIGN -> withSignOf(b, builder.apply(ABS, a));
      case REMAINDER -> node.type().isFloating() ? remainder(a, b) : node;
      case ABS ->
          isLong ? builder.select(builder.apply(LESS, a, 0), builder.apply(NEGATE, a), a) : node;
      case MIN -> isLong ? builder.select(builder.apply(LESS, a, b), a, b) : node;
      case MAX -> isLong ? builder.select(builder.apply(LESS, a, b), b, a) : node;
      case XOR -> node.type() == BOOLEAN ? builder.select(a, builder.not(b), b) : node;
      default -> node;
    };
  }

  /** The result of any rounding has the sign of its argument, even if it is zero. */
  private Expression round(Operation mode, Expression x) {
    Expression size = builder.apply(ABS, x);
    Expression nearest = nearestWhole(size);
    if (mode == RINT) {
      return withSignOf(x, nearest);
    } else if (mode == TRUNC) {
      return withSignOf(x, roundDown(size, nearest));
    }
    Expression signed = withSignOf(x, nearest);
    return mode == FLOOR
        ? roundDown(x, signed)
        : withSignOf(
            x,
            builder.select(builder.apply(LESS, signed, x), builder.apply(ADD, signed, 1), signed));
  }

  private Expression roundDown(Expression x, Expression nearest) {
    return builder.select(
        builder.apply(LESS, x, nearest), builder.apply(SUBTRACT, nearest, 1), nearest);
  }

  private Expression nearestWhole(Expression size) {
    double limit = leastWithoutFraction(size);
    return builder.select(
        builder.apply(LESS, size, limit),
        builder.apply(SUBTRACT, builder.apply(ADD, size, limit), limit),
        size);
  }

  /**
   * The nearest multiple of the divisor is either the right one or the next, and an fma subtracts
   * it exactly.
   */
  private Expression remainder(Expression dividend, Expression divisor) {
    Expression a = builder.apply(ABS, dividend);
    Expression b = builder.apply(ABS, divisor);
    Expression quotient = builder.apply(DIVIDE, a, b);
    Expression rest =
        builder.call(
            "Math.fma", a.type(), List.of(builder.apply(NEGATE, nearestWhole(quotient)), b, a));
    Expression isUsual =
        builder.apply(
            AND, builder.apply(LESS, quotient, leastWithoutFraction(a)), builder.isFinite(b));
    Expression size =
        builder.select(builder.apply(LESS, rest, 0), builder.apply(ADD, rest, b), rest);
    return builder.apply(UNLESS, builder.not(isUsual), withSignOf(dividend, size));
  }

  /** Sets the sign bit of {@code size} if {@code sign} has it. */
  private Expression withSignOf(Expression sign, Expression size) {
    Expression bit =
        builder.apply(
            AND, builder.reinterpret(sign), builder.reinterpret(builder.like(sign, -0.0)));
    return builder.reinterpret(builder.apply(OR, builder.reinterpret(size), bit));
  }

  private static double leastWithoutFraction(Expression x) {
    return x.type() == FLOAT ? 0x1p23 : 0x1p52;
  }
}
