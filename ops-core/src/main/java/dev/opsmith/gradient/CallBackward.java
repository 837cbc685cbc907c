package dev.opsmith.gradient;

import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.Derivatives;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.state.StorageAccess;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorServices;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs the formulas of one call, and sends what they return to its inputs. */
final class CallBackward extends Node {
  /**
   * The gradients of a longer list are not searched for shared storage, which takes quadratic time.
   */
  private static final int MOST_COMPARED = 8;

  private final OperatorDefinition operator;
  private final Formulas formulas;

  /** The tensors that have a history, by the position of their argument. */
  private final SortedMap<Integer, List<Input>> inputs;

  private final SavedValues saved;
  private final int outputCount;

  CallBackward(
      OperatorDefinition operator,
      Formulas formulas,
      SortedMap<Integer, List<Input>> inputs,
      SavedValues saved,
      int outputCount) {
    this.operator = operator;
    this.formulas = formulas;
    this.inputs = inputs;
    this.saved = saved;
    this.outputCount = outputCount;
  }

  @Override
  List<Edge> inputs() {
    return inputs.values().stream().flatMap(List::stream).map(Input::edge).toList();
  }

  @Override
  void free() {
    saved.free();
  }

  @Override
  void backward(List<GradientSum> outputs, Pass pass) {
    List<@Nullable Tensor> gradients = new ArrayList<>();
    for (int i = 0; i < outputCount; i++) {
      gradients.add(i < outputs.size() ? outputs.get(i).value() : null);
    }
    Set<String> done = new HashSet<>();
    for (Map.Entry<Integer, List<Input>> argument : inputs.entrySet()) {
      List<Input> wanted = wantedOf(argument.getValue(), pass);
      if (wanted.isEmpty() || done.contains(operator.binder().names().get(argument.getKey()))) {
        continue;
      }
      Formula formula = formulas.found().get(argument.getKey());
      if (formula == null) {
        throw new UnsupportedOperationException(
            operator.name() + ": " + formulas.faults().get(argument.getKey()));
      }
      checkTakesAll(formula, gradients);
      done.addAll(formula.group());
      List<Input> to =
          formula.group().isEmpty() ? wanted : wantedOf(inputsOf(formula.group()), pass);
      try {
        run(formula, gradients, to, pass);
      } catch (UnsupportedOperationException e) {
        sendBlanks(e, to, pass);
      }
    }
  }

  private static List<Input> wantedOf(List<Input> all, Pass pass) {
    List<Input> wanted = new ArrayList<>(all);
    wanted.removeIf(input -> !pass.wants(input.edge()));
    return wanted;
  }

  /** Numbers the tensors of a formula for several arguments as if they were one list. */
  private List<Input> inputsOf(List<String> group) {
    List<Input> all = new ArrayList<>();
    for (int i = 0; i < group.size(); i++) {
      for (Input each : inputs.getOrDefault(operator.binder().position(group.get(i)), List.of())) {
        all.add(new Input(i, each.edge(), each.shape(), each.dtype(), each.device()));
      }
    }
    return all;
  }

  private void checkTakesAll(Formula formula, List<@Nullable Tensor> gradients) {
    if (gradients.size() > 1
        && !formula.parameters().contains(Derivatives.GRADS)
        && gradients.stream().skip(1).anyMatch(Objects::nonNull)) {
      throw new UnsupportedOperationException(
          "%s: a gradient reached a result other than the first, and the formula %s does not take 'grads'"
              .formatted(operator.name(), formula.name()));
    }
  }

  private void run(Formula formula, List<@Nullable Tensor> gradients, List<Input> to, Pass pass) {
    FormulaWatch watch = pass.watch();
    List<Tensor> recorded = watch == null ? null : new ArrayList<>();
    @Nullable Object[] values = new Object[formula.parameters().size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = valueOf(formula, formula.parameters().get(i), gradients, to, recorded);
    }
    if (watch == null || recorded == null || formula.isDerived()) {
      Object computed = formula.apply(values);
      send(formula, watch == null ? ownIfNew(computed, values) : computed, to, pass);
      return;
    }
    List<Edge> sources = Input.in(recorded).stream().map(Input::edge).toList();
    String fault = watch.run(recorded, () -> send(formula, formula.apply(values), to, pass));
    if (fault != null) {
      // The gradients are right. It is only their own gradients that would be wrong.
      Edge refusal =
          new Edge(
              Refusal.unsupported(
                  "%s: the formula %s cannot be differentiated, because it %s. Write it with operators that have gradients."
                      .formatted(operator.name(), formula.name(), fault),
                  sources),
              0);
      to.forEach(
          input ->
              pass.sumAt(input.edge()).add(History.alias(input.zeros(), refusal, operator.name())));
    }
  }

  /**
   * If the pass is recorded, each tensor is a new view with its history, and is added to {@code
   * recorded}.
   */
  private @Nullable Object valueOf(
      Formula formula,
      String name,
      List<@Nullable Tensor> gradients,
      List<Input> to,
      @Nullable List<Tensor> recorded) {
    if (name.equals(Derivatives.WANTED_MARK)) {
      boolean[] wanted = new boolean[formula.group().size()];
      to.forEach(input -> wanted[input.element()] = true);
      return wanted;
    }
    boolean isGradient = name.equals(Derivatives.GRAD) || name.equals(Derivatives.GRADS);
    boolean isShapeOnly = formula.shapeOnly().contains(name);
    Object value =
        !isGradient
            ? saved.get(name, isShapeOnly)
            : name.equals(Derivatives.GRAD)
                ? gradients.get(0)
                : Collections.unmodifiableList(gradients);
    if (!formula.isDerived() && value instanceof Tensor number && number.isNumber()) {
      // A bare number comes as a tensor like the gradient, so that a written formula may compute
      // with it.
      return gradients.stream()
          .filter(Objects::nonNull)
          .findFirst()
          .orElseThrow()
          .newEmpty()
          .fill_(number.item());
    } else if (recorded == null || isShapeOnly) {
      return value;
    }
    UnaryOperator<Tensor> restore =
        tensor -> {
          Tensor alias =
              isGradient
                  ? History.alias(tensor, History.edgeOf(tensor), operator.name())
                  : saved.withHistory(name, tensor);
          recorded.add(alias);
          return alias;
        };
    return name.equals(Derivatives.RESULT)
        ? operator.returns().map(value, restore)
        : Tensors.map(value, restore);
  }

  /**
   * Spares a copy of each gradient that nothing else can refer to. Only a tag can promise that the
   * formula does not.
   */
  private @Nullable Object ownIfNew(@Nullable Object computed, @Nullable Object[] values) {
    if (!operator.tags().has(Tag.KEEPS_NO_REFERENCES) || TensorServices.INSTANCE.isIntercepting()) {
      return computed;
    }
    List<Tensor> known = Tensors.in(computed);
    for (Object value : values) {
      Tensors.collect(value instanceof Record ? operator.returns().tensors(value) : value, known);
    }
    return computed instanceof List<?> list && list.size() <= MOST_COMPARED
        ? list.stream().map(each -> markedIfAlone(each, known)).toList()
        : markedIfAlone(computed, known);
  }

  private static @Nullable Object markedIfAlone(@Nullable Object value, List<Tensor> known) {
    if (!(value instanceof Tensor gradient)
        || gradient.getClass() != Tensor.class
        || gradient.layout() != Layout.STRIDED
        || gradient.isNumber()) {
      return value;
    }
    TensorState state = TensorAccess.state(gradient);
    boolean isAlone =
        state.storage.size() == state.count
            && gradient.isContiguous()
            && StorageAccess.twin(state.storage) == null
            && known.stream()
                    .filter(each -> TensorAccess.state(each).storage == state.storage)
                    .count()
                == 1;
    return isAlone ? new NewGradient(gradient) : value;
  }

  private void send(Formula formula, @Nullable Object computed, List<Input> to, Pass pass) {
    for (Input input : to) {
      if (computed instanceof List<?> list && input.element() >= list.size()) {
        throw wrong(formula, "returned too few gradients");
      }
      Object gradient = computed instanceof List<?> list ? list.get(input.element()) : computed;
      if (gradient instanceof NewGradient own) {
        pass.sumAt(input.edge()).adopt(fit(formula, own.tensor(), input));
      } else if (gradient instanceof PartialGradient partial) {
        if (!Arrays.equals(partial.shape(), input.shape())) {
          throw wrongShape(formula, partial, input);
        }
        partial.addTo.accept(pass.sumAt(input.edge()).writable(input::zeros));
      } else if (gradient instanceof Tensor tensor) {
        pass.sumAt(input.edge()).add(fit(formula, tensor.plain(), input));
      }
    }
  }

  /**
   * A formula may need elements, which Meta tensors lack. Their gradients are known all the same,
   * since each has its argument's shape and dtype.
   */
  private static void sendBlanks(UnsupportedOperationException failure, List<Input> to, Pass pass) {
    for (Input input : to) {
      if (!input.device().equals(Device.META)) {
        throw failure;
      }
      pass.sumAt(input.edge()).add(Ops.empty(input.shape(), input.dtype(), null, Device.META));
    }
  }

  private Tensor fit(Formula formula, Tensor gradient, Input input) {
    Tensor fitted = input.fit(gradient);
    if (fitted == null) {
      throw wrongShape(formula, gradient, input);
    }
    return fitted;
  }

  private IllegalStateException wrongShape(Formula formula, Tensor gradient, Input input) {
    return wrong(
        formula,
        "returned shape %s for an argument of shape %s"
            .formatted(Arrays.toString(gradient.shape()), Arrays.toString(input.shape())));
  }

  private IllegalStateException wrong(Formula formula, String fault) {
    return new IllegalStateException(
        operator.name() + ": the formula " + formula.name() + " " + fault);
  }
}
