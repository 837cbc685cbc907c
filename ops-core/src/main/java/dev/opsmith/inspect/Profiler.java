package dev.opsmith.inspect;

import dev.opsmith.Call;
import dev.opsmith.Interceptor;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An interceptor that records the number of calls, the time and the argument shapes of each
 * operator. Several threads may share one profiler.
 *
 * <pre>{@code
 * Profiler profiler = new Profiler();
 * try (var scope = Interceptor.install(profiler)) { ... }
 * System.out.println(profiler);
 * }</pre>
 */
public final class Profiler implements Interceptor {
  private static final int SHAPES_SHOWN = 2;

  private static final class Row {
    long calls;
    long nanos;
    final Set<String> shapes = new LinkedHashSet<>();
  }

  private final Map<String, Row> rows = new TreeMap<>();

  /** Creates a profiler with no recorded calls. */
  public Profiler() {}

  @Override
  public @Nullable Object intercept(Call call) {
    String shapes =
        call.tensors().stream()
            .map(tensor -> Arrays.toString(tensor.shape()))
            .collect(Collectors.joining(" "));
    long start = System.nanoTime();
    try {
      return call.proceed();
    } finally {
      add(call.operator().name(), shapes, System.nanoTime() - start);
    }
  }

  /** Returns a table with a row for each operator, in descending order of total time. */
  @Override
  public synchronized String toString() {
    int width =
        rows.keySet().stream().mapToInt(String::length).reduce("Operator".length(), Math::max);
    double total = Math.max(1, rows.values().stream().mapToDouble(row -> (double) row.nanos).sum());
    StringBuilder table =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "%-" + width + "s  %7s  %10s  %5s  %s",
                "Operator",
                "Calls",
                "Time (ms)",
                "Share",
                "Shapes"));
    rows.entrySet().stream()
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().nanos))
        .forEach(
            entry -> {
              Row row = entry.getValue();
              String shapes =
                  row.shapes.stream()
                      .limit(SHAPES_SHOWN)
                      .collect(
                          Collectors.joining(
                              "; ", "", row.shapes.size() > SHAPES_SHOWN ? "; ..." : ""));
              table.append(
                  String.format(
                          Locale.ROOT,
                          "\n%-" + width + "s  %7d  %10.3f  %4.0f%%  %s",
                          entry.getKey(),
                          row.calls,
                          (double) row.nanos / 1e6,
                          100 * (double) row.nanos / total,
                          shapes)
                      .stripTrailing());
            });
    return table.toString();
  }

  private synchronized void add(String operator, String shapes, long nanos) {
    Row row = rows.computeIfAbsent(operator, name -> new Row());
    row.calls++;
    row.nanos += nanos;
    if (row.shapes.size() <= SHAPES_SHOWN) {
      row.shapes.add(shapes);
    }
  }
}
