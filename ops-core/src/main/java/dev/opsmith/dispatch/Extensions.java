package dev.opsmith.dispatch;

import dev.opsmith.spi.Extension;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the extensions that one class loader can see contribute. It holds them weakly. */
public final class Extensions {
  /** By operator; backends and interceptors are under the empty name. */
  private final Map<String, List<WeakReference<Contribution>>> byOperator = new HashMap<>();

  Extensions(List<Extension> extensions) {
    for (Extension extension : extensions) {
      for (Contribution each : LoadedExtension.contributionsOf(extension)) {
        byOperator
            .computeIfAbsent(each.operator(), name -> new ArrayList<>())
            .add(new WeakReference<>(each));
      }
    }
  }

  /** What the calling thread can see, and what the loaders of these classes can. */
  public static List<Contribution> find(
      Contribution.Kind kind, String operator, Class<?>... neighbours) {
    List<Contribution> found = new ArrayList<>();
    Discovery context = Discovery.forCurrentThread();
    context.extensions().collect(kind, operator, found);
    for (Class<?> neighbour : neighbours) {
      Discovery discovery = Discovery.forLoader(neighbour.getClassLoader());
      if (discovery != context) {
        discovery.extensions().collect(kind, operator, found);
      }
    }
    return found;
  }

  /** Jars that never saw each other are first compared here. */
  public static IllegalStateException clash(String what, Contribution first, Contribution second) {
    return new IllegalStateException(
        "there are two "
            + what
            + ":\n  "
            + first.place()
            + "\n  "
            + second.place()
            + "\nRemove one.");
  }

  private void collect(Contribution.Kind kind, String operator, List<Contribution> found) {
    for (WeakReference<Contribution> reference : byOperator.getOrDefault(operator, List.of())) {
      Contribution each = reference.get();
      if (each != null && each.kind() == kind && !found.contains(each)) {
        found.add(each);
      }
    }
  }
}
