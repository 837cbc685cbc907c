package dev.opsmith.schema;

import dev.opsmith.listing.SchemaChanges;
import java.util.ArrayList;
import java.util.List;

/** Judges whether every call by name that one schema took means the same under another. */
public final class Compatibility {
  private Compatibility() {}

  /**
   * Returns why callers of {@code before}, and programs saved against it, break under {@code
   * after}; nothing if they do not. An argument may become optional or positional, and arguments
   * with defaults may be appended, before any out arguments.
   */
  public static List<String> breaks(Schema before, Schema after) {
    List<String> reasons = new ArrayList<>();
    if (!before.name().equals(after.name())) {
      reasons.add("it is now called " + after.name());
    }
    SchemaChanges.between(before, after).forEach(each -> reasons.add(each.reason()));
    return List.copyOf(reasons);
  }
}
