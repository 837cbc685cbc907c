package dev.opsmith.benchmarks;

import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A whole model that {@code peers.py} has exported. Its result is checked before it is timed. */
@State(Scope.Thread)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
@Warmup(iterations = 5, time = 2, timeUnit = TimeUnit.SECONDS)
@Measurement(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls load first.
public class ModelBenchmark {
  @Param("")
  public String folder = "";

  private Program program;
  private Tensor input;

  @Setup
  public void load() throws IOException {
    program = Program.load(Path.of(folder, "model.pt2"));
    input = Npy.read(Path.of(folder, "input.npy"));
    Tensor expected = Npy.read(Path.of(folder, "expected.npy"));
    double error = run().sub(expected).abs().div(expected.abs().add(1)).max().getDouble();
    if (!(error <= 1e-3)) {
      throw new IllegalStateException("the result differs from PyTorch's by " + error);
    }
  }

  @Benchmark
  public Tensor run() {
    return program.run(input).get(0);
  }
}
