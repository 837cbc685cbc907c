package dev.opsmith.gradient;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.declaration.Derivatives;
import dev.opsmith.gradient.Node.Edge;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Tensors;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One recorded call. It is made before the kernel runs, and completed by {@link #record}. It does
 * not keep the call, whose tensors would then live as long as the history.
 */
public final class RecordedCall {
  private final OperatorDefinition operator;
  private final Formulas formulas;
  private final SortedMap<Integer, List<Input>> inputs = new TreeMap<>();
  private final SavedValues saved;
  private final boolean targetsWereCurrent;

  public RecordedCall(OperatorCall call, Formulas formulas) {
    @Nullable Object[] arguments = call.arguments();
    this.operator = call.definition();
    this.formulas = formulas;
    this.saved = new SavedValues(operator.name());
    List<Tensor> targets = call.targets();
    for (Tensor target : targets) {
      String fault = History.whyNotWritable(target);
      if (fault != null) {
        throw Refusals.of(
            "%s: %s cannot be changed in place while gradients are recorded. Change a clone, or use Gradients.disable()."
                .formatted(operator.name(), fault));
      }
    }
    this.targetsWereCurrent = targets.stream().allMatch(History::isCurrent);
    Stream.concat(formulas.found().keySet().stream(), formulas.faults().keySet().stream())
        .forEach(position -> inputs.put(position, Input.in(arguments[position])));
    for (Formula formula : formulas.found().values()) {
      for (String name : formula.parameters()) {
        if (!Derivatives.isReserved(name)
            && !name.startsWith(Derivatives.PART_MARK)
            && !name.equals(Derivatives.WANTED_MARK)) {
          saved.keep(
              name,
              arguments[operator.binder().position(formula.argumentFor(name))],
              Tensors::map,
              formula.shapeOnly().contains(name),
              targets);
        }
      }
    }
  }

  /** Gives the floating-point results and targets their history, and returns the result. */
  public @Nullable Object record(OperatorCall call, @Nullable Object returned) {
    List<Tensor> given = call.tensors();
    List<Tensor> targets = call.targets();
    // A kernel that returns its argument still has a formula to run, which needs a tensor of its
    // own.
    Object result =
        operator.isComposite()
            ? returned
            : operator
                .returns()
                .map(
                    returned,
                    tensor ->
                        isAmong(tensor, given) && !isAmong(tensor, targets)
                            ? aliasOf(tensor)
                            : tensor);
    List<@Nullable Tensor> outputs = operator.returns().places(result);
    List<Tensor> present = Tensors.in(outputs);
    targets.stream().filter(target -> !isAmong(target, present)).forEach(outputs::add);

    boolean isComplex =
        Stream.concat(given.stream(), present.stream()).anyMatch(each -> each.dtype().isComplex());
    Node backward = new CallBackward(operator, formulas, inputs, saved, outputs.size());
    Node node =
        isComplex && !formulas.found().values().stream().allMatch(Formula::holdsForComplex)
            ? Refusal.ofComplex(operator.name(), backward.inputs())
            : backward;
    for (int i = 0; i < outputs.size(); i++) {
      Tensor output = outputs.get(i);
      if (output != null && (output.dtype().isFloatingPoint() || output.dtype().isComplex())) {
        attach(output, new Edge(node, i), given, targets);
      }
    }
    for (Formula formula : formulas.found().values()) {
      for (String name : formula.parameters()) {
        boolean isShapeOnly = formula.shapeOnly().contains(name);
        if (name.equals(Derivatives.RESULT)) {
          saved.keep(
              name,
              operator.schema().returns().isEmpty()
                  ? call.arguments()[operator.positions().written()[0]]
                  : result,
              operator.returns()::map,
              isShapeOnly,
              List.of());
        } else if (name.startsWith(Derivatives.PART_MARK)) {
          saved.keep(
              name,
              outputs.get(Integer.parseInt(name.substring(1))),
              Tensors::map,
              isShapeOnly,
              List.of());
        }
      }
    }
    return result;
  }

  private void attach(Tensor output, Edge edge, List<Tensor> given, List<Tensor> targets) {
    Tensor base = History.baseOf(output, given);
    if (isAmong(output, targets)) {
      History.overwrite(output, edge, operator.name(), targetsWereCurrent);
    } else if (base == null && operator.returnsView()) {
      // It views complex numbers as their parts, or the reverse, so other tensors may share its
      // storage.
      History.beginApart(output, edge, operator.name());
    } else if (base == null) {
      History.begin(output, edge, operator.name());
    } else if (!isAmong(output, given)) {
      if (operator.returnsView() && History.hasHistory(base)) {
        History.recordView(
            output, base, edge, formulas.areComplete() && operator.tags().has(Tag.PLAIN_VIEW));
      } else {
        History.beginApart(output, edge, operator.name());
      }
    }
  }

  private static Tensor aliasOf(Tensor tensor) {
    TensorState state = TensorAccess.state(tensor);
    return Tensors.of(state.over(state.storage, state.offset));
  }

  private static boolean isAmong(Tensor tensor, List<Tensor> others) {
    return others.stream()
        .anyMatch(other -> TensorAccess.state(other) == TensorAccess.state(tensor));
  }
}
