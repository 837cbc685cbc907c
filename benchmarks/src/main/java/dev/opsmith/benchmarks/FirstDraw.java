package dev.opsmith.benchmarks;

import dev.opsmith.Tensor;

/** A whole process, which draws once. */
public final class FirstDraw {
  private FirstDraw() {}

  /** Takes no arguments. */
  public static void main(String[] arguments) {
    System.out.println(Tensor.of(new float[] {1, 2, 3}).multinomial(1).getLong(0));
  }
}
