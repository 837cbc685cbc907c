package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.loop.CompiledExpression;
import dev.opsmith.pointwise.CompiledBodies;
import dev.opsmith.pointwise.CompiledTypes;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a call of a compiled pointwise operator computes for each element.
 *
 * @param expression the body for the call's dtypes, in which the uniform arguments have become
 *     constants
 * @param operands for each of the expression's tensors, a {@link Value} or a bare number
 */
record Elementwise(Expression expression, List<Object> operands) {
  /** Returns null for any other call. */
  static @Nullable Elementwise of(OperatorDefinition operator, List<@Nullable Object> arguments) {
    if (!operator.isPointwise() || operator.positions().written().length > 0) {
      return null;
    }
    CompiledBodies compiled = CompiledBodies.of(operator.expressions());
    List<Object> operands =
        IntStream.of(compiled.bodies().tensors())
            .mapToObj(i -> requireNonNull(arguments.get(i)))
            .toList();
    Tensor[] tensors =
        operands.stream()
            .map(
                each ->
                    each instanceof Value value ? value.type.allocate(Device.META) : (Tensor) each)
            .toArray(Tensor[]::new);
    if (Stream.of(tensors).anyMatch(each -> each.dtype().isComplex())) {
      return null;
    }
    CompiledExpression loop =
        compiled.loop(new CompiledTypes(compiled).dtypeOf(tensors).computeType());
    @Nullable Object[] uniforms =
        IntStream.of(compiled.bodies().uniforms()).mapToObj(arguments::get).toArray();
    return loop == null
        ? null
        : new Elementwise(CompiledBodies.withConstants(loop.expression(), uniforms), operands);
  }

  /** Returns a bare number as a type holds it. */
  static long hold(Tensor number, ValueType type) {
    return number.dtype().isFloatingPoint()
        ? type.hold(number.getDouble())
        : type.hold(number.getLong());
  }

  /** Returns the operand that a node reads. */
  Object operandOf(Expression element) {
    return operands.get((int) element.value());
  }

  /** Returns whether the Java method throws for some elements. */
  boolean mayThrow() {
    return expression.nodes().stream().anyMatch(node -> node.is(Operation.UNLESS));
  }
}
