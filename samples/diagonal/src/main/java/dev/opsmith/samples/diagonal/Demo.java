package dev.opsmith.samples.diagonal;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;

/** Multiplies by a matrix of a trillion elements. */
public final class Demo {
  private Demo() {}

  /** Takes no arguments. */
  public static void main(String[] arguments) {
    Tensor matrix = new Diagonal(Ops.arange(1e6));

    System.out.println(matrix);
    System.out.println(Ops.linear(Ops.ones(1_000_000), matrix.matmul(matrix)));
  }
}
