package dev.opsmith.benchmarks;

import dev.opsmith.Generator;
import dev.opsmith.Tensor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A whole call: checking the weights, setting up, drawing, and allocating the result. */
@State(Scope.Thread)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
@Warmup(iterations = 3, time = 1, timeUnit = TimeUnit.SECONDS)
@Measurement(iterations = 5, time = 600, timeUnit = TimeUnit.MILLISECONDS)
public class MultinomialBenchmark {
  @Param public Workload workload = Workload.TOKEN;

  private final Generator generator = Generator.seeded(1);
  private Tensor weights = Tensor.of(new float[0]);

  @Setup
  public void makeWeights() {
    float[] values = workload.weights();
    weights =
        workload.rows == 1
            ? Tensor.wrap(values)
            : Tensor.wrap(values, workload.rows, workload.categories);
  }

  @Benchmark
  public Tensor multinomial() {
    return weights.multinomial(workload.draws, workload.replacement, generator);
  }
}
