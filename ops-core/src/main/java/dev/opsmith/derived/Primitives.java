package dev.opsmith.derived;

import dev.opsmith.Backend;
import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.PrimitiveForm;
import dev.opsmith.expression.ValueType;
import dev.opsmith.library.LibraryDiscovery;
import dev.opsmith.library.LoadedLibrary;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.pointwise.CompiledBodies;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorServices;
import dev.opsmith.state.Tensors;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Computes an expression for one call by calling a built-in operator for each of its steps. */
final class Primitives {
  private static final Map<String, OperatorDefinition> DEFINITIONS = new ConcurrentHashMap<>();

  /** A {@link PrimitiveForm} in which all that is uniform has become a constant. */
  private final Expression form;

  private Primitives(Expression form) {
    this.form = form;
  }

  /** Returns nothing if a step has no operator. */
  static Optional<Primitives> of(Expression expression, @Nullable Object[] uniforms) {
    return PrimitiveForm.of(CompiledBodies.withConstants(expression, uniforms))
        .map(form -> new Primitives(CompiledBodies.withConstants(form, uniforms)));
  }

  /**
   * Casts a tensor. A bare number becomes a tensor on the device, so that it no longer affects
   * promotion as a number.
   */
  static Tensor convert(Tensor tensor, DType dtype, Device device) {
    if (!tensor.isNumber() || !tensor.device().equals(Device.CPU)) {
      return tensor.to(dtype);
    }
    Tensor copy = Tensor.zeros(dtype);
    copy.storage().set(0, tensor.storage(), (int) tensor.storageOffset());
    return device.equals(Device.CPU) ? copy : Tensors.of(TensorAccess.state(copy).copyTo(device));
  }

  SortedSet<String> operators() {
    return PrimitiveForm.operatorsOf(form);
  }

  /**
   * Returns whether a backend runs a built-in operator itself, by its own kernel or a portable one.
   */
  static boolean isServed(String name, Backend backend) {
    OperatorDefinition operator = DEFINITIONS.computeIfAbsent(name, Primitives::define);
    return operator.kernelFor(backend.getClass()) != null
        || operator.portableKernel(backend) != null;
  }

  /**
   * Returns the operators that a backend has no kernel for, and the dtypes that it does not
   * support.
   */
  List<String> lackedBy(Backend backend) {
    if (backend instanceof Cpu) {
      return List.of();
    }
    SortedSet<String> operators = operators();
    operators.removeIf(name -> isServed(name, backend));
    List<String> lacked = new ArrayList<>(operators);
    form.nodes().stream()
        .map(node -> CompiledBodies.dtypeOf(node.type()))
        .distinct()
        .filter(dtype -> !backend.supports(dtype))
        .forEach(dtype -> lacked.add("the dtype " + dtype));
    return lacked;
  }

  /**
   * Takes tensors of the expression's types. The result is null if the Java method throws for some
   * element. It is one of those tensors if the expression has no steps, and it is smaller than
   * their broadcast shape if it ignores some.
   */
  @Nullable Tensor evaluate(List<Tensor> tensors, Device device) {
    List<Expression> nodes = form.nodes();
    Map<Expression, Expression> lastUser = new HashMap<>();
    nodes.forEach(node -> node.operands().forEach(operand -> lastUser.put(operand, node)));
    Map<Expression, Tensor> values = new HashMap<>();
    for (Expression node : nodes) {
      List<Tensor> operands =
          node.operands().stream()
              .map(operand -> Objects.requireNonNull(values.get(operand)))
              .toList();
      if (node.is(Operation.UNLESS) && holdsAnywhere(operands.get(0))) {
        return null;
      }
      values.put(
          node,
          switch (node.operation()) {
            case ELEMENT -> tensors.get((int) node.value());
            case CONSTANT -> constant(node, device);
            case UNLESS -> operands.get(1);
            case CAST -> operands.get(0).to(CompiledBodies.dtypeOf(node.type()));
            default -> call(node, operands);
          });
      node.operands().stream()
          .filter(operand -> node.equals(lastUser.get(operand)))
          .forEach(values::remove);
    }
    return values.get(form);
  }

  private static Tensor call(Expression step, List<Tensor> operands) {
    List<Object> arguments = new ArrayList<>(operands);
    if (step.is(Operation.ADD) || step.is(Operation.SUBTRACT)) {
      arguments.add(step.is(Operation.ADD) ? 1 : -1);
    }
    return (Tensor)
        TensorServices.INSTANCE.call(PrimitiveForm.operatorOf(step), arguments.toArray());
  }

  private static Tensor constant(Expression node, Device device) {
    ValueType type = node.type();
    Number value = type.isFloating() ? (Number) type.toDouble(node.value()) : (Number) node.value();
    return convert(Tensor.number(value), CompiledBodies.dtypeOf(type), device);
  }

  private static boolean holdsAnywhere(Tensor condition) {
    for (boolean truth :
        TensorAccess.state(condition).copyTo(Device.CPU).copyAs(DType.BOOL).booleans()) {
      if (truth) {
        return true;
      }
    }
    return false;
  }

  private static OperatorDefinition define(String name) {
    LoadedLibrary builtIn =
        LibraryDiscovery.forCurrentThread().librariesOf(Names.namespaceOf(name)).stream()
            .filter(library -> library.indexOf(name) >= 0)
            .findFirst()
            .orElseThrow();
    return new OperatorDefinition(builtIn, builtIn.indexOf(name));
  }
}
