package dev.opsmith.listing;

/** A difference between two releases, and its reason. */
public record Change(Effect effect, String overload, String reason) {
  /** Whom a change concerns. */
  public enum Effect {
    BREAKS_CALLS_BY_NAME,
    BREAKS_JAVA_CALLERS,
    BREAKS_BACKENDS,
    BACKENDS_ADD,
    BACKENDS_MAY_DROP;

    public boolean isBreak() {
      return compareTo(BACKENDS_ADD) < 0;
    }
  }
}
