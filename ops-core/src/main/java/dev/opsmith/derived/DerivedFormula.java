package dev.opsmith.derived;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.declaration.Derivatives;
import dev.opsmith.expression.PointwiseBodies;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.expression.ValueType;
import dev.opsmith.gradient.Formula;
import dev.opsmith.kernel.Promotion;
import dev.opsmith.pointwise.CompiledBodies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The formula for one argument of a compiled pointwise operator. It asks for just the tensors that
 * it reads.
 */
public final class DerivedFormula implements Formula {
  private record Key(CompiledBodies bodies, ValueType type, int position, boolean mayReadResult) {}

  /** Follows an argument's name if that is reserved. No other name has a space. */
  private static final String ARGUMENT = " (the argument)";

  private static final Map<Key, Optional<GradientExpression>> GRADIENTS = new ConcurrentHashMap<>();

  private final String operator;
  private final GradientExpression gradient;
  private final List<String> parameters = new ArrayList<>();

  private DerivedFormula(OperatorCall call, PointwiseBodies bodies, GradientExpression gradient) {
    this.operator = call.name();
    this.gradient = gradient;
    List<String> names = call.definition().binder().names();
    int[] tensors = bodies.tensors();
    for (int tensor : gradient.tensors()) {
      parameters.add(
          tensor < tensors.length
              ? parameterFor(names.get(tensors[tensor]))
              : tensor == tensors.length ? Derivatives.GRAD : Derivatives.RESULT);
    }
    for (int position : bodies.uniforms()) {
      parameters.add(parameterFor(names.get(position)));
    }
  }

  /**
   * Returns the formula for the argument at a position, or null if none can be derived for this
   * call's dtypes.
   */
  public static @Nullable Formula of(OperatorCall call, int position) {
    String text = call.definition().expressions();
    if (text.isEmpty()) {
      return null;
    }
    CompiledBodies compiled = CompiledBodies.of(text);
    PointwiseBodies bodies = compiled.bodies();
    List<Tensor> operands = new ArrayList<>();
    for (int i = 0; i < bodies.roles().size(); i++) {
      if (bodies.roles().get(i) == Role.OPERAND && call.arguments()[i] instanceof Tensor operand) {
        operands.add(operand);
      }
    }
    DType promoted = Promotion.of(operands);
    ValueType type = compiled.computedAs(promoted);
    // A result that was cast to fit its target may have lost its digits or its range.
    boolean mayReadResult = call.targets().stream().allMatch(target -> target.dtype() == promoted);
    return type == null
        ? null
        : GRADIENTS
            .computeIfAbsent(
                new Key(compiled, type, position, mayReadResult),
                key -> GradientExpression.of(bodies, type, position, mayReadResult))
            .map(gradient -> new DerivedFormula(call, bodies, gradient))
            .orElse(null);
  }

  @Override
  public String name() {
    return "that is derived from its body";
  }

  @Override
  public List<String> parameters() {
    return parameters;
  }

  @Override
  public String argumentFor(String parameter) {
    return parameter.replace(ARGUMENT, "");
  }

  @Override
  public boolean isDerived() {
    return true;
  }

  @Override
  public Set<String> shapeOnly() {
    return Set.of();
  }

  @Override
  public Object apply(@Nullable Object[] values) {
    int count = gradient.tensors().size();
    return gradient.compute(
        operator,
        Arrays.copyOf(values, count, Tensor[].class),
        Arrays.copyOfRange(values, count, values.length));
  }

  private static String parameterFor(String argument) {
    return Derivatives.isReserved(argument) ? argument + ARGUMENT : argument;
  }
}
