package dev.opsmith.declaration;

import dev.opsmith.syntax.Strings;

/**
 * What a {@code @Deprecated} says.
 *
 * @param since empty if it names no version
 */
public record Deprecation(String since, boolean forRemoval) {
  /** Returns words such as {@code deprecated since "1.2", for removal}, on one line. */
  @Override
  public String toString() {
    return "deprecated"
        + (since.isEmpty() ? "" : " since " + Strings.quote(since))
        + (forRemoval ? ", for removal" : "");
  }
}
