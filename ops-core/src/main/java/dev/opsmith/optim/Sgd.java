package dev.opsmith.optim;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Tensor;
import dev.opsmith.extra.OpsmithOps;
import java.util.Map;

/**
 * The stochastic gradient descent optimizer. It computes the same updates as PyTorch's {@code SGD}.
 */
public final class Sgd extends Optimizer {
  private static final String VELOCITY = ".momentum_buffer";

  private final double momentum;
  private double weightDecay;
  private boolean nesterov;

  /**
   * Creates an optimizer without momentum for the given parameters, which are keyed by name. Each
   * must be a leaf, so call {@code requireGrad()} on it first.
   */
  public Sgd(Map<String, ? extends Tensor> parameters, double learningRate) {
    this(parameters, learningRate, 0);
  }

  /**
   * Creates an optimizer with momentum for the given parameters, which are keyed by name. Each must
   * be a leaf, so call {@code requireGrad()} on it first.
   *
   * @param momentum the fraction of the previous step that carries over to the next, such as 0.9
   */
  public Sgd(Map<String, ? extends Tensor> parameters, double learningRate, double momentum) {
    super(parameters, learningRate);
    this.momentum = nonNegative("the momentum", momentum);
    if (momentum > 0) {
      addState(VELOCITY, Optimizer::zerosFor);
    }
  }

  /**
   * Sets the weight decay, and returns this optimizer. Each step adds this multiple of a parameter
   * to the gradient that it uses for the update. The default is 0.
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
