package dev.opsmith.library;

import dev.opsmith.refusal.Refusals;

/** The versions of the contract between generated code and the run time. */
final class GeneratedFormat {
  /** From this format on, an operator adds its name to a refusal that passes through it. */
  private static final int NAMES_REFUSALS = 2;

  private static final int NEWEST = 3;

  private GeneratedFormat() {}

  static void check(Class<?> generated, int format) {
    if (format > NEWEST) {
      throw new IllegalStateException(
          "%s was built by a newer Opsmith processor (format %s) than this run time reads (%s); upgrade opsmith-core"
              .formatted(generated.getName(), format, NEWEST));
    }
  }

  /** Returns what an operator is to throw when generated code of this format has thrown. */
  static IllegalArgumentException leaving(
      int format, String operator, IllegalArgumentException thrown) {
    return format < NAMES_REFUSALS ? thrown : Refusals.leaving(operator, thrown);
  }
}
