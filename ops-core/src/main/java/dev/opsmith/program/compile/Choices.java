package dev.opsmith.program.compile;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tries combinations of options. */
final class Choices {
  private Choices() {}

  /**
   * Offers one option from each list to a test, until that accepts or has been asked too often. The
   * combinations with the earliest options come first. Returns the accepted one, or null.
   */
  static @Nullable List<@Nullable Object> first(
      List<? extends List<?>> options, int most, Predicate<List<@Nullable Object>> test) {
    Deque<int[]> pending = new ArrayDeque<>();
    if (options.stream().noneMatch(List::isEmpty)) {
      pending.add(new int[options.size()]);
    }
    for (int tried = 0; tried < most && !pending.isEmpty(); tried++) {
      int[] positions = pending.remove();
      List<@Nullable Object> chosen = new ArrayList<>();
      for (int i = 0; i < positions.length; i++) {
        chosen.add(options.get(i).get(positions[i]));
      }
      if (test.test(chosen)) {
        return chosen;
      }
      // Only the last list that has moved, and those after it, move on. So no combination comes
      // twice.
      for (int i = positions.length - 1; i >= 0; i--) {
        if (positions[i] + 1 < options.get(i).size()) {
          int[] next = positions.clone();
          next[i]++;
          pending.add(next);
        }
        if (positions[i] > 0) {
          break;
        }
      }
    }
    return null;
  }
}
