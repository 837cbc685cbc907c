package dev.opsmith.loop;

import dev.opsmith.Scalar;
import dev.opsmith.expression.Evaluator;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates nodes one at a time. It computes what is uniform, and the elements of an expression
 * that is little used.
 */
public final class Interpreter {
  private static final Object[] NO_ARRAYS = {};
  private static final int[] NO_OFFSETS = {};

  private final List<Expression> nodes = new ArrayList<>();
  private final Map<Expression, Integer> positions = new HashMap<>();

  /** For each node, the positions of its operands. It always has room for three. */
  private final int[][] operands;

  /** Takes the nodes whose values are wanted. */
  Interpreter(List<Expression> roots) {
    for (Expression root : roots) {
      for (Expression node : root.nodes()) {
        if (positions.putIfAbsent(node, nodes.size()) == null) {
          nodes.add(node);
        }
      }
    }
    operands = new int[nodes.size()][3];
    for (int i = 0; i < operands.length; i++) {
      for (int j = 0; j < nodes.get(i).operands().size(); j++) {
        operands[i][j] = positionOf(nodes.get(i).operand(j));
      }
    }
  }

  /** Returns the value of a uniform node, as its type holds it. */
  public static long valueOf(Expression node, @Nullable Object[] uniforms) {
    Interpreter interpreter = new Interpreter(List.of(node));
    return interpreter.evaluate(uniforms)[interpreter.positionOf(node)];
  }

  int positionOf(Expression node) {
    return Objects.requireNonNull(positions.get(node));
  }

  /** Returns the value at each position, if all nodes are uniform. */
  long[] evaluate(@Nullable Object[] uniforms) {
    long[] values = new long[nodes.size()];
    evaluate(values, uniforms, NO_ARRAYS, NO_OFFSETS, 0);
    return values;
  }

  /** Returns a loop that computes the last root. */
  ElementLoop loop(@Nullable Object[] uniforms) {
    long[] values = new long[nodes.size()];
    ValueType type = nodes.get(values.length - 1).type();
    return new ElementLoop() {
      @Override
      public int run(Object[] arrays, int[] offsets, int from, int to) {
        int index = from;
        for (; index < to && evaluate(values, uniforms, arrays, offsets, index); index++) {
          Array.set(arrays[0], offsets[0] + index, type.box(values[values.length - 1]));
        }
        return index;
      }
    };
  }

  /** Returns false if the element is left to the Java method. */
  private boolean evaluate(
      long[] values, @Nullable Object[] uniforms, Object[] arrays, int[] offsets, int index) {
    for (int i = 0; i < values.length; i++) {
      Expression node = nodes.get(i);
      int[] from = operands[i];
      int number = (int) node.value();
      if (node.is(Operation.UNLESS) && values[from[0]] != 0) {
        return false;
      }
      values[i] =
          switch (node.operation()) {
            case CONSTANT -> node.value();
            case ELEMENT ->
                node.type().unbox(Array.get(arrays[number + 1], offsets[number + 1] + index));
            case UNIFORM, IS_NULL, IS_TEXT, IS_CONSTANT -> read(node, uniforms[number]);
            case CALL -> call(node, values, from);
            default -> Evaluator.apply(node, values[from[0]], values[from[1]], values[from[2]]);
          };
    }
    return true;
  }

  private static long read(Expression node, @Nullable Object argument) {
    if (argument == null || node.is(Operation.IS_NULL)) {
      return argument == null && node.is(Operation.IS_NULL) ? 1 : 0;
    } else if (node.is(Operation.UNIFORM)) {
      return node.type().unbox(argument);
    } else if (node.is(Operation.IS_TEXT)) {
      return node.name().equals(argument) ? 1 : 0;
    }
    // The dispatcher holds a user's enum as a string.
    Object constant = argument instanceof Scalar scalar ? scalar.dtype() : argument;
    return node.name()
            .equalsIgnoreCase(constant instanceof Enum<?> each ? each.name() : constant.toString())
        ? 1
        : 0;
  }

  private static long call(Expression node, long[] values, int[] from) {
    Object[] arguments = new Object[node.operands().size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = node.operand(i).type().box(values[from[i]]);
    }
    try {
      return node.type().unbox(Functions.methodOf(node).invoke(null, arguments));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(node.name() + " cannot be called", e);
    }
  }
}
