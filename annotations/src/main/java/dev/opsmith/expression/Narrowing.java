package dev.opsmith.expression;

import static dev.opsmith.expression.Operation.ABS;
import static dev.opsmith.expression.Operation.ADD;
import static dev.opsmith.expression.Operation.CAST;
import static dev.opsmith.expression.Operation.CEIL;
import static dev.opsmith.expression.Operation.CONSTANT;
import static dev.opsmith.expression.Operation.COPY_SIGN;
import static dev.opsmith.expression.Operation.DIVIDE;
import static dev.opsmith.expression.Operation.EQUAL;
import static dev.opsmith.expression.Operation.FLOOR;
import static dev.opsmith.expression.Operation.LESS;
import static dev.opsmith.expression.Operation.LESS_OR_EQUAL;
import static dev.opsmith.expression.Operation.MAX;
import static dev.opsmith.expression.Operation.MIN;
import static dev.opsmith.expression.Operation.MULTIPLY;
import static dev.opsmith.expression.Operation.NEGATE;
import static dev.opsmith.expression.Operation.REMAINDER;
import static dev.opsmith.expression.Operation.RINT;
import static dev.opsmith.expression.Operation.SELECT;
import static dev.opsmith.expression.Operation.SQRT;
import static dev.opsmith.expression.Operation.SUBTRACT;
import static dev.opsmith.expression.Operation.TRUNC;
import static dev.opsmith.expression.ValueType.DOUBLE;
import static dev.opsmith.expression.ValueType.FLOAT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Computes in float what a body computes in double, wherever the result is the same to the last
 * bit, as it is for {@code (float) Math.sqrt(x)}. A vector holds twice as many floats as doubles.
 */
public final class Narrowing {
  /** These give a float, without rounding, if they are given floats. */
  private static final Set<Operation> EXACT =
      Set.of(NEGATE, ABS, MIN, MAX, FLOOR, CEIL, RINT, TRUNC, COPY_SIGN, REMAINDER, SELECT);

  /**
   * For these, rounding to a double and then to a float is the same as rounding to a float at once.
   */
  private static final Set<Operation> ROUNDED_ONCE = Set.of(ADD, SUBTRACT, MULTIPLY, DIVIDE, SQRT);

  private final ExpressionBuilder builder = new ExpressionBuilder();

  /** For each double node, a float node with the very same value. */
  private final Map<Expression, Expression> exact = new HashMap<>();

  /** For each double node, a float node that is the cast of it. */
  private final Map<Expression, Expression> rounded = new HashMap<>();

  private Narrowing() {}

  public static Expression of(Expression root) {
    Narrowing narrowing = new Narrowing();
    return narrowing.builder.rewrite(root, narrowing::narrow);
  }

  private Expression narrow(Expression old, List<Expression> operands) {
    Expression node = builder.copy(old, operands);
    if (node.is(CAST) && node.type() == FLOAT) {
      return rounded.getOrDefault(node.operand(0), node);
    }
    if (node.is(EQUAL) || node.is(LESS) || node.is(LESS_OR_EQUAL)) {
      return onFloats(node, exact).orElse(node);
    }
    if (node.type() == DOUBLE) {
      noteFloatForms(node);
    }
    // A remainder takes so many steps that it pays to leave the wide lanes for it.
    return node.is(REMAINDER) && exact.containsKey(node)
        ? narrow(builder.cast(DOUBLE, exact.get(node)), List.of(exact.get(node)))
        : node;
  }

  private void noteFloatForms(Expression node) {
    if (node.is(CONSTANT)) {
      Expression nearest = builder.cast(FLOAT, node);
      rounded.put(node, nearest);
      if (builder.cast(DOUBLE, nearest).equals(node)) {
        exact.put(node, nearest);
      }
    } else if (node.is(CAST) && node.operand(0).type() == FLOAT) {
      exact.put(node, node.operand(0));
      rounded.put(node, node.operand(0));
    } else if (EXACT.contains(node.operation()) || ROUNDED_ONCE.contains(node.operation())) {
      boolean commutesWithRounding = node.is(SELECT) || node.is(NEGATE) || node.is(ABS);
      onFloats(node, commutesWithRounding ? rounded : exact)
          .ifPresent(form -> rounded.put(node, form));
      if (EXACT.contains(node.operation())) {
        onFloats(node, exact).ifPresent(form -> exact.put(node, form));
      }
    }
  }

  private Optional<Expression> onFloats(Expression node, Map<Expression, Expression> forms) {
    List<Expression> operands = new ArrayList<>();
    for (Expression operand : node.operands()) {
      Expression form = operand.type() == ValueType.BOOLEAN ? operand : forms.get(operand);
      if (form == null) {
        return Optional.empty();
      }
      operands.add(form);
    }
    return Optional.of(builder.apply(node.operation(), operands.toArray(new Expression[0])));
  }
}
