package dev.opsmith.subclass;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Interceptor;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Scope;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.fixture.FixtureOps;
import dev.opsmith.inspect.NanDetector;
import dev.opsmith.inspect.Profiler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

@SuppressWarnings("try")
final class InstalledInterceptorTest {
  private final List<String> log = Collections.synchronizedList(new ArrayList<>());
  private final Tensor x = Ops.ones(2, 2);

  @Test
  void seesEachCallOnceWithEveryArgument() {
    try (Scope scope =
        Interceptor.install(
            call -> {
              log.add(call.toString());
              return call.proceed();
            })) {
      Ops.zeros(2).add(0.5);
      Operators.get("aten::matmul").call(x, x);
    }
    x.neg();

    assertThat(log)
        .containsExactly(
            "aten::zeros([2], null, null, null, null)",
            "aten::add.Scalar(float32[2], 0.5, 1)",
            "aten::matmul(float32[2, 2], float32[2, 2])")
        .inOrder();
  }

  @Test
  void argumentsHaveOneTypeAndNarrowingIsChecked() {
    try (Scope scope =
        Interceptor.install(
            call -> {
              assertThat(call.arguments().subList(0, 4))
                  .containsExactly(-1L, 1L, 1e-5, 2.0)
                  .inOrder();
              return call.with("b", 1L << 40).proceed();
            })) {
      assertRefused(FixtureOps::numbers, "'b' holds", "32-bit");
    }
  }

  @Test
  void anAnswerIsConvertedToWhatTheStubReturns() {
    try (Scope scope = Interceptor.install(call -> 7L)) {
      assertThat(FixtureOps.count(x)).isEqualTo(7);
      assertRefused(() -> x.topk(1), "aten::topk", "InstalledInterceptorTest", "Selection");
      assertRefused(() -> x.chunk(1), "aten::chunk", "List");
    }
    try (Scope scope = Interceptor.install(call -> new Selection(null, null))) {
      assertRefused(() -> x.topk(1), "aten::topk", "is null", "InstalledInterceptorTest");
    }
    try (Scope scope = Interceptor.install(call -> null)) {
      assertRefused(x::neg, "aten::neg", "returned null");
    }
  }

  @Test
  void decomposingShowsThePrimitivesAndKeepsGradients() {
    Tensor loss;
    x.requireGrad();
    try (Scope scope =
        Interceptor.install(
            call -> {
              if (!call.operator().isComposite()) {
                log.add(call.operator().name());
              }
              return call.decompose();
            })) {
      loss = Ops.linear(x, x.detach()).t().mean();
    }
    loss.backward();

    assertThat(log)
        .containsExactly("aten::mm", "aten::sum.dim_IntList", "aten::div.Tensor")
        .inOrder();
    assertThat(x.grad().toDoubleArray()).isEqualTo(new double[] {0.5, 0.5, 0.5, 0.5});
  }

  @Test
  void scopesNestAndAnInterceptorDoesNotSeeItsOwnCalls() {
    try (Scope outer = Interceptor.install(logging("outer"));
        Scope inner =
            Interceptor.install(
                call -> {
                  x.abs();
                  return logging("inner").intercept(call);
                })) {
      x.neg();
    }

    assertThat(log)
        .containsExactly("outer aten::abs", "inner aten::neg", "outer aten::neg")
        .inOrder();
  }

  @Test
  void scopesSurviveExceptionsAndAnyOrderOfClosing() {
    Scope first = Interceptor.install(logging("first"));
    try (Scope second = Interceptor.install(logging("second"))) {
      assertRefused(() -> x.view(3), "aten::view");
      first.close();
      x.neg();
    }
    first.close();
    x.abs();

    assertThat(log)
        .containsExactly("second aten::view", "first aten::view", "second aten::neg")
        .inOrder();
  }

  @Test
  void aScopeStaysOnItsThread() throws Exception {
    try (Scope scope = Interceptor.install(logging("main"))) {
      ExecutorService pool = Executors.newSingleThreadExecutor();
      pool.submit(() -> x.neg()).get();
      pool.submit(() -> assertThrows(IllegalStateException.class, scope::close)).get();
      pool.shutdown();
      x.abs();
    }

    assertThat(log).containsExactly("main aten::abs");
  }

  @Test
  void theProfilerTabulatesCallsAndShapes() {
    Profiler profiler = new Profiler();
    try (Scope scope = Interceptor.install(profiler)) {
      x.mm(x).mm(x).sum();
    }

    assertThat(profiler.toString()).startsWith("Operator ");
    assertThat(profiler.toString())
        .containsMatch("(?m)^aten::mm +2 +[0-9.]+ +[0-9]+% +\\[2, 2] \\[2, 2]$");
    assertThat(profiler.toString().lines().count()).isEqualTo(3);
  }

  @Test
  void theDetectorNamesTheOperatorThatMakesANan() {
    Tensor given = Tensor.of(new float[] {Float.NaN});
    try (Scope scope = Interceptor.install(new NanDetector())) {
      assertThat(given.exp().getDouble(0)).isNaN();
      assertThat(assertThrows(ArithmeticException.class, () -> x.neg().sqrt().sum()))
          .hasMessageThat()
          .isEqualTo("aten::sqrt made a NaN, in the call aten::sqrt(float32[2, 2])");
      assertThat(assertThrows(ArithmeticException.class, () -> x.neg().log_()))
          .hasMessageThat()
          .startsWith("aten::log_ ");
    }
  }

  private Interceptor logging(String who) {
    return call -> {
      log.add(who + " " + call.operator().name());
      return call.proceed();
    };
  }
}
