package dev.opsmith.gradient;

import dev.opsmith.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where gradients end up. */
final class Leaf extends Node {
  private @Nullable Tensor gradient;

  @Override
  List<Edge> inputs() {
    return List.of();
  }

  /** The sum is a new tensor each time, so one that a caller holds never changes. */
  @Override
  synchronized void backward(List<GradientSum> outputs, Pass pass) {
    gradient = gradient == null ? outputs.get(0).take() : gradient.add(only(outputs));
  }

  synchronized @Nullable Tensor gradient() {
    return gradient;
  }

  synchronized void clear() {
    gradient = null;
  }
}
