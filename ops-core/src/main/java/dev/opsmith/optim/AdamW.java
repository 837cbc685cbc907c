package dev.opsmith.optim;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.extra.OpsmithOps;
import java.util.Map;

/**
 * The Adam optimizer with decoupled weight decay. It computes the same updates as PyTorch's {@code
 * AdamW}, and has the same defaults.
 */
public final class AdamW extends Optimizer {
  private static final String STEP = ".step";
  private static final String AVERAGE = ".exp_avg";
  private static final String AVERAGE_SQUARE = ".exp_avg_sq";

  private double beta1 = 0.9;
  private double beta2 = 0.999;
  private double epsilon = 1e-8;
  private double weightDecay = 0.01;

  /**
   * Creates an optimizer for the given parameters, which are keyed by name. Each must be a leaf, so
   * call {@code requireGrad()} on it first.
   */
  public AdamW(Map<String, ? extends Tensor> parameters, double learningRate) {
    super(parameters, learningRate);
    addState(STEP, parameter -> Tensor.zeros(DType.INT64));
    addState(AVERAGE, Optimizer::zerosFor);
    addState(AVERAGE_SQUARE, Optimizer::zerosFor);
  }

  /**
   * Sets the decay rates of the running means of the gradient and of its square, and returns this
   * optimizer. The defaults are 0.9 and 0.999.
   */
  public AdamW betas(double beta1, double beta2) {
    check(
        beta1 >= 0 && beta1 < 1 && beta2 >= 0 && beta2 < 1,
        "the betas are %s and %s, and must be at least 0 and below 1",
        beta1,
        beta2);
    this.beta1 = beta1;
    this.beta2 = beta2;
    return this;
  }

  /**
   * Sets the small number that is added to the denominator of each update, and returns this
   * optimizer. The default is 1e-8.
   */
  public AdamW epsilon(double epsilon) {
    this.epsilon = nonNegative("epsilon", epsilon);
    return this;
  }

  /**
   * Sets the weight decay, and returns this optimizer. Each step shrinks the parameters by a
   * fraction that equals the weight decay times the learning rate. The default is 0.01, and 0 gives
   * Adam.
   */
  public AdamW weightDecay(double weightDecay) {
    this.weightDecay = nonNegative("the weight decay", weightDecay);
    return this;
  }

  @Override
  void update(String name, Tensor parameter, Tensor grad) {
    Tensor steps = stateOf(name + STEP);
    OpsmithOps.adamwStep(
        parameter,
        grad,
        stateOf(name + AVERAGE),
        stateOf(name + AVERAGE_SQUARE),
        steps.getLong() + 1,
        learningRate(),
        beta1,
        beta2,
        epsilon,
        weightDecay);
    steps.add_(1);
  }
}
