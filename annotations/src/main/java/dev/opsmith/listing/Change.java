package dev.opsmith.listing;

/**
 * A difference between two releases, and its reason.
 *
 * @param subject an overload by its name in the earlier release, a facade or a backend
 * @param key what of the subject has changed. Files of accepted breaks hold it, so it never
 *     changes.
 */
public record Change(Effect effect, String subject, String key, String reason) {
  /** Whom a change concerns. The breaks come first. */
  public enum Effect {
    BREAKS_CALLS_BY_NAME,
    BREAKS_JAVA_CALLERS,
    BREAKS_GRADIENTS,
    BREAKS_BACKEND_USERS,
    BREAKS_BACKENDS,
    BACKENDS_ADD,
    BACKENDS_MAY_DROP,
    RENAMED,
    DEPRECATED,
    REMOVED_AS_ANNOUNCED;

    public boolean isBreak() {
      return compareTo(BACKENDS_ADD) < 0;
    }
  }

  /** Returns the words that accept this change, in a file of accepted breaks. */
  public String id() {
    return subject + " " + key;
  }
}
