package dev.opsmith.conformance;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Spoils one argument of each recorded call. Whatever comes of it, it is never a stray exception.
 */
final class BadArgumentsTest {
  private static final List<Long> EXTREMES =
      List.of(0L, -1L, 5L, -5L, (1L << 40) + 1, 1L << 62, Long.MAX_VALUE, Long.MIN_VALUE);

  private static final List<long[]> SHAPES =
      List.of(
          new long[] {},
          new long[] {0},
          new long[] {7},
          new long[] {2, 0},
          new long[] {1, 1, 1},
          new long[] {0, 2, 3, 2},
          new long[] {2, 0, 3, 2},
          new long[] {1, 2, 1, 2, 1, 2});

  @Test
  void aSpoiledCallSucceedsOrIsRefusedByName() {
    Cases.checkEach(
        Cases.own().stream(),
        each ->
            each.arguments()
                .forEach((name, value) -> spoiled(value).forEach(bad -> call(each, name, bad))));
  }

  private static void call(Case recorded, String name, Object bad) {
    Map<String, Object> arguments = recorded.arguments();
    arguments.put(name, bad);
    try {
      recorded.operator().callNamed(arguments);
    } catch (RuntimeException | OutOfMemoryError e) {
      if (!(e instanceof IllegalArgumentException)
          || !e.getMessage().startsWith(recorded.operator().name() + ":")) {
        throw new AssertionError(
            "with " + name + " = " + bad + ": " + e + " at " + e.getStackTrace()[0], e);
      }
    }
  }

  private static List<Object> spoiled(Object value) {
    List<Object> spoiled = new ArrayList<>();
    if (value instanceof Number) {
      spoiled.addAll(EXTREMES);
      spoiled.add(Double.NaN);
    } else if (value instanceof Tensor tensor) {
      SHAPES.forEach(shape -> spoiled.add(Tensor.zeros(tensor.dtype(), shape)));
      Stream.of(DType.values()).forEach(dtype -> spoiled.add(tensor.to(dtype, false, true)));
      Stream.of(Long.MIN_VALUE, (1L << 40) + 1)
          .forEach(extreme -> spoiled.add(tensor.fullLike(extreme, DType.INT64)));
    } else if (value instanceof List<?> list) {
      spoiled.add(List.of());
      spoiled.add(Stream.concat(list.stream(), list.stream()).toList());
      for (int i = 0; i < list.size(); i++) {
        for (Object element : spoiled(list.get(i))) {
          List<Object> copy = new ArrayList<>(list);
          copy.set(i, element);
          spoiled.add(copy);
        }
      }
    }
    return spoiled;
  }
}
