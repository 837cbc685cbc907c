package dev.opsmith.schema;

import dev.opsmith.listing.SchemaChanges;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks whether a changed schema is backward compatible. It is compatible if every call by name
 * that was valid for the old schema has the same meaning with the new one.
 */
public final class Compatibility {
  private Compatibility() {}

  /**
   * Returns the reasons why changing a schema from {@code before} to {@code after} would break
   * existing callers and saved programs. The list is empty if the change is compatible. It is
   * compatible to make an argument optional or positional, and to add arguments with defaults at
   * the end, before any out arguments.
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
