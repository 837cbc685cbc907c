package dev.opsmith.benchmarks;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.runner.RunnerException;

/** The suite of multinomial. */
final class Drawing {
  private Drawing() {}

  static void compare() throws IOException, InterruptedException, RunnerException {
    Table.header(
        "multinomial",
        "Threads",
        "Opsmith",
        "PyTorch",
        "NumPy",
        "Over PyTorch",
        "Goal",
        "Over NumPy",
        "Over Commons RNG",
        "Scratch");
    for (Workload work : Workload.values()) {
      Path file = Files.createTempFile("weights", ".bin");
      try {
        float[] weights = work.weights();
        ByteBuffer bytes =
            ByteBuffer.allocate(Float.BYTES * weights.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(weights);
        Files.write(file, bytes.array());
        for (int threads = 1; threads <= 2; threads++) {
          multinomial(work, file, threads);
        }
      } finally {
        Files.delete(file);
      }
    }
  }

  private static void multinomial(Workload work, Path weights, int threads)
      throws IOException, InterruptedException, RunnerException {
    double[] peers =
        Commands.peer("multinomial", weights, work.rows, work.draws, work.replacement, threads);
    Jmh.Result ours =
        Jmh.run(
            Jmh.options(MultinomialBenchmark.class, "multinomial", threads)
                .param("workload", work.name()));
    // Everything allocated but the result's elements, for each thread that takes rows.
    double scratch =
        (ours.bytes() - (double) Long.BYTES * work.rows * work.draws)
            / Math.min(threads, work.rows);
    Table.row(
        work.title,
        threads,
        Table.time(ours.nanos()),
        Table.time(peers[0]),
        Table.time(peers[1]),
        Table.ratio(peers[0] / ours.nanos()),
        work.goal + "x",
        Table.ratio(peers[1] / ours.nanos()),
        threads == 1 && (work.replacement || work.draws == 1)
            ? Table.ratio(bestSampler(work) / ours.nanos())
            : "",
        work.categories < 100
            ? Table.number(scratch) + " B in all"
            : Table.number(scratch / work.categories) + " B a category");
  }

  private static double bestSampler(Workload work) throws RunnerException {
    double best = Double.POSITIVE_INFINITY;
    for (SamplerBenchmark.Sampler sampler : SamplerBenchmark.Sampler.values()) {
      best =
          Math.min(
              best,
              Jmh.run(
                      Jmh.options(SamplerBenchmark.class, "draw")
                          .param("workload", work.name())
                          .param("sampler", sampler.name()))
                  .nanos());
    }
    return best;
  }
}
