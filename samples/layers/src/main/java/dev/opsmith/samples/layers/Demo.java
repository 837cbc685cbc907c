package dev.opsmith.samples.layers;

import dev.opsmith.Operators;
import dev.opsmith.Tensor;

/** Prints the library's schemas, and calls each operator. */
public final class Demo {
  private Demo() {}

  /** Takes no arguments. */
  public static void main(String[] arguments) {
    Operators.all().stream()
        .filter(operator -> operator.name().startsWith("layers::"))
        .forEach(operator -> System.out.println(operator.schema()));

    Tensor x = Tensor.of(new float[] {-8, 1, 4, 0, 3, 30}, 2, 3);
    System.out.println(LayersOps.softClip(x, 5));
    System.out.println(LayersOps.rmsNorm(x));
    System.out.println(LayersOps.weightedRmsNorm(x, Tensor.of(new float[] {1, 2, 3})));
    System.out.println(LayersOps.rowRange(x));
  }
}
