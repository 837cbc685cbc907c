package dev.opsmith.benchmarks;

import dev.opsmith.DType;
import dev.opsmith.Ops;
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

/** Casts and layers of narrow dtypes, in a JVM that has used the other operators too. */
@State(Scope.Thread)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
@Warmup(iterations = 2, time = 1, timeUnit = TimeUnit.SECONDS)
@Measurement(iterations = 6, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class DtypeBenchmark {
  static final int ELEMENTS = 1 << 20;

  /** The dtype of the cast's source, and of the layer. */
  @Param("BFLOAT16")
  public DType from = DType.BFLOAT16;

  @Param("FLOAT32")
  public DType to = DType.FLOAT32;

  @Param("1")
  public int rows = 1;

  private Tensor source = Tensor.zeros(DType.FLOAT32);
  private Tensor target = source;
  private Tensor input = source;
  private Tensor weight = source;
  private Tensor bias = source;

  @Setup
  public void makeOperands() {
    VectorKernel.useAll(3);
    source = Ops.rand(ELEMENTS).mul(200).to(from);
    target = Tensor.zeros(to, ELEMENTS);
    input = Ops.randn(rows, 768).to(from);
    weight = Ops.randn(3072, 768).to(from);
    bias = Ops.randn(3072).to(from);
  }

  @Benchmark
  public Tensor cast() {
    return source.to(to);
  }

  @Benchmark
  public Tensor copy() {
    return target.copy_(source);
  }

  @Benchmark
  public Tensor linear() {
    return Ops.linear(input, weight, bias);
  }
}
