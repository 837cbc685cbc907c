package dev.opsmith.program.graph;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The built-in operators that serve a name from another of PyTorch's libraries, if nothing else
 * does.
 */
final class StandIns {
  private static final Map<String, String> NAMES =
      Map.of("torchvision::nms", "opsmith::nms", "torchvision::roi_align", "opsmith::roi_align");

  private StandIns() {}

  /** Returns null for a name that has none. */
  static @Nullable String of(String name) {
    return NAMES.get(name);
  }
}
