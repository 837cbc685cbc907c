package dev.opsmith.gradient;

import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.state.Tensors;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * A step that is no operator, such as the loop of a derived gradient, with the rule for its own
 * gradients.
 */
public final class FusedStep extends Node {
  private static final String OPERANDS = "a saved tensor";

  /** Computes the gradient for one operand, in a shape that the operand broadcasts to. */
  public interface Rule {
    Tensor gradient(int operand, Tensor grad, List<Tensor> operands);
  }

  private final List<Input> inputs;
  private final SavedValues saved;
  private final Rule rule;

  private FusedStep(List<Input> inputs, SavedValues saved, Rule rule) {
    this.inputs = inputs;
    this.saved = saved;
    this.rule = rule;
  }

  /**
   * Computes a new tensor from some operands, and gives it a history if gradients are enabled and
   * one of them has one.
   */
  @SuppressWarnings("try") // The scope is there to be closed.
  public static Tensor run(
      String operator, List<Tensor> operands, Supplier<Tensor> work, Rule rule) {
    List<Input> inputs = GradientMode.isEnabled() ? Input.in(operands) : List.of();
    if (inputs.isEmpty()) {
      return work.get();
    }
    SavedValues saved = new SavedValues(operator);
    saved.keep(OPERANDS, operands, Tensors::map, /* shapeOnly= */ false, List.of());
    try (Scope scope = GradientMode.disable()) {
      return History.alias(work.get(), new Edge(new FusedStep(inputs, saved, rule), 0), operator);
    }
  }

  @Override
  List<Edge> inputs() {
    return inputs.stream().map(Input::edge).toList();
  }

  @Override
  void free() {
    saved.free();
  }

  @Override
  void backward(List<GradientSum> outputs, Pass pass) {
    List<Tensor> operands = Tensors.in(saved.get(OPERANDS, /* shapeOnly= */ false));
    if (pass.watch() != null) {
      operands.replaceAll(tensor -> saved.withHistory(OPERANDS, tensor));
    }
    for (Input input : inputs) {
      if (pass.wants(input.edge())) {
        Tensor gradient = rule.gradient(input.element(), only(outputs), operands);
        pass.sumAt(input.edge()).add(Objects.requireNonNull(input.fit(gradient)));
      }
    }
  }
}
