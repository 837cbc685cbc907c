package dev.opsmith.program.compile;

import dev.opsmith.DType;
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
 * Says which buffer each float32 intermediate lives in. Kernels expect a result to fill its array,
 * so only values of one length share a buffer.
 */
final class MemoryPlan {
  /** The buffer that has a number among those of its length. */
  record Buffer(int length, int number) {}

  private final Map<Value, Buffer> buffers = new HashMap<>();
  private final Map<Integer, Integer> counts = new HashMap<>();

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
          .forEachOrdered(
              result -> buffers.put(result, take((int) result.type.storageSize(), free)));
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

  /** Returns how many buffers there are of each length. */
  Map<Integer, Integer> counts() {
    return counts;
  }

  @Override
  public String toString() {
    long planned =
        counts.entrySet().stream().mapToLong(each -> (long) each.getKey() * each.getValue()).sum();
    return String.format(
        Locale.ROOT,
        "%,d bytes, for intermediates of %,d bytes in all",
        planned * Float.BYTES,
        buffers.values().stream().mapToLong(Buffer::length).sum() * Float.BYTES);
  }

  private static boolean isWorthPlanning(TensorType type) {
    return type.dtype() == DType.FLOAT32
        && type.storageSize() >= ArrayPool.SHORTEST
        && type.storageSize() <= Shapes.MAX_SIZE;
  }

  private Buffer take(int length, List<Buffer> free) {
    for (int i = free.size() - 1; i >= 0; i--) {
      if (free.get(i).length() == length) {
        return free.remove(i);
      }
    }
    return new Buffer(length, counts.merge(length, 1, Integer::sum) - 1);
  }
}
