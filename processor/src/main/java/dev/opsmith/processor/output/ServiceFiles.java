package dev.opsmith.processor.output;

import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The service files of a compilation. Its libraries share them, and a compiler lets each be written
 * only once.
 */
public final class ServiceFiles {
  private final Map<String, SortedSet<String>> pending = new TreeMap<>();

  @Nullable SortedSet<String> pending(String file) {
    return pending.get(file);
  }

  void set(String file, SortedSet<String> providers) {
    pending.put(file, providers);
  }

  /** Hands over each file that has any line. */
  public void flush(BiConsumer<String, String> writer) {
    pending.forEach(
        (file, providers) -> {
          if (!providers.isEmpty()) {
            writer.accept(file, String.join("\n", providers) + "\n");
          }
        });
    pending.clear();
  }
}
