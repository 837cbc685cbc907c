package dev.opsmith.extra.fused;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Mutable;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The update of one parameter by an optimizer. The classes of {@code dev.opsmith.optim} call these.
 */
@ParamDoc(name = "parameter", text = "the floating-point tensor to update in place")
@ParamDoc(
    name = "grad",
    text = "the gradient of the loss, with the shape and dtype of {@code parameter}")
@ParamDoc(name = "learningRate", text = "the factor that sets the size of the step")
public final class OptimizerSteps {
  /** The elements that stay in the first-level cache between two loops. */
  private static final int BLOCK = 1024;

  private static final double NANOS_PER_ELEMENT = 1;

  private OptimizerSteps() {}

  /**
   * Updates a parameter in place by one step of stochastic gradient descent, as PyTorch's {@code
   * SGD} does.
   *
   * <p>With {@code g = grad + weightDecay * parameter}, the velocity becomes {@code momentum *
   * velocity + g}, and the learning rate times that is subtracted from the parameter. Without a
   * velocity, {@code g} takes its place.
   *
   * @param velocity the momentum buffer, which starts as zeros and is updated in place, or null for
   *     no momentum; it has the shape of the parameter, and is float64 for a float64 parameter and
   *     otherwise float32
   * @param momentum the share of the old velocity that is kept; it is not used without a velocity
   * @param weightDecay the factor of the L2 penalty, whose product with the parameter is added to
   *     the gradient
   * @param nesterov whether to use Nesterov momentum, which steps along {@code g + momentum *
   *     velocity} with the new velocity
   */
  @Op("sgd_step")
  @Composite
  public static void sgdStep(
      @Mutable Tensor parameter,
      Tensor grad,
      @Mutable @Nullable Tensor velocity,
      double learningRate,
      double momentum,
      double weightDecay,
      boolean nesterov) {
    checkArguments(parameter, grad, velocity);
    Tensor old = Precision.widen(parameter);
    Tensor slope = Precision.widen(grad).add(old, weightDecay);
    Tensor moved = velocity == null ? slope : slope.add(velocity, momentum);
    parameter.copy_(
        old.sub(velocity != null && nesterov ? slope.add(moved, momentum) : moved, learningRate));
    if (velocity != null) {
      velocity.copy_(moved);
    }
  }

  /**
   * Updates a parameter in place by one step of AdamW, which is Adam with decoupled weight decay,
   * as PyTorch's {@code AdamW} does.
   *
   * <p>The two running means start as zeros, and are updated in place. They have the shape of the
   * parameter, and are float64 for a float64 parameter and otherwise float32.
   *
   * @param average the running mean of the gradient
   * @param averageSquare the running mean of the squared gradient
   * @param step the number of this step, counted from 1, which is used to correct the bias of the
   *     running means
   * @param beta1 the share of the running mean of the gradient that is kept in each step
   * @param beta2 the share of the running mean of the squared gradient that is kept in each step
   * @param eps a small number that is added to the root of the corrected mean square, to avoid a
   *     division by zero
   * @param weightDecay the rate of decay; the parameter is first multiplied by {@code 1 -
   *     learningRate * weightDecay}
   */
  @Op("adamw_step")
  @Composite
  public static void adamwStep(
      @Mutable Tensor parameter,
      Tensor grad,
      @Mutable Tensor average,
      @Mutable Tensor averageSquare,
      long step,
      double learningRate,
      double beta1,
      double beta2,
      double eps,
      double weightDecay) {
    checkAdam(parameter, grad, average, averageSquare, step);
    Tensor slope = Precision.widen(grad);
    Tensor first = average.mul(beta1).add(slope, 1 - beta1);
    Tensor second = averageSquare.mul(beta2).add(slope.mul(slope), 1 - beta2);
    Tensor direction = first.div(second.sqrt().div(Math.sqrt(correction(beta2, step))).add(eps));
    parameter.copy_(
        Precision.widen(parameter)
            .mul(1 - learningRate * weightDecay)
            .sub(direction, learningRate / correction(beta1, step)));
    average.copy_(first);
    averageSquare.copy_(second);
  }

  @Kernel(value = "opsmith::sgd_step", backend = Cpu.class)
  static void fusedSgd(
      Tensor parameter,
      Tensor grad,
      @Nullable Tensor velocity,
      double learningRate,
      double momentum,
      double weightDecay,
      boolean nesterov) {
    checkArguments(parameter, grad, velocity);
    if (!areOwnFloats(parameter, grad, velocity)) {
      sgdStep(parameter, grad, velocity, learningRate, momentum, weightDecay, nesterov);
      return;
    }
    float[] p = parameter.storage().floats();
    float[] g = grad.storage().floats();
    float[] v = velocity == null ? null : velocity.storage().floats();
    inBlocks(
        p.length,
        (start, end) -> {
          if (v != null) {
            combine(v, (float) momentum, g, 1, start, end);
            if (weightDecay != 0) {
              combine(v, 1, p, (float) weightDecay, start, end);
            }
          }
          if (v == null || nesterov) {
            combine(
                p, (float) (1 - learningRate * weightDecay), g, (float) -learningRate, start, end);
          }
          if (v != null) {
            combine(p, 1, v, (float) (-learningRate * (nesterov ? momentum : 1)), start, end);
          }
        });
  }

  @Kernel(value = "opsmith::adamw_step", backend = Cpu.class)
  static void fusedAdamw(
      Tensor parameter,
      Tensor grad,
      Tensor average,
      Tensor averageSquare,
      long step,
      double learningRate,
      double beta1,
      double beta2,
      double eps,
      double weightDecay) {
    checkAdam(parameter, grad, average, averageSquare, step);
    if (!areOwnFloats(parameter, grad, average, averageSquare)) {
      adamwStep(
          parameter,
          grad,
          average,
          averageSquare,
          step,
          learningRate,
          beta1,
          beta2,
          eps,
          weightDecay);
      return;
    }
    float[] p = parameter.storage().floats();
    float[] g = grad.storage().floats();
    float[] first = average.storage().floats();
    float[] second = averageSquare.storage().floats();
    // Scaling eps and the rate takes a division out of the loop.
    double root = Math.sqrt(correction(beta2, step));
    float rate = (float) (learningRate * root / correction(beta1, step));
    inBlocks(
        p.length,
        (start, end) -> {
          combine(first, (float) beta1, g, (float) (1 - beta1), start, end);
          combineSquares(second, (float) beta2, g, (float) (1 - beta2), start, end);
          adapt(
              p,
              first,
              second,
              start,
              end,
              (float) (1 - learningRate * weightDecay),
              rate,
              (float) (eps * root));
        });
  }

  private static void inBlocks(int length, Parallel.Range body) {
    Parallel.forEach(
        length,
        NANOS_PER_ELEMENT,
        (from, to) -> {
          for (int start = from, count; (count = Math.min(BLOCK, to - start)) > 0; start += count) {
            body.run(start, start + count);
          }
        });
  }

  // C2 vectorizes each of these loops, because its arrays share their index and it writes only one
  // of them.

  private static void combine(float[] out, float kept, float[] x, float share, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = kept * out[i] + share * x[i];
    }
  }

  private static void combineSquares(
      float[] out, float kept, float[] x, float share, int from, int to) {
    for (int i = from; i < to; i++) {
      out[i] = kept * out[i] + share * (x[i] * x[i]);
    }
  }

  private static void adapt(
      float[] p,
      float[] first,
      float[] second,
      int from,
      int to,
      float kept,
      float rate,
      float eps) {
    for (int i = from; i < to; i++) {
      p[i] = kept * p[i] - rate * (first[i] / ((float) Math.sqrt(second[i]) + eps));
    }
  }

  /** Returns the share of a running mean that does not come from the zeros that it started as. */
  private static double correction(double beta, long step) {
    return 1 - StrictMath.pow(beta, (double) step);
  }

  /** Returns whether each tensor fills a float32 storage of its own, in row-major order. */
  private static boolean areOwnFloats(@Nullable Tensor... tensors) {
    Set<Storage> seen = new HashSet<>();
    return Stream.of(tensors)
        .filter(Objects::nonNull)
        .allMatch(
            each ->
                each.dtype() == DType.FLOAT32
                    && each.isContiguous()
                    && each.storage().size() == each.numel()
                    && seen.add(each.storage()));
  }

  private static void checkAdam(
      Tensor parameter, Tensor grad, Tensor average, Tensor averageSquare, long step) {
    checkArguments(parameter, grad, average, averageSquare);
    check(step > 0, "step is %s, and must be at least 1", step);
  }

  private static void checkArguments(Tensor parameter, Tensor grad, @Nullable Tensor... states) {
    Arguments.anyFloating(parameter);
    Arguments.sameDtype(parameter, grad);
    check(
        Arrays.equals(parameter.shape(), grad.shape()),
        "the gradient is %s, but the parameter is %s",
        grad,
        parameter);
    Outputs.checkWritable(parameter);
    for (Tensor state : states) {
      if (state != null) {
        DType dtype = parameter.dtype().computeType();
        check(
            state.dtype() == dtype && Arrays.equals(state.shape(), parameter.shape()),
            "the state is %s, but must be %s %s",
            state,
            dtype,
            parameter.shape());
        Outputs.checkWritable(state);
      }
    }
  }
}
