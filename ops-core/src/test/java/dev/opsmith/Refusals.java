package dev.opsmith;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.function.Executable;

/** Asserts that a call is refused, and says why. */
public final class Refusals {
  private Refusals() {}

  public static void assertRefused(Executable call, String... fragments) {
    IllegalArgumentException e = assertThrows(IllegalArgumentException.class, call);
    for (String fragment : fragments) {
      assertThat(e).hasMessageThat().contains(fragment);
    }
  }
}
