package dev.opsmith.declaration;

/** A mistake in one declaration, and the part of it that is at fault. */
public record Finding(ProblemKind mistake, Part part, int index, String message) {
  /** A part of a declaration. The index counts parameters, or returns for {@link #RETURN_NAME}. */
  public enum Part {
    METHOD,
    OPERATOR_NAME,
    OVERLOAD_NAME,
    FORMER_NAME,
    RETURN_NAME,
    PARAMETER,
    PARAMETER_NAME,
    DEFAULT
  }

  public static Finding of(ProblemKind mistake, Part part, int index, Object... details) {
    return new Finding(mistake, part, index, mistake.message(details));
  }

  public static Finding onMethod(ProblemKind mistake, Object... details) {
    return of(mistake, Part.METHOD, 0, details);
  }
}
