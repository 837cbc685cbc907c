package dev.opsmith.pointwise;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.PointwiseBodies;
import dev.opsmith.expression.ValueType;
import dev.opsmith.loop.CompiledExpression;
import dev.opsmith.loop.Interpreter;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The expressions of one pointwise operator, with their loops. */
public final class CompiledBodies {
  /** The key is the text, so that no user's class loader is kept. */
  private static final Map<String, CompiledBodies> BY_TEXT = new ConcurrentHashMap<>();

  private final PointwiseBodies bodies;
  private final Map<DType, CompiledExpression> loops = new EnumMap<>(DType.class);

  private CompiledBodies(PointwiseBodies bodies) {
    this.bodies = bodies;
    for (Map.Entry<ValueType, Expression> body : bodies.expressions().entrySet()) {
      loops.put(dtypeOf(body.getKey()), new CompiledExpression(body.getValue()));
    }
  }

  /** Takes the text of a {@link PointwiseBodies}. */
  public static CompiledBodies of(String text) {
    CompiledBodies known = BY_TEXT.get(text);
    if (known != null) {
      return known;
    }
    CompiledBodies parsed = new CompiledBodies(PointwiseBodies.parse(text));
    return Objects.requireNonNullElse(BY_TEXT.putIfAbsent(text, parsed), parsed);
  }

  public static DType dtypeOf(ValueType type) {
    return switch (type) {
      case BOOLEAN -> DType.BOOL;
      case INT -> DType.INT32;
      case LONG -> DType.INT64;
      case FLOAT -> DType.FLOAT32;
      case DOUBLE -> DType.FLOAT64;
    };
  }

  public PointwiseBodies bodies() {
    return bodies;
  }

  /** Returns the expression for the loop of a dtype, or null if that body was not compiled. */
  public @Nullable CompiledExpression loop(DType dtype) {
    return loops.get(dtype);
  }

  /**
   * Returns the type of the loop for operands that are promoted to a dtype, or null if it has none.
   */
  public @Nullable ValueType computedAs(DType promoted) {
    for (Map.Entry<ValueType, ValueType> entry : bodies.computedAs().entrySet()) {
      if (dtypeOf(entry.getKey()) == promoted.computeType()) {
        return entry.getValue();
      }
    }
    return null;
  }

  /**
   * Returns whether a call leaves every element to the Java method, as it does if that throws
   * because of a uniform argument or a bare number. It reads no other operand's elements.
   */
  public boolean leavesAllToBody(DType dtype, Tensor[] operands, @Nullable Object[] uniforms) {
    CompiledExpression loop = loop(dtype.computeType());
    if (loop == null) {
      return false;
    }
    ExpressionBuilder builder = new ExpressionBuilder();
    Expression known =
        builder.rewrite(
            loop.expression(),
            (node, parts) ->
                node.is(Operation.ELEMENT) && operands[(int) node.value()].isNumber()
                    ? builder.held(node.type(), valueOf(operands[(int) node.value()], node.type()))
                    : builder.copy(node, parts));
    return withConstants(known, uniforms).nodes().stream()
        .anyMatch(node -> node.is(Operation.UNLESS) && node.operand(0).isConstant(1));
  }

  /** Returns an expression in which all that is uniform has become a constant. */
  public static Expression withConstants(Expression expression, @Nullable Object[] uniforms) {
    ExpressionBuilder builder = new ExpressionBuilder();
    return builder.rewrite(
        expression,
        (node, operands) -> {
          Expression copy = builder.copy(node, operands);
          return copy.isUniform() && !copy.is(Operation.CONSTANT)
              ? builder.held(copy.type(), Interpreter.valueOf(copy, uniforms))
              : copy;
        });
  }

  private static long valueOf(Tensor number, ValueType type) {
    return number.dtype().isFloatingPoint()
        ? type.hold(number.getDouble())
        : type.hold(number.getLong());
  }
}
