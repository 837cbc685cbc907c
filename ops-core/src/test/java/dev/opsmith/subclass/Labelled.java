package dev.opsmith.subclass;

import dev.opsmith.Tensor;
import java.util.concurrent.atomic.AtomicInteger;

/** A subclass with a field and no code. */
class Labelled extends Tensor {
  static final AtomicInteger CONSTRUCTED = new AtomicInteger();

  final String label;

  Labelled(Tensor base, String label) {
    super(base);
    this.label = label;
    CONSTRUCTED.incrementAndGet();
  }
}
