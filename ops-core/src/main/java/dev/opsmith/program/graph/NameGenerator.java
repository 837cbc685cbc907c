package dev.opsmith.program.graph;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Gives a graph's values names that differ, and that an expression can hold. */
public final class NameGenerator {
  private final Set<String> taken =
      new HashSet<>(
          Set.of("_", "or", "and", "not", "true", "false", "True", "False", "NaN", "Infinity"));
  private final Map<String, Integer> lastSuffix = new HashMap<>();

  public String fresh(String wish) {
    String base = wish.replaceAll("[^\\p{L}\\p{N}_.]", "_").replaceFirst("^(?![\\p{L}_])", "_");
    String name = base;
    while (!taken.add(name)) {
      name = base + "_" + lastSuffix.merge(base, 1, Integer::sum);
    }
    return name;
  }
}
