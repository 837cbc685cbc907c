package dev.opsmith.benchmarks;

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

/** One operator, in a JVM that has used all the others too, as a real program has. */
@State(Scope.Thread)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
@Warmup(iterations = 2, time = 1, timeUnit = TimeUnit.SECONDS)
@Measurement(iterations = 6, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class OperatorBenchmark {
  @Param public Operation operation = Operation.ADD;

  @Param("1")
  public int scale = 1;

  private Tensor[] operands = {};

  @Setup
  public void useEveryOperation() {
    Operation.useAll();
    operands = operation.operands(scale);
  }

  @Benchmark
  public Tensor call() {
    return operation.call(operands);
  }
}
