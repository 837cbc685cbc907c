package dev.opsmith.optim;

import dev.opsmith.Tensor;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/**
 * Limits the gradients of parameters in place, before an optimizer's step. The methods skip any
 * parameter that has no gradient.
 */
public final class GradientClipping {
  /** Keeps the factor finite for a norm of zero. It is PyTorch's value. */
  private static final double EPSILON = 1e-6;

  private GradientClipping() {}

  /**
   * Scales the gradients so that, taken as one vector, their Euclidean norm is at most {@code
   * maxNorm}.
   *
   * @return the norm before scaling. If it is not finite, the gradients are left unchanged, and you
   *     may want to skip the step.
   */
  public static double byNorm(Collection<? extends Tensor> parameters, double maxNorm) {
    Optimizer.nonNegative("the largest norm", maxNorm);
    List<Tensor> gradients = gradientsOf(parameters);
    double norm =
        gradients.stream()
            .mapToDouble(
                each ->
                    each.linalgVectorNorm(2, null, false, each.dtype().computeType()).getDouble())
            .reduce(0, StrictMath::hypot);
    double factor = maxNorm / (norm + EPSILON);
    if (factor < 1 && Double.isFinite(norm)) {
      gradients.forEach(each -> each.mul_(factor));
    }
    return norm;
  }

  /** Limits each element of the gradients to the range from {@code -limit} to {@code limit}. */
  public static void byValue(Collection<? extends Tensor> parameters, double limit) {
    Optimizer.nonNegative("the limit", limit);
    gradientsOf(parameters).forEach(each -> each.clamp_(-limit, limit));
  }

  /** Tied parameters have one gradient, which counts once. */
  private static List<Tensor> gradientsOf(Collection<? extends Tensor> parameters) {
    return parameters.stream().map(Tensor::grad).filter(Objects::nonNull).distinct().toList();
  }
}
