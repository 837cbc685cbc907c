package dev.opsmith.gradient;

import dev.opsmith.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes back the gradient of a view, as that of some of the elements of a base. */
final class ViewBackward extends Node {
  private final ViewGeometry view;
  private final Edge base;
  private final ViewGeometry ofBase;
  private final long storageSize;

  /** The longer way to the base, through each view in between, if this node is a shortcut. */
  private final @Nullable Edge stepwise;

  ViewBackward(
      ViewGeometry view,
      Edge base,
      ViewGeometry ofBase,
      long storageSize,
      @Nullable Edge stepwise) {
    this.view = view;
    this.base = base;
    this.ofBase = ofBase;
    this.storageSize = storageSize;
    this.stepwise = stepwise;
  }

  @Override
  List<Edge> inputs() {
    return List.of(stepwise == null ? base : stepwise);
  }

  @Override
  void backward(List<GradientSum> outputs, Pass pass) {
    Tensor gradient = only(outputs);
    if (stepwise != null && !pass.takesShortcuts()) {
      pass.sumAt(stepwise).add(gradient);
    } else if (view.isSameAs(ofBase)) {
      pass.sumAt(base).add(gradient);
    } else if (view.isWithin(ofBase)) {
      view.within(ofBase, pass.sumAt(base).writable(ofBase, gradient)).add_(gradient);
    } else {
      pass.sumAt(base).add(ofBase.in(view.spread(gradient, storageSize)));
    }
  }
}
