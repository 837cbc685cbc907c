package dev.opsmith.benchmarks;

import dev.opsmith.Tensor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One of the vector kernels. {@link #main} measures them all in one JVM. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 1, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 30, timeUnit = TimeUnit.MILLISECONDS)
public class VectorBenchmark {
  @Param public VectorKernel kernel = VectorKernel.ADD;

  private final VectorKernel.Operands operands = new VectorKernel.Operands();

  @Benchmark
  public Tensor call() {
    return kernel.call(operands);
  }

  /** Prints the nanoseconds and then the bytes of a call, for each kernel in order. */
  public static void main(String[] arguments) throws RunnerException {
    VectorKernel.Operands operands = VectorKernel.useAll(100);
    for (VectorKernel kernel : VectorKernel.values()) {
      Options options =
          new OptionsBuilder()
              .include(VectorBenchmark.class.getName())
              .param("kernel", kernel.name())
              .forks(0)
              .shouldFailOnError(true)
              .verbosity(VerboseMode.SILENT)
              .build();
      System.out.println(
          new Runner(options).runSingle().getPrimaryResult().getStatistics().getMin());
      System.out.println(kernel.bytesAllocated(operands));
    }
  }
}
