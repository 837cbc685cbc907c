package dev.opsmith.testing;

import dev.opsmith.Tensor;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that a search has found, sorted by their traits, so that it can look for the rare ones.
 */
final class SamplePool {
  private final List<Map<String, @Nullable Object>> calls = new ArrayList<>();
  private final Map<String, List<Map<String, @Nullable Object>>> byTrait = new HashMap<>();
  private final List<String> traits = new ArrayList<>();

  List<Map<String, @Nullable Object>> calls() {
    return calls;
  }

  void add(Map<String, @Nullable Object> call) {
    calls.add(call);
    for (String trait : traitsOf(call)) {
      if (!byTrait.containsKey(trait)) {
        traits.add(trait);
      }
      byTrait.computeIfAbsent(trait, first -> new ArrayList<>()).add(call);
    }
  }

  /** Returns whether a call has a trait that fewer than this many have so far. */
  boolean wants(Map<String, @Nullable Object> call, int quota) {
    return traitsOf(call).stream()
        .anyMatch(trait -> byTrait.getOrDefault(trait, List.of()).size() < quota);
  }

  /**
   * Picks a trait first, so that a call with a rare one is as likely as all that have a common one.
   */
  Map<String, @Nullable Object> pick(Random random) {
    List<Map<String, @Nullable Object>> alike =
        byTrait.getOrDefault(traits.get(random.nextInt(traits.size())), calls);
    return alike.get(random.nextInt(alike.size()));
  }

  private static Set<String> traitsOf(Map<String, @Nullable Object> call) {
    Set<String> found = new TreeSet<>(Set.of(""));
    boolean hasEmpty =
        call.values().stream()
            .flatMap(value -> Tensors.in(value).stream())
            .anyMatch(each -> each.numel() == 0);
    // An empty tensor keeps the other arguments from having any effect.
    call.forEach(
        (name, value) ->
            traitsOf(value)
                .filter(trait -> !hasEmpty || trait.equals("empty"))
                .forEach(trait -> found.add(name + " " + trait)));
    return found;
  }

  private static Stream<String> traitsOf(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return Stream.concat(
          Stream.of("length " + list.size()), list.stream().flatMap(SamplePool::traitsOf));
    } else if (value instanceof long[] numbers) {
      return Stream.concat(
          Stream.of("length " + numbers.length), LongStream.of(numbers).mapToObj(Long::toString));
    } else if (value instanceof Tensor tensor) {
      boolean isFinite = Arrays.stream(Values.numbersOf(tensor)).allMatch(Double::isFinite);
      return Stream.of(
          tensor.numel() == 0 ? "empty" : "rank " + tensor.dim(),
          tensor.dtype() + (isFinite ? "" : " special"),
          tensor.isContiguous() ? "packed" : "strided");
    }
    return Stream.of(String.valueOf(value));
  }
}
