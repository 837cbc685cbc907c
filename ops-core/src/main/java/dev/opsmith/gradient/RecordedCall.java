package dev.opsmith.gradient;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One recorded call. It is made before the kernel runs, and completed by {@link #record}. It does
 * not keep the call, whose tensors would then live as long as the history.
 */
public final class RecordedCall {
  /** A tensor that has a history, as the element of this number of an argument. */
  private record Input(int element, Edge edge, List<Long> shape, DType dtype, Device device) {
    long[] sizes() {
      return shape.stream().mapToLong(size -> size).toArray();
    }
  }

  private final OperatorDefinition operator;
  private final Formulas formulas;
  private final Map<Integer, List<Input>> inputs = new TreeMap<>();
  private final SavedValues saved = new SavedValues();
  private final boolean targetsWereCurrent;
  private int outputCount;

  public RecordedCall(OperatorCall call, Formulas formulas) {
    @Nullable Object[] arguments = call.arguments();
    this.operator = call.definition();
    this.formulas = formulas;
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
        .forEach(position -> inputs.put(position, inputsIn(arguments[position])));
    for (Formula formula : formulas.found().values()) {
      for (String name : formula.parameters()) {
        if (!Derivatives.isReserved(name)) {
          saved.keepArgument(
              name,
              arguments[operator.binder().position(formula.argumentFor(name))],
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
    outputCount = outputs.size();
    boolean isComplex =
        Stream.concat(given.stream(), present.stream()).anyMatch(each -> each.dtype().isComplex());
    Node node = isComplex ? new ComplexBackward(operator.name()) : new FormulaBackward();
    for (int i = 0; i < outputs.size(); i++) {
      Tensor output = outputs.get(i);
      if (output != null && (output.dtype().isFloatingPoint() || output.dtype().isComplex())) {
        attach(output, new Edge(node, i), given, targets);
      }
    }
    for (Formula formula : formulas.found().values()) {
      if (formula.parameters().contains(Derivatives.RESULT)) {
        saved.keepResult(
            operator,
            operator.schema().returns().isEmpty()
                ? call.arguments()[operator.positions().written()[0]]
                : result,
            formula.shapeOnly().contains(Derivatives.RESULT));
      }
    }
    return result;
  }

  private void attach(Tensor output, Edge edge, List<Tensor> given, List<Tensor> targets) {
    Tensor base = History.baseOf(output, given);
    if (isAmong(output, targets)) {
      History.overwrite(output, edge, operator.name(), targetsWereCurrent);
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

  private final class FormulaBackward extends Node {
    @Override
    void backward(List<GradientSum> outputs, Function<Edge, GradientSum> sums) {
      List<@Nullable Tensor> gradients = new ArrayList<>();
      outputs.forEach(sum -> gradients.add(sum.value()));
      for (Map.Entry<Integer, List<Input>> argument : inputs.entrySet()) {
        Formula formula = formulas.found().get(argument.getKey());
        if (formula == null) {
          throw new UnsupportedOperationException(
              operator.name() + ": " + formulas.faults().get(argument.getKey()));
        }
        checkTakesAll(formula, gradients);
        try {
          send(formula, apply(formula, gradients), argument.getValue(), sums);
        } catch (UnsupportedOperationException e) {
          sendBlanks(e, argument.getValue(), sums);
        }
      }
    }
  }

  private void checkTakesAll(Formula formula, List<@Nullable Tensor> gradients) {
    if (!formula.parameters().contains(Derivatives.GRADS)
        && gradients.stream().skip(1).anyMatch(Objects::nonNull)) {
      throw new UnsupportedOperationException(
          "%s: a gradient reached a result other than the first, and the formula %s does not take 'grads'"
              .formatted(operator.name(), formula.name()));
    }
  }

  private void send(
      Formula formula,
      @Nullable Object computed,
      List<Input> to,
      Function<Edge, GradientSum> sums) {
    for (Input input : to) {
      if (computed instanceof List<?> list && input.element() >= list.size()) {
        throw wrong(formula, "returned too few gradients");
      }
      if (computed instanceof NewGradient own) {
        sums.apply(input.edge()).adopt(fit(formula, own.tensor(), input));
      } else if ((computed instanceof List<?> list ? list.get(input.element()) : computed)
          instanceof Tensor gradient) {
        add(formula, gradient, input, sums.apply(input.edge()));
      }
    }
  }

  /**
   * A formula may need elements, which Meta tensors lack. Their gradients are known all the same,
   * since each has its argument's shape and dtype.
   */
  private static void sendBlanks(
      UnsupportedOperationException failure, List<Input> to, Function<Edge, GradientSum> sums) {
    for (Input input : to) {
      if (!input.device().equals(Device.META)) {
        throw failure;
      }
      sums.apply(input.edge()).add(Ops.empty(input.sizes(), input.dtype(), null, Device.META));
    }
  }

  private void add(Formula formula, Tensor gradient, Input input, GradientSum sum) {
    if (!(gradient instanceof PartialGradient partial)) {
      sum.add(fit(formula, gradient.plain(), input));
      return;
    }
    long[] shape = input.sizes();
    if (!Arrays.equals(partial.shape(), shape)) {
      throw wrongShape(formula, partial, input);
    }
    partial.addTo.accept(sum.writable(() -> Ops.zeros(shape, input.dtype(), null, input.device())));
  }

  private @Nullable Object apply(Formula formula, List<@Nullable Tensor> arrived) {
    List<@Nullable Tensor> gradients = new ArrayList<>(arrived);
    gradients.addAll(Collections.nCopies(outputCount - gradients.size(), null));
    Tensor any = gradients.stream().filter(Objects::nonNull).findFirst().orElseThrow();
    @Nullable Object[] values = new Object[formula.parameters().size()];
    for (int i = 0; i < values.length; i++) {
      String name = formula.parameters().get(i);
      values[i] =
          switch (name) {
            case Derivatives.GRAD -> gradients.get(0);
            case Derivatives.GRADS -> Collections.unmodifiableList(gradients);
            default -> saved.get(operator.name(), name, formula.shapeOnly().contains(name));
          };
      // A bare number comes as a tensor like the gradient, so that a written formula may compute
      // with it.
      if (!formula.takesNumbers() && values[i] instanceof Tensor number && number.isNumber()) {
        values[i] = any.newEmpty().fill_(number.item());
      }
    }
    return formula.apply(values);
  }

  /** Undoes broadcasting, casts and moves. */
  private Tensor fit(Formula formula, Tensor gradient, Input input) {
    Tensor dense = gradient.layout() == Layout.STRIDED ? gradient : gradient.toDense();
    long[] shape = input.sizes();
    int added = dense.dim() - shape.length;
    long[] stretched =
        IntStream.range(0, dense.dim())
            .filter(dim -> added < 0 || dim < added || dense.size(dim) != shape[dim - added])
            .asLongStream()
            .toArray();
    if (added < 0
        || LongStream.of(stretched)
            .anyMatch(dim -> dim >= added && shape[(int) dim - added] != 1)) {
      throw wrongShape(formula, dense, input);
    }
    Tensor summed = stretched.length == 0 ? dense : dense.sum(stretched).view(shape);
    return summed.dtype() == input.dtype() && summed.device().equals(input.device())
        ? summed
        : summed.to(input.device(), input.dtype());
  }

  private IllegalStateException wrongShape(Formula formula, Tensor gradient, Input input) {
    return wrong(
        formula,
        "returned shape %s for an argument of shape %s"
            .formatted(Arrays.toString(gradient.shape()), input.shape()));
  }

  private IllegalStateException wrong(Formula formula, String fault) {
    return new IllegalStateException(
        operator.name() + ": the formula " + formula.name() + " " + fault);
  }

  private static List<Input> inputsIn(@Nullable Object argument) {
    List<?> elements =
        argument instanceof List<?> list ? list : Collections.singletonList(argument);
    List<Input> found = new ArrayList<>();
    for (int i = 0; i < elements.size(); i++) {
      if (elements.get(i) instanceof Tensor tensor) {
        Edge edge = History.edgeOf(tensor);
        if (edge != null) {
          found.add(
              new Input(
                  i,
                  edge,
                  LongStream.of(tensor.shape()).boxed().toList(),
                  tensor.dtype(),
                  tensor.device()));
        }
      }
    }
    return found;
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
