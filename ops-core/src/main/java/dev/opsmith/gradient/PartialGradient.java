package dev.opsmith.gradient;

import dev.opsmith.Tensor;
import java.util.function.Consumer;

/** A formula's result that is zero in most places, as a way to add it to a running total. */
public final class PartialGradient extends Tensor {
  final Consumer<Tensor> addTo;

  public PartialGradient(Tensor argument, Consumer<Tensor> addTo) {
    super(argument.dtype(), argument.shape());
    this.addTo = addTo;
  }
}
