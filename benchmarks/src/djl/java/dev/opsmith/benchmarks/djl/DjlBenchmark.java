package dev.opsmith.benchmarks.djl;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** An add of one element in PyTorch, by way of the Deep Java Library. Its result must be closed. */
@State(Scope.Thread)
@Fork(
    value = 1,
    jvmArgsPrepend = {
      "-Dai.djl.offline=true",
      "-DOPT_OUT_TRACKING=true",
      "-Dai.djl.pytorch.num_threads=1"
    })
@Warmup(iterations = 2, time = 1, timeUnit = TimeUnit.SECONDS)
@Measurement(iterations = 6, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class DjlBenchmark {
  private final NDManager manager = NDManager.newBaseManager();
  private final NDArray self = manager.create(new float[] {1});
  private final NDArray other = manager.create(new float[] {2});

  @Benchmark
  public void add() {
    self.add(other).close();
  }
}
