package dev.opsmith.processor.body;

import static dev.opsmith.expression.Operation.ADD;
import static dev.opsmith.expression.Operation.AND;
import static dev.opsmith.expression.Operation.DIVIDE;
import static dev.opsmith.expression.Operation.EQUAL;
import static dev.opsmith.expression.Operation.LESS;
import static dev.opsmith.expression.Operation.LESS_OR_EQUAL;
import static dev.opsmith.expression.Operation.MULTIPLY;
import static dev.opsmith.expression.Operation.NEGATE;
import static dev.opsmith.expression.Operation.NOT;
import static dev.opsmith.expression.Operation.OR;
import static dev.opsmith.expression.Operation.REMAINDER;
import static dev.opsmith.expression.Operation.SHIFT_LEFT;
import static dev.opsmith.expression.Operation.SHIFT_RIGHT;
import static dev.opsmith.expression.Operation.SHIFT_RIGHT_UNSIGNED;
import static dev.opsmith.expression.Operation.SUBTRACT;
import static dev.opsmith.expression.Operation.XOR;
import static dev.opsmith.processor.body.Translation.require;

import com.sun.source.tree.Tree;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;

/** Java's operators on primitives, with its promotions. */
final class JavaOperators {
  private final Translation translation;
  private final ExpressionBuilder builder;

  JavaOperators(Translation translation) {
    this.translation = translation;
    this.builder = translation.builder;
  }

  Expression unary(Tree.Kind kind, Expression value) {
    ValueType type = value.type();
    require(
        kind == Tree.Kind.BITWISE_COMPLEMENT
            ? type.isInteger()
            : (kind == Tree.Kind.LOGICAL_COMPLEMENT) == (type == ValueType.BOOLEAN));
    return kind == Tree.Kind.UNARY_PLUS
        ? value
        : builder.apply(kind == Tree.Kind.UNARY_MINUS ? NEGATE : NOT, value);
  }

  Expression binary(Tree.Kind kind, Expression left, Expression right) {
    return switch (kind) {
      case PLUS -> arithmetic(ADD, left, right);
      case MINUS -> arithmetic(SUBTRACT, left, right);
      case MULTIPLY -> arithmetic(MULTIPLY, left, right);
      case DIVIDE -> arithmetic(DIVIDE, left, right);
      case REMAINDER -> arithmetic(REMAINDER, left, right);
      case LESS_THAN -> arithmetic(LESS, left, right);
      case LESS_THAN_EQUAL -> arithmetic(LESS_OR_EQUAL, left, right);
      case GREATER_THAN -> binary(Tree.Kind.LESS_THAN, /* left= */ right, /* right= */ left);
      case GREATER_THAN_EQUAL ->
          binary(Tree.Kind.LESS_THAN_EQUAL, /* left= */ right, /* right= */ left);
      case EQUAL_TO -> promoted(EQUAL, left, right);
      case NOT_EQUAL_TO -> builder.not(promoted(EQUAL, left, right));
      case AND -> bitwise(AND, left, right);
      case OR -> bitwise(OR, left, right);
      case XOR -> bitwise(XOR, left, right);
      case LEFT_SHIFT -> shift(SHIFT_LEFT, left, right);
      case RIGHT_SHIFT -> shift(SHIFT_RIGHT, left, right);
      case UNSIGNED_RIGHT_SHIFT -> shift(SHIFT_RIGHT_UNSIGNED, left, right);
      default -> throw new IllegalArgumentException(kind + " is no binary operator");
    };
  }

  Expression choose(Expression condition, Expression ifTrue, Expression ifFalse) {
    ValueType type = common(ifTrue, ifFalse);
    return builder.select(condition, builder.cast(type, ifTrue), builder.cast(type, ifFalse));
  }

  Expression arithmetic(Operation operation, Expression left, Expression right) {
    require(left.type() != ValueType.BOOLEAN);
    if ((operation == DIVIDE || operation == REMAINDER) && common(left, right).isInteger()) {
      // Both sides of a branch are computed, so the division must not throw where Java would not
      // get to it.
      Expression isZero = builder.apply(EQUAL, right, 0);
      translation.leaveIf(isZero);
      return promoted(operation, left, builder.select(isZero, builder.like(right, 1), right));
    }
    return promoted(operation, left, right);
  }

  private Expression bitwise(Operation operation, Expression left, Expression right) {
    require(!common(left, right).isFloating());
    return promoted(operation, left, right);
  }

  /** The count does not promote the value, and only its lowest bits matter. */
  private Expression shift(Operation operation, Expression value, Expression count) {
    require(value.type().isInteger() && count.type().isInteger());
    return builder.apply(operation, value, builder.cast(value.type(), count));
  }

  private Expression promoted(Operation operation, Expression left, Expression right) {
    ValueType type = common(left, right);
    return builder.apply(operation, builder.cast(type, left), builder.cast(type, right));
  }

  private static ValueType common(Expression a, Expression b) {
    require((a.type() == ValueType.BOOLEAN) == (b.type() == ValueType.BOOLEAN));
    return a.type().promote(b.type());
  }
}
