package dev.opsmith.benchmarks;

import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Tensor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What each way of calling a kernel costs. The arguments are fields, so no check is folded away.
 */
@State(Scope.Thread)
@Fork(2)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class DispatchBenchmark {
  Tensor self = Tensor.of(new float[] {1});
  Tensor other = Tensor.of(new float[] {2});
  Tensor out = Tensor.of(new float[] {3});
  long index = 1;
  Operator operator = Operators.get("benchmarks::choose");

  @Benchmark
  public Tensor direct() {
    return Probes.choose(self, other, index);
  }

  @Benchmark
  public Tensor stub() {
    return BenchmarksOps.choose(self, other, index);
  }

  @Benchmark
  public Tensor stubWithOut() {
    return BenchmarksOps.chooseOut(self, other, index, out);
  }

  @Benchmark
  public @Nullable Object byName() {
    return operator.call(self, other, index);
  }
}
