package dev.opsmith.derived;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.loop.CompiledExpression;
import dev.opsmith.pointwise.CompiledBodies;
import dev.opsmith.pointwise.CompiledTypes;
import dev.opsmith.pointwise.OperandTypes;
import dev.opsmith.refusal.Refusals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of a compiled pointwise operator's functional overload, on a backend that has no kernel
 * for it.
 */
public final class PortableBody {
  private final OperatorCall call;
  private final Backend backend;
  private final CompiledTypes types;
  private final Tensor[] operands;
  private final DType dtype;
  private final Primitives primitives;

  private PortableBody(
      OperatorCall call,
      Backend backend,
      CompiledTypes types,
      Tensor[] operands,
      DType dtype,
      Primitives primitives) {
    this.call = call;
    this.backend = backend;
    this.types = types;
    this.operands = operands;
    this.dtype = dtype;
    this.primitives = primitives;
  }

  /**
   * Returns nothing unless the body for these tensors was compiled, and there is an operator for
   * each of its steps.
   */
  public static Optional<PortableBody> of(OperatorCall call, Backend backend) {
    String text = call.definition().expressions();
    if (text.isEmpty()
        || !call.targets().isEmpty()
        || backend.layout() != Layout.STRIDED
        || call.tensors().stream().anyMatch(each -> each.dtype().isComplex())) {
      return Optional.empty();
    }
    CompiledBodies compiled = CompiledBodies.of(text);
    @Nullable Object[] arguments = call.arguments();
    Tensor[] operands =
        Arrays.stream(compiled.bodies().tensors())
            .mapToObj(i -> (Tensor) arguments[i])
            .toArray(Tensor[]::new);
    CompiledTypes types = new CompiledTypes(compiled);
    DType dtype = named(call, () -> types.dtypeOf(operands));
    CompiledExpression body = compiled.loop(dtype.computeType());
    return body == null
        ? Optional.empty()
        : Primitives.of(
                body.expression(),
                Arrays.stream(compiled.bodies().uniforms()).mapToObj(i -> arguments[i]).toArray())
            .map(primitives -> new PortableBody(call, backend, types, operands, dtype, primitives));
  }

  /** Returns the operators that compute its steps. */
  public Set<String> operators() {
    return primitives.operators();
  }

  /** Returns the operators and dtypes that the backend would have to add. */
  public List<String> lacked() {
    return primitives.lackedBy(backend);
  }

  /** Returns the operator's result, or nothing if the Java method throws for some element. */
  public Optional<Tensor> run() {
    checkUniforms();
    return named(call, this::compute);
  }

  private Optional<Tensor> compute() {
    DType resultType = types.bodies().isPredicate() ? DType.BOOL : dtype;
    long[] shape = OperandTypes.shapeOf(operands);

    List<Tensor> inputs = new ArrayList<>();
    for (Tensor operand : operands) {
      inputs.add(
          types.takesMask(inputs.size())
              ? convert(operand, DType.BOOL)
              : convert(narrow(operand), dtype.computeType()));
    }
    Tensor value = primitives.evaluate(inputs, backend.device());
    if (value == null) {
      return Optional.empty();
    }
    Tensor result = value.to(resultType);

    boolean isOwn =
        Arrays.stream(operands).noneMatch(operand -> operand.storage().equals(result.storage()));
    return Optional.of(
        isOwn && Arrays.equals(result.shape(), shape)
            ? result
            : Ops.empty(shape, resultType, null, backend.device()).copy_(result));
  }

  /**
   * Only the generated code knows which values a uniform parameter takes, so it is called with no
   * elements.
   */
  private void checkUniforms() {
    if (types.bodies().uniforms().length > 0) {
      @Nullable Object[] empty = call.mapTensors(tensor -> Tensor.zeros(dtype, 0));
      for (int i = 0; i < types.bodies().roles().size(); i++) {
        empty[i] =
            types.bodies().roles().get(i) == Role.MASK ? Tensor.zeros(DType.BOOL, 0) : empty[i];
      }
      call.definition().invokeDeclared(empty);
    }
  }

  private Tensor narrow(Tensor operand) {
    return dtype != dtype.computeType() && types.isNarrowed(operand, dtype)
        ? convert(operand, dtype)
        : operand;
  }

  private Tensor convert(Tensor operand, DType to) {
    return Primitives.convert(operand, to, backend.device());
  }

  private static <T> T named(OperatorCall call, Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Refusals.leaving(call.name(), Refusals.of(e));
    }
  }
}
