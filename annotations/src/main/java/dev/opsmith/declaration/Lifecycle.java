package dev.opsmith.declaration;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an overload was called in earlier releases, and what of it may go in later ones.
 *
 * @param constantsForRemoval enum constants, each as {@code argument.constant}
 */
public record Lifecycle(
    List<String> formerNames, @Nullable Deprecation deprecation, List<String> constantsForRemoval) {
  public static final Lifecycle NONE = new Lifecycle(List.of(), null, List.of());

  public boolean isForRemoval() {
    return deprecation != null && deprecation.forRemoval();
  }
}
