package dev.opsmith.benchmarks;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One program under many callers and many shapes. */
final class Serving {
  private static final long SECONDS = 10;
  private static final int[] LENGTHS = {16, 32, 48, 64};
  private static final int RUNS = 100_000;

  private Serving() {}

  static void report() throws IOException {
    Program model = Program.load(miniLm().resolve("model.pt2"));
    latencies(model, 2);
    Table.header("Callers", "Runs a second", "Over one caller", "Median", "99th percentile");
    double alone = 0;
    for (int callers : new int[] {1, 2, 16}) {
      long start = System.nanoTime();
      long[] nanos = latencies(model, callers);
      double rate = nanos.length * 1e9 / (double) (System.nanoTime() - start);
      alone = callers == 1 ? rate : alone;
      Table.row(
          callers,
          Table.number(rate),
          Table.ratio(rate / alone),
          Table.time((double) nanos[nanos.length / 2]),
          Table.time((double) nanos[nanos.length * 99 / 100]));
    }
  }

  /** The shapes are more than a program keeps plans for. */
  static void memory() {
    Generator generator = Generator.seeded(1);
    Tensor weight = Ops.randn(new long[] {32, 32}, generator);
    Program model =
        Program.trace(
            x ->
                Ops.linear(
                        Ops.scaledDotProductAttention(Ops.linear(x, weight), x, x).gelu(), weight)
                    .add(x)
                    .softmax(-1),
            Ops.ones(2, 3, 32),
            0,
            1);
    SplittableRandom random = new SplittableRandom(1);
    Table.header("Runs", "Live heap");
    for (int run = 1; run <= RUNS; run++) {
      model.run(Ops.ones(random.nextInt(1, 9), random.nextInt(1, 65), 32));
      if (run % (RUNS / 5) == 0) {
        Table.row(run, Table.number((double) liveHeap() / 1e6) + " MB");
      }
    }
  }

  static long liveHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /** Returns the sorted times of all runs. */
  private static long[] latencies(Program model, int callers) {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
    List<CompletableFuture<LongStream>> each =
        IntStream.range(0, callers)
            .mapToObj(
                caller ->
                    CompletableFuture.supplyAsync(
                        () -> callUntil(model, end, caller), task -> new Thread(task).start()))
            .toList();
    return each.stream().flatMapToLong(CompletableFuture::join).sorted().toArray();
  }

  private static LongStream callUntil(Program model, long end, int first) {
    LongStream.Builder nanos = LongStream.builder();
    long start;
    for (int i = first; (start = System.nanoTime()) - end < 0; i++) {
      Tensor ones = Ops.ones(1, LENGTHS[i % LENGTHS.length]).to(DType.INT64);
      model.runNamed(Map.of("input_ids", ones, "attention_mask", ones));
      nanos.add(System.nanoTime() - start);
    }
    return nanos.build();
  }

  static Path miniLm() throws IOException {
    return Commands.pathIn("minilm", "the folder of the exported MiniLM");
  }
}
