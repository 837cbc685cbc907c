package dev.opsmith.library;

import java.util.ArrayList;
import java.util.List;

/** Finds the kernels, formulas, backends and interceptors that extensions contribute. */
public final class Extensions {
  private Extensions() {}

  /** What the calling thread can see, and what the loaders of these classes can. */
  public static List<ExtensionMethod> find(
      ExtensionMethod.Kind kind, String operator, Class<?>... neighbours) {
    List<ExtensionMethod> found = new ArrayList<>();
    LibraryDiscovery context = LibraryDiscovery.forCurrentThread();
    context.extensions().collect(kind, operator, found);
    for (Class<?> neighbour : neighbours) {
      LibraryDiscovery discovery = LibraryDiscovery.forLoader(neighbour.getClassLoader());
      if (discovery != context) {
        discovery.extensions().collect(kind, operator, found);
      }
    }
    return found;
  }

  /** Jars that never saw each other are first compared here. */
  public static IllegalStateException clash(
      String what, ExtensionMethod first, ExtensionMethod second) {
    return new IllegalStateException(
        "there are two %s:\n  %s\n  %s\nRemove one."
            .formatted(what, first.place(), second.place()));
  }
}
