package dev.opsmith.testing;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Layout;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the gradient of a random weighting of an operator's first result with finite
 * differences.
 */
final class GradientCheck {
  private static final int ELEMENTS_TRIED = 24;

  private final Operator operator;
  private final Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
  private final List<String> faults = new ArrayList<>();

  private GradientCheck(Operator operator) {
    this.operator = operator;
  }

  static List<String> faults(Operator operator, Map<String, ? extends @Nullable Object> given) {
    GradientCheck check = new GradientCheck(operator);
    try {
      given.forEach(
          (name, value) ->
              check.arguments.put(
                  name,
                  Values.map(
                      value,
                      tensor ->
                          tensor.dtype().isFloatingPoint() ? tensor.to(DType.FLOAT64) : tensor)));
      check.outputs(check.arguments);
    } catch (IllegalArgumentException | UnsupportedOperationException onlyFloat32) {
      if (given.values().stream()
          .flatMap(value -> Tensors.in(value).stream())
          .anyMatch(GradientCheck::isHalf)) {
        return List.of();
      }
      check.arguments.putAll(given);
    }
    if (given.values().stream()
        .flatMap(value -> Tensors.in(value).stream())
        .flatMapToDouble(each -> Arrays.stream(Values.numbersOf(each)))
        .anyMatch(each -> !Double.isFinite(each))) {
      return List.of();
    }
    for (Argument argument : operator.schema().arguments()) {
      for (Tensor input : Tensors.in(check.arguments.get(argument.name()))) {
        if (!argument.isOut()
            && input.dtype().isFloatingPoint()
            && input.layout() == Layout.STRIDED
            && !input.isNumber()
            && input.numel() > 0) {
          check.compareUnlessRefused(argument.name(), input);
        }
      }
    }
    return check.faults;
  }

  /** A half has too few digits for finite differences. */
  private static boolean isHalf(Tensor tensor) {
    return tensor.dtype().isFloatingPoint() && tensor.dtype().computeType() != tensor.dtype();
  }

  private void compareUnlessRefused(String name, Tensor input) {
    try {
      compare(name, input);
    } catch (UnsupportedOperationException noFormulaOrKernel) {
      // A refusal is no wrong gradient.
    }
  }

  private void compare(String name, Tensor input) {
    Tensor leaf = input.detach().clone().requireGrad();
    List<Tensor> outputs = outputs(with(name, input, leaf));
    if (outputs.stream().anyMatch(GradientCheck::isHalf)) {
      return;
    }
    Tensor loss = loss(outputs);
    if (loss.requiresGrad()) {
      loss.backward();
    }
    Tensor gradient = leaf.grad();
    double[] computed = (gradient == null ? leaf.zerosLike() : gradient).toDoubleArray();
    boolean isCoarse =
        Stream.concat(Stream.of(input), outputs.stream())
            .anyMatch(each -> each.dtype() == DType.FLOAT32);
    double step = isCoarse ? 0x1p-7 : 0x1p-20;
    double tolerance = isCoarse ? 3e-2 : 1e-4;
    for (int i :
        new Random(1)
            .ints(0, computed.length)
            .distinct()
            .limit(Math.min(computed.length, ELEMENTS_TRIED))
            .toArray()) {
      double above = (lossAt(name, input, i, step) - loss.getDouble()) / step;
      double below = (loss.getDouble() - lossAt(name, input, i, -step)) / step;
      double slope = (above + below) / 2;
      double nearer = (lossAt(name, input, i, step / 2) - loss.getDouble()) / (step / 2);
      double allowed =
          tolerance * (1 + Math.abs(slope))
              + Math.abs(loss.getDouble()) * (isCoarse ? 1e-6 : 1e-14) / step;
      // At a corner, a step or an infinity, there is no slope to agree with.
      if (Double.isFinite(slope)
          && Math.abs(above - below) <= allowed
          && Math.abs(above - nearer) <= allowed
          && !(Math.abs(computed[i] - slope) <= allowed)) {
        faults.add(
            "gives element %s of '%s' the gradient %s, but the slope is %s"
                .formatted(i, name, computed[i], slope));
        return;
      }
    }
  }

  private double lossAt(String name, Tensor input, int element, double step) {
    double[] values = input.toDoubleArray();
    values[element] += step;
    Tensor moved = input.emptyLike().copy_(Tensor.wrap(values, input.shape()).to(input.device()));
    return loss(outputs(with(name, input, moved))).getDouble();
  }

  private Map<String, @Nullable Object> with(String name, Tensor old, Tensor replacement) {
    Map<String, @Nullable Object> changed = new LinkedHashMap<>(arguments);
    Object value = arguments.get(name);
    changed.put(
        name,
        value instanceof List<?> list
            ? list.stream().<@Nullable Object>map(each -> each == old ? replacement : each).toList()
            : replacement);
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
