package dev.opsmith.benchmarks;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.RunnerException;

/**
 * One {@link PointwiseCase} on 1M elements. {@link #main} measures many in one JVM, as an
 * application would use them.
 */
@State(Scope.Thread)
@Warmup(iterations = 1, time = 1200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 6, time = 50, timeUnit = TimeUnit.MILLISECONDS)
public class PointwiseBenchmark {
  @Param("forward:mish_float:float32:-4:4")
  public String call = "";

  private Supplier<Tensor> prepared = () -> Tensor.zeros(DType.FLOAT32);

  @Setup
  public void prepare() {
    prepared = PointwiseCase.parse(call).prepare(1024);
  }

  @Benchmark
  public Tensor call() {
    return prepared.get();
  }

  /** Prints the nanoseconds of each case. */
  public static void main(String[] cases) throws RunnerException {
    for (String each : cases) {
      System.out.println(
          Jmh.run(Jmh.options(PointwiseBenchmark.class, "call").param("call", each).forks(0))
              .nanos());
    }
  }
}
