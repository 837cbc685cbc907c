package dev.opsmith.program.compile;

import dev.opsmith.shape.Shapes;
import dev.opsmith.state.ArrayPool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says which buffer each float32 or half intermediate lives in. Kernels expect a result to fill its
 * array, so only values of one length share a buffer.
 */
final class MemoryPlan {
  /** What makes two arrays interchangeable. */
  record Size(int length, int elementBytes) {
    long bytes() {
      return (long) length * elementBytes;
    }
  }

  /** The buffer that has a number among those of its size. */
  record Buffer(Size size, int number) {}

  private final Map<Value, Buffer> buffers = new HashMap<>();
  private final Map<Size, Integer> counts = new HashMap<>();

  MemoryPlan(TypedGraph graph) {
    List<Step> steps = graph.steps();
    Set<Value> unplanned = new HashSet<>();
    graph.outputs().forEach(output -> unplanned.add(output.root));
    Map<Value, Integer> lastUses = new LinkedHashMap<>();
    for (int at = 0; at < steps.size(); at++) {
      Step step = steps.get(at);
      for (List<Value> values : List.of(step.inputs(), step.results())) {
        for (Value value : values) {
          lastUses.put(value.root, at);
          if (step instanceof Step.Call call && !Trust.keepsNoReferences(call.definition())) {
            unplanned.add(value.root);
          }
        }
      }
    }
    Map<Integer, List<Value>> ending = new HashMap<>();
    lastUses.forEach((root, at) -> ending.computeIfAbsent(at, key -> new ArrayList<>()).add(root));
    // The buffer that was freed last is the likeliest to be in the cache.
    List<Buffer> free = new ArrayList<>();
    for (int at = 0; at < steps.size(); at++) {
      steps.get(at).results().stream()
          .limit(ArrayPool.PLACES)
          .filter(
              result ->
                  !result.isView() && !unplanned.contains(result) && isWorthPlanning(result.type))
          .forEachOrdered(result -> buffers.put(result, take(result.type, free)));
      ending.getOrDefault(at, List.of()).stream()
          .filter(buffers::containsKey)
          .map(buffers::get)
          .forEach(free::add);
    }
  }

  /** Returns null for a value that the garbage collector is left with. */
  @Nullable Buffer bufferOf(Value value) {
    return buffers.get(value);
  }

  /** Returns how many buffers there are of each size. */
  Map<Size, Integer> counts() {
    return counts;
  }

  @Override
  public String toString() {
    long planned =
        counts.entrySet().stream().mapToLong(each -> each.getKey().bytes() * each.getValue()).sum();
    return String.format(
        Locale.ROOT,
        "%,d bytes, for intermediates of %,d bytes in all",
        planned,
        buffers.values().stream().mapToLong(buffer -> buffer.size().bytes()).sum());
  }

  private static boolean isWorthPlanning(TensorType type) {
    return ArrayPool.holds(type.dtype())
        && type.storageSize() >= ArrayPool.SHORTEST
        && type.storageSize() <= Shapes.MAX_SIZE;
  }

  private Buffer take(TensorType type, List<Buffer> free) {
    Size size = new Size((int) type.storageSize(), type.dtype().bytes());
    for (int i = free.size() - 1; i >= 0; i--) {
      if (free.get(i).size().equals(size)) {
        return free.remove(i);
      }
    }
    return new Buffer(size, counts.merge(size, 1, Integer::sum) - 1);
  }
}
