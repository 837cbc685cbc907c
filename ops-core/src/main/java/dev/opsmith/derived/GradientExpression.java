package dev.opsmith.derived;

import dev.opsmith.Backend;
import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Tensor;
import dev.opsmith.expression.Differentiation;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.PointwiseBodies;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.expression.ValueType;
import dev.opsmith.gradient.FusedStep;
import dev.opsmith.gradient.NewGradient;
import dev.opsmith.kernel.PointwiseLoop;
import dev.opsmith.kernel.Run;
import dev.opsmith.loop.Interpreter;
import dev.opsmith.pointwise.CompiledBodies;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorServices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The derivative of one body for one argument. On the CPU it is one fused loop. It is made of
 * operator calls instead where the tensors are another backend's, and where an interceptor is
 * installed that should see the backward pass.
 */
final class GradientExpression {
  private final ValueType type;
  private final Expression expression;
  private final List<Integer> tensors = new ArrayList<>();
  private final List<Role> roles = new ArrayList<>();
  private final String text;

  /** Its own derivative for each of its tensors, once that is needed. */
  private final Map<Integer, Optional<GradientExpression>> derivatives = new ConcurrentHashMap<>();

  /** Numbers the tensors anew, so that the loop is given only those that it reads. */
  private GradientExpression(Expression derivative, int gradient) {
    this.type = derivative.type();
    tensors.add(gradient);
    roles.add(Role.OPERAND);
    ExpressionBuilder builder = new ExpressionBuilder();
    this.expression =
        builder.rewrite(
            derivative,
            (node, operands) ->
                node.is(Operation.ELEMENT)
                    ? builder.element(node.type(), renumber(node))
                    : builder.copy(node, operands));
    this.text =
        new PointwiseBodies(false, roles, Map.of(type, type), Map.of(type, expression)).toString();
  }

  static Optional<GradientExpression> of(
      PointwiseBodies bodies, ValueType type, int position, boolean mayReadResult) {
    return bodies
        .derivative(type, position, mayReadResult)
        .map(derivative -> new GradientExpression(derivative, bodies.tensors().length));
  }

  /**
   * Returns the tensors that it reads, by their numbers in the derivative. The result's gradient is
   * the first.
   */
  List<Integer> tensors() {
    return tensors;
  }

  /** Returns a tensor or a {@link NewGradient}. */
  Object compute(String operator, Tensor[] saved, @Nullable Object[] uniforms) {
    Expression taken = expression;
    while (taken.is(Operation.SELECT) && taken.operand(0).isUniform()) {
      taken = taken.operand(Interpreter.valueOf(taken.operand(0), uniforms) != 0 ? 1 : 2);
    }
    if (taken.is(Operation.ELEMENT) || taken.isConstant(0)) {
      return taken.isConstant(0) ? saved[0].zerosLike() : saved[(int) taken.value()];
    }
    boolean isFused = isFused(saved);
    Tensor result =
        FusedStep.run(
            operator,
            List.of(saved),
            () ->
                isFused
                    ? new Loop(uniforms).apply(operator, saved)
                    : byOperators(operator, saved, uniforms),
            (operand, grad, operands) ->
                differentiate(operator, operand, grad, operands, uniforms));
    return isFused ? new NewGradient(result) : result;
  }

  /** A derivative is an expression too, so the same machinery gives every further order. */
  private Tensor differentiate(
      String operator,
      int operand,
      Tensor grad,
      List<Tensor> operands,
      @Nullable Object[] uniforms) {
    GradientExpression derivative =
        derivatives
            .computeIfAbsent(
                operand,
                key ->
                    Differentiation.of(
                            expression, operand, tensors.size(), /* mayReadResult= */ false)
                        .map(each -> new GradientExpression(each, tensors.size())))
            .orElseThrow(
                () ->
                    new UnsupportedOperationException(
                        operator
                            + ": the gradient of its body cannot be differentiated again. Write a @Derivative."));
    Object computed =
        derivative.compute(
            operator,
            derivative.tensors.stream()
                .map(i -> i < operands.size() ? operands.get(i) : grad)
                .toArray(Tensor[]::new),
            uniforms);
    return computed instanceof NewGradient own ? own.tensor() : (Tensor) computed;
  }

  private static boolean isFused(Tensor[] saved) {
    return (isOnCpu(saved) || saved[0].device().equals(Device.META))
        && !TensorServices.INSTANCE.isIntercepting();
  }

  private static boolean isOnCpu(Tensor[] saved) {
    return Arrays.stream(saved)
        .allMatch(tensor -> TensorAccess.state(tensor).storage.backend() instanceof Cpu);
  }

  private Tensor byOperators(String operator, Tensor[] saved, @Nullable Object[] uniforms) {
    Backend backend = TensorAccess.state(saved[0]).storage.backend();
    Optional<Primitives> primitives =
        Primitives.of(expression, uniforms)
            .filter(form -> !backend.fallsBackToCpu() || form.lackedBy(backend).isEmpty());
    if (primitives.isPresent()) {
      List<Tensor> inputs = new ArrayList<>();
      for (Tensor tensor : saved) {
        DType dtype =
            roles.get(inputs.size()) == Role.MASK ? DType.BOOL : CompiledBodies.dtypeOf(type);
        inputs.add(Primitives.convert(tensor, dtype, backend.device()));
      }
      Tensor gradient = Objects.requireNonNull(primitives.get().evaluate(inputs, backend.device()));
      return gradient.layout() == Layout.STRIDED ? gradient.expand(saved[0].shape()) : gradient;
    } else if (!isOnCpu(saved) && !backend.fallsBackToCpu()) {
      throw new UnsupportedOperationException(
          "%s: the gradient of its body has a step that is no operator, so %s cannot compute it. Write a @Derivative."
              .formatted(operator, backend.getClass().getSimpleName()));
    }
    return new Loop(uniforms)
        .apply(
            operator,
            Arrays.stream(saved)
                .map(tensor -> tensor.isNumber() ? tensor : tensor.to(Device.CPU))
                .toArray(Tensor[]::new))
        .to(backend.device());
  }

  private int renumber(Expression element) {
    int old = (int) element.value();
    if (!tensors.contains(old)) {
      tensors.add(old);
      roles.add(element.type() == ValueType.BOOLEAN ? Role.MASK : Role.OPERAND);
    }
    return tensors.indexOf(old);
  }

  /** A pointwise operator that has an expression and no Java method. */
  private final class Loop extends PointwiseLoop {
    private final @Nullable Object[] uniforms;

    Loop(@Nullable Object[] uniforms) {
      super(false);
      this.uniforms = uniforms;
    }

    Tensor apply(String operator, Tensor[] operands) {
      return compute(operator, operands);
    }

    @Override
    protected DType computeIn(DType promoted) {
      return CompiledBodies.dtypeOf(type);
    }

    @Override
    protected boolean isMask(int operand) {
      return roles.get(operand) == Role.MASK;
    }

    @Override
    protected String expressions() {
      return text;
    }

    @Override
    protected @Nullable Object[] uniforms() {
      return uniforms;
    }

    @Override
    protected boolean needsExpression(DType dtype) {
      return true;
    }

    @Override
    protected void run(DType dtype, Run run) {
      throw new AssertionError("a derivative leaves no element to a method");
    }
  }
}
