package dev.opsmith.library;

import dev.opsmith.spi.Extension;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the extensions that one class loader can see contribute. It holds them weakly. */
final class ExtensionIndex {
  /** By operator; backends, patterns and interceptors are under the empty name. */
  private final Map<String, List<WeakReference<ExtensionMethod>>> byOperator = new HashMap<>();

  ExtensionIndex(List<Extension> extensions) {
    for (Extension extension : extensions) {
      for (ExtensionMethod each : LoadedExtension.contributionsOf(extension)) {
        byOperator
            .computeIfAbsent(
                each.kind() == ExtensionMethod.Kind.PATTERN ? "" : each.operator(),
                name -> new ArrayList<>())
            .add(new WeakReference<>(each));
      }
    }
  }

  void collect(ExtensionMethod.Kind kind, List<String> names, List<ExtensionMethod> found) {
    for (String name : names) {
      for (WeakReference<ExtensionMethod> reference : byOperator.getOrDefault(name, List.of())) {
        ExtensionMethod each = reference.get();
        if (each != null && each.kind() == kind && !found.contains(each)) {
          found.add(each);
        }
      }
    }
  }
}
