package dev.opsmith.expression;

import static dev.opsmith.expression.Operation.ABS;
import static dev.opsmith.expression.Operation.AND;
import static dev.opsmith.expression.Operation.CALL;
import static dev.opsmith.expression.Operation.CAST;
import static dev.opsmith.expression.Operation.CONSTANT;
import static dev.opsmith.expression.Operation.ELEMENT;
import static dev.opsmith.expression.Operation.EQUAL;
import static dev.opsmith.expression.Operation.LESS;
import static dev.opsmith.expression.Operation.LESS_OR_EQUAL;
import static dev.opsmith.expression.Operation.NOT;
import static dev.opsmith.expression.Operation.OR;
import static dev.opsmith.expression.Operation.REINTERPRET;
import static dev.opsmith.expression.Operation.SELECT;
import static dev.opsmith.expression.Operation.UNLESS;
import static dev.opsmith.expression.Operation.XOR;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes the nodes of an expression. It shares equal nodes, folds constants, and makes only those
 * simplifications that change no result.
 */
public final class ExpressionBuilder {
  private final Map<Expression, Expression> nodes = new HashMap<>();

  /** Returns an element, a uniform argument, or a question about one. */
  public Expression input(Operation operation, ValueType type, int number, String name) {
    return share(new Expression(operation, type, List.of(), number, name));
  }

  public Expression element(ValueType type, int tensor) {
    return input(ELEMENT, type, tensor, "");
  }

  /** Takes the constant as its type holds it. */
  public Expression held(ValueType type, long value) {
    return share(new Expression(CONSTANT, type, List.of(), value, ""));
  }

  public Expression truth(boolean value) {
    return held(ValueType.BOOLEAN, value ? 1 : 0);
  }

  /** Returns a constant of another node's type. */
  public Expression like(Expression other, double value) {
    return held(other.type(), other.type().hold(value));
  }

  /** Applies an operation whose operands tell its type. */
  public Expression apply(Operation operation, Expression... operands) {
    boolean compares = operation == EQUAL || operation == LESS || operation == LESS_OR_EQUAL;
    return make(
        operation,
        compares ? ValueType.BOOLEAN : operands[operands.length - 1].type(),
        "",
        List.of(operands));
  }

  /** Applies an operation to a node and a constant. */
  public Expression apply(Operation operation, Expression left, double right) {
    return apply(operation, left, like(left, right));
  }

  public Expression select(Expression condition, Expression ifTrue, Expression ifFalse) {
    return apply(SELECT, condition, ifTrue, ifFalse);
  }

  public Expression not(Expression value) {
    return apply(NOT, value);
  }

  public Expression isNaN(Expression value) {
    return not(apply(EQUAL, value, value));
  }

  public Expression isFinite(Expression value) {
    return apply(LESS, apply(ABS, value), Double.POSITIVE_INFINITY);
  }

  /** Converts between any types. As in a tensor's cast, true is 1, and all but 0 is true. */
  public Expression cast(ValueType type, Expression value) {
    if (value.type() == type) {
      return value;
    }
    if (value.type() == ValueType.BOOLEAN) {
      return select(value, held(type, type.hold(1)), held(type, 0));
    }
    return type == ValueType.BOOLEAN
        ? not(apply(EQUAL, value, 0))
        : make(CAST, type, "", List.of(value));
  }

  public Expression reinterpret(Expression value) {
    ValueType type =
        switch (value.type()) {
          case INT -> ValueType.FLOAT;
          case LONG -> ValueType.DOUBLE;
          case FLOAT -> ValueType.INT;
          case DOUBLE -> ValueType.LONG;
          case BOOLEAN -> throw new IllegalArgumentException("a boolean has no bits");
        };
    return make(REINTERPRET, type, "", List.of(value));
  }

  public Expression call(String method, ValueType type, List<Expression> arguments) {
    return make(CALL, type, method, arguments);
  }

  /**
   * Calls a function of {@code FloatMath} or of {@code DoubleMath}, whichever takes the arguments.
   */
  public Expression function(String name, Expression... arguments) {
    ValueType type = arguments[0].type();
    return call(
        (type == ValueType.FLOAT ? "FloatMath." : "DoubleMath.") + name, type, List.of(arguments));
  }

  /** Returns a node that does what another does, to these operands. */
  public Expression copy(Expression node, List<Expression> operands) {
    return operands.isEmpty()
        ? share(node)
        : make(node.operation(), node.type(), node.name(), operands);
  }

  /**
   * Builds an expression again, from the leaves up. The rule gets each old node with its new
   * operands, and returns what takes its place, which is a {@link #copy} if it has nothing to
   * change.
   */
  public Expression rewrite(
      Expression root, BiFunction<Expression, List<Expression>, Expression> rule) {
    Map<Expression, Expression> rewritten = new HashMap<>();
    for (Expression node : root.nodes()) {
      List<Expression> operands = new ArrayList<>();
      node.operands().forEach(operand -> operands.add(rewritten.get(operand)));
      rewritten.put(node, rule.apply(node, operands));
    }
    return Objects.requireNonNull(rewritten.get(root));
  }

  /** Builds an expression again with some of its nodes replaced by nodes of this builder. */
  public Expression replace(Expression root, Map<Expression, Expression> replacements) {
    return rewrite(
        root,
        (node, operands) ->
            replacements.containsKey(node) ? replacements.get(node) : copy(node, operands));
  }

  private Expression make(
      Operation operation, ValueType type, String name, List<Expression> operands) {
    Expression node = new Expression(operation, type, operands, 0, name);
    Expression simpler = isFoldable(node) ? fold(node) : simplify(node);
    return simpler == null ? share(node) : simpler;
  }

  private static boolean isFoldable(Expression node) {
    return !node.is(CALL)
        && !node.is(UNLESS)
        && node.operands().stream().allMatch(each -> each.is(CONSTANT));
  }

  private Expression fold(Expression node) {
    long[] values = new long[3];
    for (int i = 0; i < node.operands().size(); i++) {
      values[i] = node.operand(i).value();
    }
    return held(node.type(), Evaluator.apply(node, values[0], values[1], values[2]));
  }

  private @Nullable Expression simplify(Expression node) {
    Expression first = node.operand(0);
    return switch (node.operation()) {
      case NOT, NEGATE, REINTERPRET -> first.is(node.operation()) ? first.operand(0) : null;
      case MULTIPLY ->
          first.isConstant(1) ? node.operand(1) : node.operand(1).isConstant(1) ? first : null;
      case AND, OR ->
          node.type() == ValueType.BOOLEAN
              ? simplifyLogic(first, node.operand(1), node.is(OR))
              : null;
      case EQUAL ->
          first.type() == ValueType.BOOLEAN ? not(apply(XOR, first, node.operand(1))) : null;
      case SELECT -> simplifyChoice(first, node.operand(1), node.operand(2));
      case UNLESS -> first.isConstant(0) ? node.operand(1) : null;
      case CAST ->
          isChoiceOfConstants(first)
              ? select(
                  first.operand(0),
                  cast(node.type(), first.operand(1)),
                  cast(node.type(), first.operand(2)))
              : null;
      default -> null;
    };
  }

  /**
   * Takes the truth value that decides the result by itself: true for an or, and false for an and.
   */
  private @Nullable Expression simplifyLogic(Expression a, Expression b, boolean deciding) {
    if (a.equals(truth(deciding)) || b.equals(truth(deciding)) || a.equals(not(b))) {
      return truth(deciding);
    }
    return a.is(CONSTANT) ? b : b.is(CONSTANT) || a.equals(b) ? a : null;
  }

  private @Nullable Expression simplifyChoice(
      Expression condition, Expression ifTrue, Expression ifFalse) {
    if (condition.is(CONSTANT) || ifTrue.equals(ifFalse)) {
      return condition.isConstant(0) ? ifFalse : ifTrue;
    }
    if (ifTrue.type() == ValueType.BOOLEAN) {
      return apply(OR, apply(AND, condition, ifTrue), apply(AND, not(condition), ifFalse));
    }
    return condition.is(NOT)
        ? select(condition.operand(0), /* ifTrue= */ ifFalse, /* ifFalse= */ ifTrue)
        : null;
  }

  private static boolean isChoiceOfConstants(Expression node) {
    return node.is(SELECT)
        && (node.operand(1).is(CONSTANT)
            ? node.operand(2).is(CONSTANT) || isChoiceOfConstants(node.operand(2))
            : node.operand(2).is(CONSTANT) && isChoiceOfConstants(node.operand(1)));
  }

  private Expression share(Expression node) {
    return Objects.requireNonNullElse(nodes.putIfAbsent(node, node), node);
  }
}
