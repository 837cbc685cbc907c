package dev.opsmith.load;

import dev.opsmith.Call;
import dev.opsmith.DType;
import dev.opsmith.Interceptor;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Parameter;
import dev.opsmith.Refusals;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Intercept;
import dev.opsmith.program.Program;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Eight threads make a million mixed calls, and check each result against arithmetic of their own.
 * It prints the bytes that are live after each tenth.
 */
final class Soak {
  private static final int THREADS = 8;
  private static final int PHASES = 10;
  private static final int TASKS = 1_000_000;

  static final class Tagged extends Tensor {
    final int tag;

    Tagged(Tensor base, int tag) {
      super(base);
      this.tag = tag;
    }
  }

  static final class Doubling extends Tensor {
    Doubling(Tensor base) {
      super(base);
    }

    @Intercept("aten::add.Tensor")
    static Object add(Call call) {
      return call.with("alpha", 2).proceed();
    }
  }

  private final Tensor ramp = Ops.arange(4.0);

  /** Every thread adds to its gradient. */
  private final Parameter shared = new Parameter(Ops.ones(1).requireGrad());

  private final AtomicInteger backwardPasses = new AtomicInteger();
  private final Tensor weight = Ops.ones(64, 64);
  private final Program program =
      Program.trace(x -> Ops.linear(x.neg(), weight).abs().add(1).sum(), Ops.ones(2, 64), 0);

  private Soak() {}

  public static void main(String[] arguments) throws InterruptedException, ExecutionException {
    Soak soak = new Soak();
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      for (int phase = 0; phase < PHASES; phase++) {
        List<Callable<Object>> work =
            IntStream.range(phase * THREADS, (phase + 1) * THREADS)
                .mapToObj(seed -> Executors.callable(() -> soak.run(new Random(seed))))
                .toList();
        for (Future<Object> each : threads.invokeAll(work)) {
          each.get();
        }
        expect(soak.shared.grad(), soak.backwardPasses.get());
        System.gc();
        System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
      }
    } finally {
      threads.shutdownNow();
    }
  }

  /** Each task is at least one call. */
  private void run(Random random) {
    for (int task = 0; task < TASKS / PHASES / THREADS; task++) {
      int n = random.nextInt(100);
      switch (task % 500 == 0 ? -1 : random.nextInt(10)) {
        case -1 -> large(n);
        case 0 -> expect(ramp.mul(n).sum(), 6 * n);
        case 1 -> expect(ramp.view(2, 2).t().mm(ramp.add(n).view(2, 2)).get(1, 1), 10 + 4 * n);
        case 2 -> expect(((Tensor) Operators.get("aten::sub.Tensor").call(ramp, n)).max(), 3 - n);
        case 3 -> expect(ramp.eq(n % 4).to(DType.FLOAT32).multinomial(1), n % 4);
        case 4 -> subclass(n);
        case 5 -> expect(ramp.as(Doubling::new).add(Tensor.number(n)).plain().max(), 3 + 2 * n);
        case 6 -> intercepted(n);
        case 7 -> gradient(n);
        case 8 ->
            expect(
                program.run(Ops.full(new long[] {1 + n % 3, 64}, n / 4.0)).get(0),
                (1 + n % 3) * 64 * (16 * n + 1));
        default -> refused();
      }
    }
  }

  /** Enough for helper threads, and for the program to reuse its arrays. */
  private void large(int n) {
    expect(Ops.full(new long[] {200_000}, (double) n).sqrt().pow(2).round().mean(), n);
    expect(program.run(Ops.full(new long[] {128, 64}, n / 64.0)).get(0), 128 * 64 * (n + 1));
  }

  private void subclass(int n) {
    Tagged result = (Tagged) new Tagged(ramp, n).add(n);
    expect(Tensor.number(result.tag), n);
    expect(result.min(), n);
  }

  private void intercepted(int n) {
    Tensor result;
    try (var scope = Interceptor.install(call -> call.with("other", n).proceed())) {
      result = ramp.mul(ramp);
    }
    expect(result.sum(), 6 * n);
  }

  private void gradient(int n) {
    Tensor leaf = ramp.add(n).requireGrad();
    leaf.mul(leaf).sum().add(shared).backward();
    backwardPasses.incrementAndGet();
    expect(leaf.grad().sum(), 2 * (6 + 4 * n));
  }

  private void refused() {
    Refusals.assertRefused(() -> ramp.view(3), "aten::view");
  }

  private static void expect(Tensor result, int wanted) {
    if (result.item().doubleValue() != wanted) {
      throw new AssertionError("got " + result + ", not " + wanted);
    }
  }
}
