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
@Warmup(iterations = 3, time = 1, timeUnit = TimeUnit.SECONDS)
@Measurement(iterations = 5, time = 600, timeUnit = TimeUnit.MILLISECONDS)
public class OperatorBenchmark {
  @Param public Operation operation = Operation.ADD;

  private Tensor[] operands = {};

  @Setup
  public void useEveryOperation() {
    for (Operation other : Operation.values()) {
      other.call(other.operands());
    }
    operands = operation.operands();
  }

  @Benchmark
  public Tensor call() {
    return operation.call(operands);
  }
}
