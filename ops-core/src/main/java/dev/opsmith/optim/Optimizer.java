package dev.opsmith.optim;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Gradients;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Ops;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.gradient.History;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.syntax.Spelling;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Updates a model's parameters in place, using their gradients.
 *
 * <pre>{@code
 * Optimizer optimizer = new AdamW(Map.of("weight", weight, "bias", bias), 1e-3);
 * Gradients.backwardAndFree(loss);
 * optimizer.step();
 * optimizer.clearGrad();
 * }</pre>
 *
 * <p>For parameters that need different settings, use an optimizer for each group. An optimizer is
 * not thread-safe.
 */
public abstract class Optimizer {
  /**
   * A tensor that has several names is here once, under the first of them in alphabetical order.
   */
  private final Map<String, Tensor> parameters = new LinkedHashMap<>();

  private final Map<String, Tensor> state = new LinkedHashMap<>();
  private double learningRate;

  Optimizer(Map<String, ? extends Tensor> parameters, double learningRate) {
    check(!parameters.isEmpty(), "an optimizer needs at least one parameter");
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    new TreeMap<>(parameters)
        .forEach(
            (name, tensor) -> {
              check(
                  History.isLeaf(tensor),
                  "the parameter '%s' would never get a gradient; call requireGrad() on it",
                  name);
              if (seen.add(TensorAccess.state(tensor))) {
                this.parameters.put(name, tensor.plain());
              }
            });
    this.learningRate = nonNegative("the learning rate", learningRate);
  }

  /** Updates each parameter that has a gradient. This does not change or clear the gradients. */
  @SuppressWarnings("try") // The scope is there to be closed.
  public final void step() {
    try (Scope scope = Gradients.disable()) {
      parameters.forEach(
          (name, parameter) -> {
            Tensor grad = parameter.grad();
            if (grad != null) {
              update(name, parameter, grad);
            }
          });
    }
  }

  /** Discards the gradient of each parameter. */
  public final void clearGrad() {
    parameters.values().forEach(Tensor::clearGrad);
  }

  /** Returns the learning rate. */
  public final double learningRate() {
    return learningRate;
  }

  /** Sets the learning rate for later steps. Call this between steps to follow a schedule. */
  public final void setLearningRate(double learningRate) {
    this.learningRate = nonNegative("the learning rate", learningRate);
  }

  /**
   * Returns a copy of the optimizer's state, which you can save with {@code Safetensors.write}.
   * Each key is a parameter's name followed by PyTorch's name for the value, as in {@code
   * weight.exp_avg}. The state does not include the parameters themselves or the optimizer's
   * settings.
   */
  public final Map<String, Tensor> state() {
    Map<String, Tensor> copies = new LinkedHashMap<>(state);
    copies.replaceAll((name, tensor) -> tensor.clone());
    return copies;
  }

  /**
   * Restores a state that {@link #state} returned for the same parameters.
   *
   * @throws IllegalArgumentException if a name is missing or unknown, or a shape or a dtype
   *     differs. The optimizer is then unchanged.
   */
  public final void loadState(Map<String, ? extends Tensor> saved) {
    for (String name : saved.keySet()) {
      if (!state.containsKey(name)) {
        throw Arguments.refuse(
            "loadState: this optimizer has no '%s'; the nearest names are %s",
            name, Spelling.closest(name, state.keySet()));
      }
    }
    Map<String, Tensor> loaded = new LinkedHashMap<>();
    state.forEach(
        (name, own) -> {
          Tensor given = saved.get(name);
          if (given == null) {
            throw Arguments.refuse("loadState: '%s' is missing", name);
          }
          check(
              given.dtype() == own.dtype() && Arrays.equals(given.shape(), own.shape()),
              "loadState: '%s' is %s, but must be %s",
              name,
              given,
              own);
          loaded.put(name, given.plain().detach().to(own.device()).clone(MemoryFormat.CONTIGUOUS));
        });
    state.putAll(loaded);
  }

  abstract void update(String name, Tensor parameter, Tensor grad);

  /** Gives each parameter a tensor of state with this suffix. */
  final void addState(String suffix, UnaryOperator<Tensor> initial) {
    parameters.forEach((name, parameter) -> state.put(name + suffix, initial.apply(parameter)));
  }

  final Tensor stateOf(String name) {
    return Objects.requireNonNull(state.get(name));
  }

  /** The state of a half is float32, since small updates would be rounded away. */
  static Tensor zerosFor(Tensor parameter) {
    return Ops.zeros(parameter.shape(), parameter.dtype().computeType(), null, parameter.device());
  }

  static double nonNegative(String what, double value) {
    check(
        value >= 0 && Double.isFinite(value),
        "%s is %s, and must be finite and not negative",
        what,
        value);
    return value;
  }
}
