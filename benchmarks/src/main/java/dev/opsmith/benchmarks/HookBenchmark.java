package dev.opsmith.benchmarks;

import dev.opsmith.Call;
import dev.opsmith.Interceptor;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Intercept;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** An add of one element: plain, on a subclass, and under interceptors that only proceed. */
@State(Scope.Thread)
@Fork(value = 2, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
@Warmup(iterations = 3, time = 1, timeUnit = TimeUnit.SECONDS)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class HookBenchmark {
  /** {@code peers.py} knows each by the same name. */
  public enum Hook {
    PLAIN,
    SUBCLASS,
    CLASS_INTERCEPTOR,
    INSTALLED_INTERCEPTOR
  }

  static final class Tagged extends Tensor {
    Tagged(Tensor base) {
      super(base);
    }
  }

  static final class Watched extends Tensor {
    Watched(Tensor base) {
      super(base);
    }

    @Intercept
    static @Nullable Object all(Call call) {
      return call.proceed();
    }
  }

  @Param public Hook hook = Hook.PLAIN;

  private Tensor self = Tensor.of(new float[] {1});
  private final Tensor other = Tensor.of(new float[] {2});

  /** It runs on the thread that is measured, which ends with its fork. */
  @Setup
  public void hookUp() {
    Operation.useAll();
    switch (hook) {
      case PLAIN -> {}
      case SUBCLASS -> self = new Tagged(self);
      case CLASS_INTERCEPTOR -> self = new Watched(self);
      case INSTALLED_INTERCEPTOR -> Interceptor.install(Call::proceed);
    }
  }

  @Benchmark
  public Tensor add() {
    return self.add(other);
  }
}
