package dev.opsmith.declaration;

/** The names that a formula's parameters may have beside those of the operator's arguments. */
public final class Derivatives {
  public static final String GRAD = "grad";
  public static final String GRADS = "grads";
  public static final String RESULT = "result";

  /** Follows the name of an argument that has one of those names itself. */
  public static final String ARGUMENT = "_argument";

  private Derivatives() {}

  /** The argument that a parameter stands for, unless its name is reserved. */
  public static String argumentOf(String parameter) {
    String stem = parameter.substring(0, Math.max(0, parameter.length() - ARGUMENT.length()));
    return parameter.endsWith(ARGUMENT) && isReserved(stem) ? stem : parameter;
  }

  public static boolean isReserved(String name) {
    return name.equals(GRAD) || name.equals(GRADS) || name.equals(RESULT);
  }
}
