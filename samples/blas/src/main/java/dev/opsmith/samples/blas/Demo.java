package dev.opsmith.samples.blas;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;

/** Runs a layer on OpenBLAS, takes its gradient there, and then runs a whole program there. */
public final class Demo {
  private Demo() {}

  /** Takes no arguments. */
  public static void main(String[] arguments) {
    Tensor input = Ops.arange(6.0).view(2, 3).to(Blas.DEVICE);
    Tensor weight = Ops.ones(2, 3).to(Blas.DEVICE);

    System.out.println(Ops.linear(input, weight).sqrt());
    Ops.linear(input, weight.requireGrad()).sum().backward();
    System.out.println(weight.grad());

    // A model that was loaded from a .pt2 file moves in the same way.
    Tensor hidden = Ops.ones(4, 3);
    Program model = Program.trace(x -> Ops.linear(x, hidden).softmax(1), Ops.zeros(2, 3));
    System.out.println(model.to(Blas.DEVICE).run(input).get(0));
  }
}
