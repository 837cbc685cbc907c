package dev.opsmith.aten.layers;

import dev.opsmith.Gradients;
import dev.opsmith.Normalized;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Outputs;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The means and variances that a normalization keeps of the batches that it has been trained on.
 */
final class RunningStatistics {
  private RunningStatistics() {}

  /**
   * Moves those that are given toward a batch's. Nothing is written unless both can be.
   *
   * @param latest has the statistics of each channel, or of each channel of each item
   */
  @SuppressWarnings("try") // The scope is there to be closed.
  static void update(
      @Nullable Tensor runningMean,
      @Nullable Tensor runningVar,
      Tensor input,
      Normalized latest,
      double momentum,
      double eps) {
    if (input.numel() == 0) {
      return;
    }
    Stream.of(runningMean, runningVar).filter(Objects::nonNull).forEach(Outputs::checkWritable);
    long count = input.numel() / latest.mean().numel();
    try (Scope scope = Gradients.disable()) {
      if (runningMean != null) {
        move(runningMean, latest.mean(), momentum);
      }
      if (runningVar != null) {
        Tensor biased = latest.inverseDeviation().pow(-2).sub(eps).clampMin(0);
        move(runningVar, biased.mul((double) count / (double) (count - 1)), momentum);
      }
    }
  }

  private static void move(Tensor running, Tensor latest, double momentum) {
    running.copy_(
        Precision.widen(running)
            .mul(1 - momentum)
            .add(latest.dim() == 1 ? latest : latest.mean(0), momentum));
  }
}
