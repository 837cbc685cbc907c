package dev.opsmith.derived;

import dev.opsmith.Backend;
import dev.opsmith.Cpu;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.expression.PrimitiveForm;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.pointwise.OperandTypes;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Tensors;
import dev.opsmith.syntax.Names;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs an out or in-place overload by calling its functional overload and copying the results. */
public final class Variants {
  private Variants() {}

  /** Returns the call of the functional overload that a call of one of its variants makes. */
  public static OperatorCall functionalCall(OperatorCall call, OperatorDefinition functional) {
    return OperatorCall.of(
        call.operator(),
        functional,
        Arrays.copyOf(call.arguments(), functional.binder().names().size()));
  }

  /**
   * Returns what the variant returns. Nothing is written unless every result fits its target.
   *
   * @param isRecorded whether the calls that this makes are recorded for gradients
   */
  public static @Nullable Object run(
      OperatorCall call, OperatorDefinition functional, boolean isRecorded) {
    try {
      List<Tensor> targets = call.targets();
      OperatorCall inner = functionalCall(call, functional);
      Object result =
          call.operator()
              .callOther(
                  functional,
                  isRecorded
                      ? inner.mapTensors(tensor -> apartFrom(targets, tensor))
                      : inner.arguments());
      List<Tensor> results = functional.returns().tensors(result);
      Arguments.check(
          results.size() == targets.size(),
          "there are %s results, but %s tensors to write them to",
          results.size(),
          targets.size());
      for (int i = 0; i < results.size(); i++) {
        check(call.definition(), results.get(i), targets.get(i));
      }
      for (int i = 0; i < results.size(); i++) {
        write(results.get(i), targets.get(i), isRecorded);
      }
      Iterator<Tensor> written = targets.iterator();
      return call.definition().schema().returns().isEmpty()
          ? null
          : functional.returns().map(result, each -> written.next());
    } catch (IllegalArgumentException e) {
      throw Refusals.leaving(call.name(), e);
    }
  }

  /** The gradient may need an argument as it was before the result overwrote it. */
  private static Tensor apartFrom(List<Tensor> targets, Tensor argument) {
    Storage storage = TensorAccess.state(argument).storage;
    boolean isOverwritten =
        targets.stream().anyMatch(target -> TensorAccess.state(target).storage == storage);
    return isOverwritten ? argument.clone() : argument;
  }

  private static void check(OperatorDefinition variant, Tensor result, Tensor target) {
    boolean isInPlace = Names.isInPlace(variant.schema().operatorName());
    Arguments.check(
        !isInPlace || Arrays.equals(result.shape(), target.shape()),
        "the result has shape %s, and cannot take the place of %s",
        result.shape(),
        target);
    if (isInPlace || variant.isPointwise()) {
      OperandTypes.checkOut(target, result.dtype(), result.shape());
    } else {
      Outputs.check(target, result.dtype(), result.shape());
    }
  }

  private static void write(Tensor result, Tensor target, boolean isRecorded) {
    Outputs.prepare(target, target.dtype(), result.shape());
    TensorState place = TensorAccess.state(target);
    Backend backend = place.storage.backend();
    if (backend instanceof Cpu
        || isRecorded
        || backend.layout() != Layout.STRIDED
        || Primitives.isServed(PrimitiveForm.COPY, backend)) {
      target.copy_(result);
    } else if (place.count > 0) {
      // A backend that cannot copy yet can still move its storage to the CPU and back.
      Tensor mirror = Tensors.of(place.copyTo(Device.CPU));
      Elements.copy(Tensors.of(TensorAccess.state(result).copyTo(Device.CPU)), mirror);
      place.storage.copyFromCpu(place.offset, mirror.storage());
    }
  }
}
