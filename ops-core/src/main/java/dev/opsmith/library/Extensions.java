package dev.opsmith.library;

import java.util.ArrayList;
import java.util.List;

/** Finds the kernels, formulas, backends and interceptors that extensions contribute. */
public final class Extensions {
  private Extensions() {}

  /** The names of no operator, under which backends, patterns and interceptors are found. */
  static final List<String> NO_OPERATOR = List.of("");

  /**
   * Finds the methods for an operator's names that this thread, or the loaders of these classes,
   * can see.
   */
  public static List<ExtensionMethod> find(
      ExtensionMethod.Kind kind, List<String> names, Class<?>... neighbours) {
    List<ExtensionMethod> found = new ArrayList<>();
    LibraryDiscovery context = LibraryDiscovery.forCurrentThread();
    context.extensions().collect(kind, names, found);
    for (Class<?> neighbour : neighbours) {
      LibraryDiscovery discovery = LibraryDiscovery.forLoader(neighbour.getClassLoader());
      if (discovery != context) {
        discovery.extensions().collect(kind, names, found);
      }
    }
    return found;
  }

  /** Returns the patterns that this thread can see. */
  public static List<ExtensionMethod> patterns() {
    return find(ExtensionMethod.Kind.PATTERN, NO_OPERATOR);
  }

  /** Jars that never saw each other are first compared here. */
  public static IllegalStateException clash(
      String what, ExtensionMethod first, ExtensionMethod second) {
    return new IllegalStateException(
        "there are two %s:\n  %s\n  %s\nRemove one."
            .formatted(what, first.place(), second.place()));
  }
}
