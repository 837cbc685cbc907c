package dev.opsmith.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.RunnerException;

/** Times backward passes and whole training steps, in one JVM that has run them all. */
@State(Scope.Thread)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 6, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class TrainingBenchmark {
  private static final long FIRST_PASS_NANOS = 2_500_000_000L;

  @Param("mlp")
  public String name = "";

  private Runnable work = () -> {};

  @Setup
  public void prepare() {
    work = TrainingWork.named(name);
  }

  @Benchmark
  public void run() {
    work.run();
  }

  static void compare() throws IOException, InterruptedException {
    JdkComparison.print(
        "Backward pass",
        0.8,
        TrainingWork.BACKWARD,
        "training",
        TrainingBenchmark.class,
        TrainingWork.BACKWARD);
    JdkComparison.print(
        "Training step",
        0.8,
        TrainingWork.STEPS,
        "training",
        TrainingBenchmark.class,
        TrainingWork.STEPS);
    Table.header("Peak memory of a step", "Opsmith", "PyTorch", "Share of PyTorch's");
    for (String step : TrainingWork.STEPS) {
      double ours =
          Commands.numbers(
              Commands.java(
                  "--add-modules=jdk.incubator.vector",
                  "-Dopsmith.threads=1",
                  "-XX:+UseSerialGC",
                  "-XX:MarkSweepDeadRatio=0",
                  "-cp",
                  System.getProperty("java.class.path"),
                  PeakMemory.class.getName(),
                  step))[0];
      double theirs = Commands.peer("training_memory", step)[0];
      Table.row(
          step,
          Table.number(ours / 1e6) + " MB",
          Table.number(theirs / 1e6) + " MB",
          Table.number(ours / theirs));
    }
  }

  /** Takes names, and prints the nanoseconds of each piece of work. */
  public static void main(String[] names) throws RunnerException {
    for (String each : names) {
      repeat(TrainingWork.named(each), FIRST_PASS_NANOS);
    }
    for (String each : names) {
      System.out.println(
          Jmh.run(Jmh.options(TrainingBenchmark.class, "run").param("name", each).forks(0))
              .nanos());
    }
  }

  private static void repeat(Runnable work, long nanos) {
    for (long start = System.nanoTime(); System.nanoTime() - start < nanos; ) {
      work.run();
    }
  }

  /**
   * Prints the most bytes that are alive during a step, beyond those between steps. Another thread
   * collects garbage all the while to find that.
   */
  public static final class PeakMemory {
    private PeakMemory() {}

    public static void main(String[] name) throws InterruptedException {
      Runnable work = TrainingWork.named(name[0]);
      repeat(work, FIRST_PASS_NANOS);
      long between = liveBytes();
      Thread steps = new Thread(() -> repeat(work, 3 * FIRST_PASS_NANOS));
      steps.start();
      long peak = between;
      while (steps.isAlive()) {
        Thread.sleep(1);
        peak = Math.max(peak, liveBytes());
      }
      System.out.println(peak - between);
    }

    private static long liveBytes() {
      System.gc();
      return ManagementFactory.getMemoryPoolMXBeans().stream()
          .map(MemoryPoolMXBean::getCollectionUsage)
          .filter(Objects::nonNull)
          .mapToLong(MemoryUsage::getUsed)
          .sum();
    }
  }
}
