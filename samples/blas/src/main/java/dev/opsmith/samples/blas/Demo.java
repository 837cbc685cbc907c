package dev.opsmith.samples.blas;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;

/** Runs a layer on OpenBLAS, and takes its gradient there. */
public final class Demo {
  private Demo() {}

  /** Takes no arguments. */
  public static void main(String[] arguments) {
    Tensor input = Ops.arange(6.0).view(2, 3).to(Blas.DEVICE);
    Tensor weight = Ops.ones(2, 3).to(Blas.DEVICE);

    System.out.println(Ops.linear(input, weight).sqrt());
    Ops.linear(input, weight.requireGrad()).sum().backward();
    System.out.println(weight.grad());
  }
}
