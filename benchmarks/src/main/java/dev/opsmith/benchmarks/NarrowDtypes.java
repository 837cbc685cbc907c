package dev.opsmith.benchmarks;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The suite of casts, and of layers and weights in halves. */
final class NarrowDtypes {
  private NarrowDtypes() {}

  static void compare() throws IOException, InterruptedException, RunnerException {
    Table.header("Cast, 1M", "to", "Over PyTorch", "copy_", "Over PyTorch");
    for (DType narrow : List.of(DType.BFLOAT16, DType.FLOAT16, DType.UINT8)) {
      cast(narrow, DType.FLOAT32);
      cast(DType.FLOAT32, narrow);
    }
    Table.header(
        "linear, 768 to 3072",
        "float32",
        "bfloat16",
        "Over float32 (goal 0.9x)",
        "float16",
        "Over float32");
    for (int rows : new int[] {1, 8, 128}) {
      double[] times =
          Rounds.fastest(
              () -> measure("linear", DType.FLOAT32, DType.FLOAT32, rows),
              () -> measure("linear", DType.BFLOAT16, DType.FLOAT32, rows),
              () -> measure("linear", DType.FLOAT16, DType.FLOAT32, rows));
      Table.row(
          rows + " rows",
          Table.time(times[0]),
          Table.time(times[1]),
          Table.ratio(times[0] / times[1]),
          Table.time(times[2]),
          Table.ratio(times[0] / times[2]));
    }
    memory();
  }

  private static void cast(DType from, DType to)
      throws IOException, InterruptedException, RunnerException {
    List<String> cells = new ArrayList<>(List.of(from + " to " + to));
    for (String method : List.of("cast", "copy")) {
      double[] times =
          Rounds.fastest(
              () -> Commands.peer("cast", method, from, to, DtypeBenchmark.ELEMENTS)[0],
              () -> measure(method, from, to, 1));
      cells.addAll(List.of(Table.time(times[1]), Table.ratio(times[0] / times[1])));
    }
    Table.row(cells.toArray());
  }

  private static void memory() throws IOException, InterruptedException {
    Path file = Files.createTempFile("opsmith", ".pt2");
    try {
      Commands.peer("export_bfloat16", file);
      long before = usedHeap();
      Program program = Program.load(file);
      long loaded = usedHeapWith(program) - before;
      program.run(Tensor.zeros(DType.BFLOAT16, program.inputs().get(0).shape()));
      long used = usedHeapWith(program) - before;
      double size = (double) Files.size(file);
      Table.header("A bfloat16 model's file", "Heap over that, loaded (goal 1.15x)", "After a run");
      Table.row(
          Table.number(size / 1e6) + " MB",
          Table.ratio((double) loaded / size),
          Table.ratio((double) used / size));
    } finally {
      Files.delete(file);
    }
  }

  private static long usedHeapWith(Program program) {
    try {
      return usedHeap();
    } finally {
      Reference.reachabilityFence(program);
    }
  }

  private static long usedHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private static double measure(String method, DType from, DType to, int rows)
      throws RunnerException {
    return Jmh.run(
            Jmh.options(DtypeBenchmark.class, method, 1)
                .param("from", from.name())
                .param("to", to.name())
                .param("rows", Integer.toString(rows)))
        .nanos();
  }
}
