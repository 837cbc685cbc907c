package dev.opsmith.gradient;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Computes the gradient for one argument of a call. It is a user's method, or is derived from a
 * pointwise body.
 */
public interface Formula {
  /** Returns what follows "the formula" in a message. */
  String name();

  /**
   * Returns what it takes. The gradients and the result have the names that {@code Derivatives}
   * reserves.
   */
  List<String> parameters();

  /** Returns the argument that a parameter stands for, unless its name is reserved. */
  String argumentFor(String parameter);

  /**
   * Returns whether it is derived from a body. It then takes a bare number as it is, and not as a
   * tensor like the gradient, and sees to its own history.
   */
  boolean isDerived();

  /** Returns the arguments whose gradients it returns as a list, if it is a formula for several. */
  default List<String> group() {
    return List.of();
  }

  default boolean holdsForComplex() {
    return false;
  }

  /** Returns the parameters of which it needs only the shape. */
  Set<String> shapeOnly();

  /**
   * Takes a value for each parameter, and returns a tensor, a list of them, a {@link NewGradient},
   * or null.
   */
  @Nullable Object apply(@Nullable Object[] values);
}
