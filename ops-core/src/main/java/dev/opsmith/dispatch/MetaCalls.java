package dev.opsmith.dispatch;

import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Meta;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.derived.CallShapes;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Schema;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.Tensors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out a call's results on the Meta backend, from its Meta kernel or from its declaration. */
final class MetaCalls {
  private MetaCalls() {}

  static boolean canRun(OperatorDefinition operator) {
    return runsAsItIs(operator) || isDeclared(operator) || operator.kernelFor(Meta.class) != null;
  }

  /** Returns whether a composite's declaration says what its body would find out. */
  static boolean skipsBody(OperatorDefinition composite) {
    return isDeclared(composite) || composite.tags().has(Tag.DATA_DEPENDENT_RESULT);
  }

  /**
   * A derived variant has its functional overload's shapes, and rules of its own for its targets.
   */
  private static boolean isDeclared(OperatorDefinition operator) {
    return !operator.isDerived() && operator.shapes().determineResultsOf(operator.schema());
  }

  /**
   * A shape does not give a view's strides, but the kernel that makes one has no need of elements.
   */
  private static boolean runsAsItIs(OperatorDefinition operator) {
    return operator.isPointwise()
        || (operator.returnsView() && !operator.shapes().results().isEmpty());
  }

  /** Takes a call whose bare numbers are on the CPU, where a kernel can still read them. */
  static @Nullable Object run(OperatorCall call) {
    OperatorDefinition operator = call.definition();
    ExtensionMethod kernel = operator.kernelFor(Meta.class);
    try {
      Object result =
          kernel != null
              ? KernelMethods.invoke(kernel, operator, call.arguments())
              : runsAsItIs(operator) ? operator.invokeDeclared(call.arguments()) : declared(call);
      return operator.returns().map(result, MetaCalls::onMeta);
    } catch (UnsupportedOperationException e) {
      throw MissingKernels.inside(call.name(), e);
    }
  }

  /** A kernel may have put its result on the device of an argument that was a bare number. */
  private static Tensor onMeta(Tensor result) {
    return result.device().equals(Device.META)
        ? result
        : Tensors.of(TensorAccess.state(result).copyTo(Device.META));
  }

  private static @Nullable Object declared(OperatorCall call) {
    OperatorDefinition operator = call.definition();
    List<Return> returns = operator.schema().returns();
    if (operator.shapes().results().isEmpty()) {
      return returns.isEmpty()
          ? null
          : call.arguments()[writtenTo(operator.schema(), returns.get(0))];
    }
    CallShapes shapes = CallShapes.check(operator, call.arguments());
    try {
      Tensor[] results = new Tensor[returns.size()];
      Arrays.setAll(
          results, i -> result(call, returns.get(i), shapes.resultDtype(i), shapes.resultShape(i)));
      return operator.returns().of(results);
    } catch (IllegalArgumentException e) {
      throw Refusals.leaving(call.name(), e);
    }
  }

  private static Tensor result(OperatorCall call, Return result, DType dtype, long[] shape) {
    if (!result.type().isMutable()) {
      return Outputs.allocateOn(Device.META, dtype, shape);
    }
    Schema schema = call.definition().schema();
    int position = writtenTo(schema, result);
    Tensor target = (Tensor) requireNonNull(call.arguments()[position]);
    return schema.arguments().get(position).isOut()
        ? Outputs.prepare(target, dtype, shape)
        : target;
  }

  /** Returns the position of the argument that a result is. */
  private static int writtenTo(Schema schema, Return result) {
    return IntStream.range(0, schema.arguments().size())
        .filter(i -> schema.arguments().get(i).type().alias().equals(result.type().alias()))
        .findFirst()
        .orElseThrow();
  }
}
