package dev.opsmith.optim;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Tensor;
import dev.opsmith.extra.OpsmithOps;
import java.util.Map;

/** Stochastic gradient descent, with the meaning of PyTorch's {@code SGD}. */
public final class Sgd extends Optimizer {
  private static final String VELOCITY = ".momentum_buffer";

  private final double momentum;
  private double weightDecay;
  private boolean nesterov;

  /** Takes leaves by their names, and uses no momentum. */
  public Sgd(Map<String, ? extends Tensor> parameters, double learningRate) {
    this(parameters, learningRate, 0);
  }

  /**
   * Takes leaves by their names, and the share of the last step that the next one keeps, such as
   * 0.9.
   */
  public Sgd(Map<String, ? extends Tensor> parameters, double learningRate, double momentum) {
    super(parameters, learningRate);
    this.momentum = nonNegative("the momentum", momentum);
    if (momentum > 0) {
      addState(VELOCITY, Optimizer::zerosFor);
    }
  }

  /**
   * Adds this multiple of each parameter to its gradient, and returns this optimizer. The default
   * is 0.
   */
  public Sgd weightDecay(double weightDecay) {
    this.weightDecay = nonNegative("the weight decay", weightDecay);
    return this;
  }

  /** Switches to Nesterov's form of momentum, and returns this optimizer. */
  public Sgd nesterov() {
    check(momentum > 0, "Nesterov's method needs a momentum above 0");
    this.nesterov = true;
    return this;
  }

  @Override
  void update(String name, Tensor parameter, Tensor grad) {
    OpsmithOps.sgdStep(
        parameter,
        grad,
        momentum > 0 ? stateOf(name + VELOCITY) : null,
        learningRate(),
        momentum,
        weightDecay,
        nesterov);
  }
}
