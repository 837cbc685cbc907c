package dev.opsmith.cli;

import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import dev.opsmith.program.compile.RunObserver;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The steps of a program's last run. */
final class StepTable extends RunObserver {
  private record Row(String module, String work, String types, String remark, long nanos) {}

  private final List<Row> rows = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();

  List<Tensor> run(Program program, Tensor[] inputs) {
    rows.clear();
    Scope scope = install();
    try (scope) {
      return program.run(inputs);
    }
  }

  @Override
  protected void ran(String module, String work, String types, String remark, long nanos) {
    rows.add(new Row(module.isEmpty() ? "-" : module, work, types, remark, nanos));
  }

  @Override
  protected void note(String sentence) {
    notes.add(sentence);
  }

  void printSteps(PrintWriter out) {
    print(
        out,
        rows.stream()
            .map(
                row ->
                    List.of(row.module(), row.types(), (row.work() + "  " + row.remark()).strip()))
            .toList());
    out.println();
    notes.forEach(note -> out.println(harmless(note)));
  }

  /**
   * Prints each step in its turn, and then the totals for each kind of step, with the slowest
   * first.
   */
  void printTimes(PrintWriter out) {
    print(
        out,
        rows.stream()
            .map(row -> List.of(time(row.nanos()), row.module(), row.types(), row.work()))
            .toList());
    out.println();
    print(
        out,
        rows.stream()
            .collect(Collectors.groupingBy(Row::work, Collectors.summarizingLong(Row::nanos)))
            .entrySet()
            .stream()
            .sorted(Comparator.comparing(kind -> -kind.getValue().getSum()))
            .map(
                kind ->
                    List.of(
                        time(kind.getValue().getSum()),
                        kind.getKey(),
                        kind.getValue().getCount()
                            + (kind.getValue().getCount() == 1 ? " step" : " steps")))
            .toList());
    out.println(time(rows.stream().mapToLong(Row::nanos).sum()) + "  in all");
  }

  private static void print(PrintWriter out, List<List<String>> lines) {
    int[] widths = new int[lines.isEmpty() ? 0 : lines.get(0).size()];
    Arrays.setAll(
        widths,
        column -> lines.stream().mapToInt(line -> line.get(column).length()).max().orElse(0));
    for (List<String> line : lines) {
      out.println(
          harmless(
              IntStream.range(0, widths.length)
                  .mapToObj(
                      column ->
                          line.get(column) + " ".repeat(widths[column] - line.get(column).length()))
                  .collect(Collectors.joining("  "))
                  .stripTrailing()));
    }
  }

  private static String time(long nanos) {
    return String.format(Locale.ROOT, "%10.3f ms", (double) nanos / 1e6);
  }

  /** A file's names must not be able to steer the terminal. */
  private static String harmless(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }
}
