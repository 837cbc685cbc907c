package dev.opsmith.load;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Interceptor;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Parameter;
import dev.opsmith.Scalar;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.backend.Shelf;
import dev.opsmith.distribution.Categorical;
import dev.opsmith.fixture.FixtureOps;
import dev.opsmith.inspect.Profiler;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.program.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Sixteen threads enter Opsmith at once, each by another class. It prints what each got. */
final class FirstCalls {
  private static final List<Callable<Object>> WAYS_IN =
      List.of(
          () -> Tensor.of(new float[] {3}).neg().abs().item(),
          () -> Ops.ones(3).sum().item(),
          () -> Operators.get("aten::sym_numel").call(Ops.zeros(3)),
          () -> Operators.all().isEmpty() ? 0 : 3,
          () -> Storage.allocate(Device.CPU, DType.INT64, 3).size(),
          () -> new Cpu().allocate(DType.BOOL, 3).size(),
          () -> Generator.global().nextInt(3, 4),
          () -> Scalar.of(3),
          () -> Ops.ones(new long[] {3}, null, null, Shelf.DEVICE).sum().item(),
          () -> Ops.ones(3).toSparse().sum().item(),
          () -> new Soak.Doubling(Ops.ones(1)).add(Ops.ones(1)).item(),
          () -> Program.trace(x -> x.mul(3), Ops.ones(1)).run(Ops.ones(1)).get(0).item(),
          () -> Parallel.threads() > 0 ? Ops.ones(200, 3).mm(Ops.ones(3, 2000)).max().item() : 0,
          () -> Categorical.fromProbabilities(Tensor.of(new float[] {0, 0, 0, 1})).sample().item(),
          FirstCalls::gradient,
          FirstCalls::intercepted);

  private FirstCalls() {}

  public static void main(String[] arguments) throws InterruptedException, ExecutionException {
    CyclicBarrier start = new CyclicBarrier(WAYS_IN.size());
    List<Callable<Object>> work = new ArrayList<>();
    for (Callable<Object> way : WAYS_IN) {
      work.add(
          () -> {
            start.await();
            return way.call();
          });
    }
    Collections.shuffle(work, new Random(Long.parseLong(arguments[0])));
    // A call that is still stuck then is cancelled, and asking for its result throws.
    for (Future<Object> each :
        Executors.newCachedThreadPool(FirstCalls::daemon).invokeAll(work, 1, TimeUnit.MINUTES)) {
      System.out.println(((Number) each.get()).intValue());
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    return thread;
  }

  private static Object gradient() {
    Tensor leaf = new Parameter(Ops.ones(1).requireGrad());
    leaf.mul(3).backward();
    return leaf.grad().item();
  }

  private static Object intercepted() {
    try (var scope = Interceptor.install(new Profiler())) {
      return FixtureOps.cube(Ops.ones(1), 3).item();
    }
  }
}
