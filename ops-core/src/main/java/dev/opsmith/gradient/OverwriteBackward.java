package dev.opsmith.gradient;

import dev.opsmith.Tensor;
import java.util.List;

/** Passes back the gradient of a base or a whole storage, of which a part was written. */
final class OverwriteBackward extends Node {
  private final ViewGeometry written;
  private final Edge values;
  private final Edge rest;
  private final ViewGeometry ofRest;
  private final ViewGeometry all;

  OverwriteBackward(
      ViewGeometry written, Edge values, Edge rest, ViewGeometry ofRest, ViewGeometry all) {
    this.written = written;
    this.values = values;
    this.rest = rest;
    this.ofRest = ofRest;
    this.all = all;
  }

  @Override
  List<Edge> inputs() {
    return List.of(values, rest);
  }

  @Override
  void backward(List<GradientSum> outputs, Pass pass) {
    // The gradient is handed on without a copy, so that a write costs only what it wrote.
    Tensor whole = outputs.get(0).writable(all, only(outputs));
    Tensor part = written.within(all, whole);
    pass.sumAt(values).add(part.clone());
    part.fill_(0);
    Tensor others = ofRest.within(all, whole);
    if (ofRest.isDense()) {
      pass.sumAt(rest).adopt(others);
    } else {
      pass.sumAt(rest).add(others);
    }
  }
}
