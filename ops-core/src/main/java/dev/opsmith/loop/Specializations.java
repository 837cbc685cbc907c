package dev.opsmith.loop;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The generated loops of one expression. What is uniform is computed once for each call. A uniform
 * condition also chooses the loop, so that no loop computes a branch that the whole call does not
 * take.
 */
final class Specializations {
  private final Expression expression;
  private final boolean usesVectors;

  /** The uniform nodes that the others use. */
  private final List<Expression> parameters;

  private final Interpreter interpreter;
  private final int[] conditions;
  private final Map<BitSet, Pipeline> pipelines = new ConcurrentHashMap<>();

  Specializations(Expression expression, boolean usesVectors) {
    this.expression = expression;
    this.usesVectors = usesVectors;
    Stream<Expression> used =
        expression.nodes().stream()
            .filter(node -> !node.isUniform())
            .flatMap(node -> node.operands().stream());
    this.parameters =
        Stream.concat(used, Stream.of(expression))
            .filter(node -> node.isUniform() && !node.is(Operation.CONSTANT))
            .distinct()
            .toList();
    this.interpreter = new Interpreter(parameters);
    this.conditions =
        parameters.stream()
            .filter(node -> node.type() == ValueType.BOOLEAN)
            .mapToInt(interpreter::positionOf)
            .toArray();
  }

  ElementLoop loop(@Nullable Object[] uniforms) {
    long[] values = interpreter.evaluate(uniforms);
    BitSet truths = new BitSet();
    for (int i = 0; i < conditions.length; i++) {
      truths.set(i, values[conditions[i]] != 0);
    }
    Pipeline known = pipelines.get(truths);
    return (known != null ? known : pipelines.computeIfAbsent(truths, key -> generate(values)))
        .loop(values);
  }

  /**
   * In a generated loop, the number of a uniform node is its position among the interpreter's
   * values.
   */
  private Pipeline generate(long[] values) {
    ExpressionBuilder builder = new ExpressionBuilder();
    Map<Expression, Expression> inputs = new HashMap<>();
    for (Expression node : parameters) {
      int position = interpreter.positionOf(node);
      inputs.put(
          node,
          node.type() == ValueType.BOOLEAN
              ? builder.truth(values[position] != 0)
              : builder.input(Operation.UNIFORM, node.type(), position, ""));
    }
    return new Pipeline(new StagePlan(builder.replace(expression, inputs), usesVectors));
  }
}
