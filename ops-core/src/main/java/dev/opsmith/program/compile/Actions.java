package dev.opsmith.program.compile;

import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.binding.Conversions;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.loop.ElementLoop;
import dev.opsmith.state.OfferedEpilogue;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Tensors;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes steps ready to run. */
final class Actions {
  private static final double NANOS_PER_ELEMENT = 1;

  private Actions() {}

  /**
   * Takes a tensor for each of a step's inputs, and returns its results, each of the type that the
   * graph has for it.
   */
  interface Action {
    Tensor[] run(Tensor[] inputs);
  }

  static Action of(Step step) {
    if (step instanceof Step.Call call) {
      return isPlainView(call) ? viewing(call) : new CallAction(call);
    } else if (step instanceof Step.Copy copy) {
      return inputs -> new Tensor[] {copyAs(copy.result().type, inputs[0])};
    } else if (step instanceof Step.Loop loop) {
      return inputs ->
          new Tensor[] {loop.expression().writeTo(loop.result().type.allocate(Device.CPU), inputs)};
    }
    return withEpilogue((Step.CallWithEpilogue) step);
  }

  /** Such a view's layout follows from its source's, so it is known already. */
  private static boolean isPlainView(Step.Call call) {
    return call.isView()
        && call.has(Tag.PLAIN_VIEW)
        && Trust.isBuiltIn(call.definition())
        && !call.addressesStorage()
        && call.inputs().size() == 1
        && call.results().stream()
            .allMatch(
                view ->
                    view.type.dtype() == call.inputs().get(0).type.dtype()
                        && view.type.count() > 0);
  }

  private static Action viewing(Step.Call call) {
    TensorType source = call.inputs().get(0).type;
    TensorState[] layouts =
        call.results().stream()
            .map(view -> TensorAccess.state(view.type.allocate(Device.META)))
            .toArray(TensorState[]::new);
    Action asCalled = new CallAction(call);
    return inputs -> {
      TensorState given = TensorAccess.state(inputs[0]);
      // A user's kernel may have returned a view with other strides than the Meta backend's.
      if (!TensorAccess.isPlain(inputs[0]) || !source.hasStrides(given.strides)) {
        return asCalled.run(inputs);
      }
      Tensor[] views = new Tensor[layouts.length];
      for (int i = 0; i < views.length; i++) {
        views[i] =
            Tensors.of(
                layouts[i].over(given.storage, given.offset - source.offset() + layouts[i].offset));
      }
      return views;
    };
  }

  private static Action withEpilogue(Step.CallWithEpilogue step) {
    Action call = new CallAction(step.call());
    String operator = step.call().operator().name();
    int[] positions = step.loop().inputs().stream().mapToInt(step.inputs()::indexOf).toArray();
    TensorType type = step.loop().result().type;
    return inputs -> {
      @Nullable Tensor[] operands = new Tensor[positions.length];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = positions[i] < 0 ? null : inputs[positions[i]];
      }
      Supplier<ElementLoop> loops = step.loop().expression().begin(type.count());
      OfferedEpilogue offer =
          OfferedEpilogue.offer(operator, result -> new InPlaceLoop(loops.get(), result, operands));
      Storage storage;
      try {
        // The call's own inputs come first.
        storage = call.run(inputs)[0].storage();
      } finally {
        OfferedEpilogue.withdraw();
      }
      if (offer.finished() == null) {
        Parallel.forEachWithScratch(
            (int) storage.size(),
            NANOS_PER_ELEMENT,
            () -> new InPlaceLoop(loops.get(), storage, operands)::run);
      } else if (offer.finished() != storage) {
        throw new IllegalStateException(
            operator
                + " took an Epilogue for a tensor that it did not return, or that has other strides than on the Meta backend");
      }
      return new Tensor[] {type.over(storage)};
    };
  }

  private static Tensor copyAs(TensorType type, Tensor source) {
    Tensor copy = type.allocate(Device.CPU);
    Elements.copy(source, copy);
    return copy;
  }

  private static final class CallAction implements Action {
    private final Step.Call call;
    private final List<Value> inputs;
    private final @Nullable Object[] arguments;

    /** For each argument that is a value, its position among the inputs. */
    private final int[] positions;

    /** A thread that does not see this yet only checks the shapes again. */
    private boolean hasRun;

    CallAction(Step.Call call) {
      this.call = call;
      this.inputs = call.inputs();
      this.arguments = call.arguments().toArray();
      this.positions = call.arguments().stream().mapToInt(inputs::indexOf).toArray();
    }

    @Override
    public Tensor[] run(Tensor[] tensors) {
      @Nullable Object[] given = new Object[arguments.length];
      for (int i = 0; i < given.length; i++) {
        given[i] =
            positions[i] >= 0
                ? tensors[positions[i]]
                : arguments[i] instanceof List<?> list
                    ? CallArguments.map(list, value -> tensors[inputs.indexOf(value)])
                    : Conversions.copyIfArray(arguments[i]);
      }
      Object returned =
          hasRun ? call.operator().callAgain(given) : call.operator().callWithAll(given);
      hasRun = true;
      Tensor[] results =
          returned instanceof Tensor only
              ? new Tensor[] {only}
              : call.definition().returns().tensors(returned).toArray(new Tensor[0]);
      if (results.length != call.results().size()) {
        throw unexpected(results.length + " tensors", call.results().size());
      }
      for (int i = 0; i < results.length; i++) {
        results[i] = conform(results[i], call.results().get(i), tensors);
      }
      return results;
    }

    /**
     * A declared shape says nothing of strides, and a kernel may return its argument. The later
     * steps count on both.
     */
    private Tensor conform(Tensor result, Value expected, Tensor[] tensors) {
      TensorType type = TensorType.of(result);
      if (!type.hasElementsLike(expected.type)) {
        throw unexpected(type, expected.type);
      } else if (!Trust.isPlain(result)) {
        throw unexpected("a tensor with a gradient, a class or a device of its own", "a plain one");
      } else if (expected.isView()) {
        return result;
      }
      boolean fits = type.isLaidOutLike(expected.type);
      for (Tensor input : tensors) {
        fits &= input.storage() != result.storage();
      }
      return fits ? result : copyAs(expected.type, result);
    }

    private IllegalStateException unexpected(Object actual, Object expected) {
      String source =
          call.origin().pattern().isEmpty()
              ? "the Meta backend"
              : "the pattern " + call.origin().pattern();
      return new IllegalStateException(
          "%s returned %s, but %s gives %s"
              .formatted(call.operator().name(), actual, source, expected));
    }
  }
}
