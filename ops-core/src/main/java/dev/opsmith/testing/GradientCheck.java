package dev.opsmith.testing;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Gradients;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Operator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.schema.Argument;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the gradient of a random weighting of an operator's first result with finite
 * differences. For the second order, it does the same for a random weighting of those gradients.
 */
final class GradientCheck {
  private static final int ELEMENTS_TRIED = 24;
  private static final int ELEMENTS_TRIED_AGAIN = 6;

  /** A floating-point tensor among the arguments. */
  private record Variable(String name, Tensor original) {
    /** Returns its real numbers, of which a complex element has two. */
    Tensor tensor() {
      return original.dtype().isComplex() ? original.detach().viewAsReal() : original;
    }
  }

  /** A number whose gradient is checked, given the tensor that stands for one variable. */
  private interface Objective {
    Tensor at(Variable variable, Tensor value);
  }

  private final Operator operator;
  private final Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
  private final List<String> faults = new ArrayList<>();

  private GradientCheck(Operator operator) {
    this.operator = operator;
  }

  /** The faults of the gradients, and those of their gradients. */
  record Faults(List<String> firstOrder, List<String> secondOrder) {
    static final Faults NONE = new Faults(List.of(), List.of());
  }

  static Faults faults(
      Operator operator, Map<String, ? extends @Nullable Object> given, boolean hasSecondOrder) {
    GradientCheck check = new GradientCheck(operator);
    try {
      given.forEach(
          (name, value) ->
              check.arguments.put(
                  name,
                  Values.map(
                      value,
                      tensor ->
                          tensor.dtype().realType().isFloatingPoint()
                              ? tensor.to(tensor.dtype().promote(DType.FLOAT64))
                              : tensor)));
      check.outputs(check.arguments);
    } catch (IllegalArgumentException | UnsupportedOperationException onlyFloat32) {
      if (given.values().stream()
          .flatMap(value -> Tensors.in(value).stream())
          .anyMatch(GradientCheck::isHalf)) {
        return Faults.NONE;
      }
      check.arguments.putAll(given);
    }
    if (given.values().stream()
        .flatMap(value -> Tensors.in(value).stream())
        .flatMapToDouble(each -> Arrays.stream(Values.numbersOf(each)))
        .anyMatch(each -> !Double.isFinite(each))) {
      return Faults.NONE;
    }
    List<Variable> variables = new ArrayList<>();
    for (Argument argument : operator.schema().arguments()) {
      for (Tensor input : Tensors.in(check.arguments.get(argument.name()))) {
        if (!argument.isOut()
            && input.dtype().realType().isFloatingPoint()
            && input.layout() == Layout.STRIDED
            && !input.isNumber()
            && input.numel() > 0) {
          variables.add(new Variable(argument.name(), input));
        }
      }
    }
    variables.removeIf(
        each -> !check.compareUnlessRefused(each, check::firstOrder, ELEMENTS_TRIED, "gradient"));
    if (!hasSecondOrder || !check.faults.isEmpty()) {
      return new Faults(check.faults, List.of());
    }
    for (Variable each : variables) {
      check.compareUnlessRefused(
          each,
          (variable, value) -> check.secondOrder(variables, variable, value),
          ELEMENTS_TRIED_AGAIN,
          "second-order gradient");
    }
    return new Faults(List.of(), check.faults);
  }

  /** A half has too few digits for finite differences. */
  private static boolean isHalf(Tensor tensor) {
    return tensor.dtype().isFloatingPoint() && tensor.dtype().computeType() != tensor.dtype();
  }

  /** Returns false if the gradient is refused, which is no wrong gradient, or cannot be checked. */
  private boolean compareUnlessRefused(
      Variable variable, Objective objective, int elements, String what) {
    List<Tensor> outputs = outputs(arguments);
    if (outputs.stream().anyMatch(GradientCheck::isHalf)) {
      return false;
    }
    boolean isCoarse =
        Stream.concat(Stream.of(variable.tensor()), outputs.stream())
            .anyMatch(each -> each.dtype() == DType.FLOAT32);
    try {
      compare(variable, objective, elements, what, isCoarse);
      return true;
    } catch (UnsupportedOperationException noFormulaOrKernel) {
      return false;
    }
  }

  private void compare(
      Variable variable, Objective objective, int elements, String what, boolean isCoarse) {
    Tensor leaf = variable.tensor().detach().clone().requireGrad();
    Tensor loss = objective.at(variable, leaf);
    if (loss.requiresGrad()) {
      loss.backward();
    }
    Tensor gradient = leaf.grad();
    double[] computed = (gradient == null ? leaf.zerosLike() : gradient).toDoubleArray();
    double value = loss.getDouble();
    double step = isCoarse ? 0x1p-7 : 0x1p-20;
    double tolerance = isCoarse ? 3e-2 : 1e-4;
    for (int i :
        new Random(1)
            .ints(0, computed.length)
            .distinct()
            .limit(Math.min(computed.length, elements))
            .toArray()) {
      DoubleUnaryOperator slopeOver =
          by -> (objective.at(variable, moved(variable.tensor(), i, by)).getDouble() - value) / by;
      double above = slopeOver.applyAsDouble(step);
      double below = slopeOver.applyAsDouble(-step);
      double slope = (above + below) / 2;
      double nearer = slopeOver.applyAsDouble(step / 2);
      double allowed =
          tolerance * (1 + Math.abs(slope)) + Math.abs(value) * (isCoarse ? 1e-6 : 1e-14) / step;
      // At a corner, a step or an infinity, there is no slope to agree with.
      if (Double.isFinite(slope)
          && Math.abs(above - below) <= allowed
          && Math.abs(above - nearer) <= allowed
          && !(Math.abs(computed[i] - slope) <= allowed)) {
        faults.add(
            "gives element %s of '%s' the %s %s, but the slope is %s"
                .formatted(i, variable.name(), what, computed[i], slope));
        return;
      }
    }
  }

  private Tensor firstOrder(Variable variable, Tensor value) {
    return loss(outputs(with(arguments, variable, value)));
  }

  /** The squares make the gradient that a formula is given vary too. */
  private Tensor secondOrder(List<Variable> all, Variable variable, Tensor value) {
    Map<String, @Nullable Object> given = arguments;
    List<Tensor> leaves = new ArrayList<>();
    for (Variable each : all) {
      Tensor leaf =
          each.equals(variable)
              ? value.requireGrad()
              : each.tensor().detach().clone().requireGrad();
      leaves.add(leaf);
      given = with(given, each, leaf);
    }
    List<Tensor> curved =
        outputs(given).stream().map(each -> each.add(each.mul(each), 0.25)).toList();
    return loss(Gradients.of(loss(curved), leaves.toArray(Tensor[]::new)));
  }

  private static Tensor moved(Tensor input, int element, double step) {
    double[] values = input.toDoubleArray();
    values[element] += step;
    return input.detach().emptyLike().copy_(Tensor.wrap(values, input.shape()).to(input.device()));
  }

  private static Map<String, @Nullable Object> with(
      Map<String, @Nullable Object> given, Variable variable, Tensor replacement) {
    Map<String, @Nullable Object> changed = new LinkedHashMap<>(given);
    changed.put(
        variable.name(),
        Tensors.map(
            given.get(variable.name()),
            each ->
                each != variable.original()
                    ? each
                    : each.dtype().isComplex()
                        ? replacement.clone(MemoryFormat.CONTIGUOUS).viewAsComplex()
                        : replacement));
    return changed;
  }

  /** The floating-point tensors of the first result, or else those that are written. */
  private List<Tensor> outputs(Map<String, @Nullable Object> given) {
    SampleCall call =
        SampleCall.run(
            operator,
            given,
            (argument, tensor) -> SampleCall.writes(operator, argument) ? tensor.clone() : tensor);
    return Tensors.in(call.returns().isEmpty() ? call.written() : call.returns().get(0)).stream()
        .map(each -> each.layout() == Layout.STRIDED ? each : each.toDense())
        .map(each -> each.dtype().isComplex() ? each.viewAsReal() : each)
        .filter(each -> each.dtype().isFloatingPoint())
        .toList();
  }

  private static Tensor loss(List<Tensor> outputs) {
    Generator generator = Generator.seeded(1);
    Tensor loss = Tensor.zeros(DType.FLOAT64);
    for (Tensor output : outputs) {
      Tensor dense = output.layout() == Layout.STRIDED ? output : output.toDense();
      loss =
          loss.add(
              dense
                  .to(Device.CPU, DType.FLOAT64)
                  .mul(Ops.randn(output.shape(), generator, DType.FLOAT64))
                  .sum());
    }
    return loss;
  }
}
