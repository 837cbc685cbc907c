package dev.opsmith.declaration;

/** The names that a formula's parameters may have beside those of the operator's arguments. */
public final class Derivatives {
  public static final String GRAD = "grad";
  public static final String GRADS = "grads";
  public static final String RESULT = "result";

  private Derivatives() {}

  public static boolean isReserved(String name) {
    return name.equals(GRAD) || name.equals(GRADS) || name.equals(RESULT);
  }
}
