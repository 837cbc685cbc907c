package dev.opsmith.declaration;

/** The names that a formula's parameters may have beside those of the operator's arguments. */
public final class Derivatives {
  public static final String GRAD = "grad";
  public static final String GRADS = "grads";
  public static final String RESULT = "result";

  /** Follows the name of an argument that has one of those names itself. */
  public static final String ARGUMENT = "_argument";

  /**
   * In a formula for several arguments, the parameter that says which of their gradients are
   * needed.
   */
  public static final String WANTED = "wanted";

  /** Generated code gives {@link #WANTED} this name, which no argument can have. */
  public static final String WANTED_MARK = "?";

  /** Generated code names one of several results by this and its number. */
  public static final String PART_MARK = "#";

  /** Generated code lists each argument of a formula for several behind this. */
  public static final String JOINT_MARK = "+";

  /** Generated code lists this among the names of a formula that holds for complex tensors. */
  public static final String COMPLEX_MARK = "*";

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
