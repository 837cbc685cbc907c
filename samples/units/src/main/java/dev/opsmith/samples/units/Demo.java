package dev.opsmith.samples.units;

import dev.opsmith.Tensor;

/** Divides metres by seconds, and fails to add them. */
public final class Demo {
  private Demo() {}

  /** Takes no arguments. */
  public static void main(String[] arguments) {
    Tensor distance = new Quantity(Tensor.of(new float[] {100, 400}), Quantity.Unit.METRE);
    Tensor time = new Quantity(Tensor.of(new float[] {10, 50}), Quantity.Unit.SECOND);

    System.out.println(distance.div(time).mean());
    try {
      System.out.println(distance.add(time));
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage());
    }
  }
}
