package dev.opsmith.subclass;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Call;
import dev.opsmith.DType;
import dev.opsmith.Interceptor;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Intercept;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

final class ClassInterceptorTest {
  private static final List<String> LOG = new ArrayList<>();

  private final Tensor x = Ops.arange(3.0);

  static class A extends Tensor {
    A(Tensor base) {
      super(base);
    }

    @Intercept("aten::add.Tensor")
    static Object add(Call call) {
      return logged("A", call);
    }
  }

  static class B extends A {
    B(Tensor base) {
      super(base);
    }

    @Intercept
    static Object all(Call call) {
      return logged("B", call);
    }
  }

  static final class C extends B {
    C(Tensor base) {
      super(base);
    }

    @Intercept("aten::add.Tensor")
    static Object add(Call call) {
      return logged("C", call);
    }
  }

  static final class Busy extends Tensor {
    Busy(Tensor base) {
      super(base);
    }

    @Intercept
    static Object all(Call call) {
      LOG.add("all " + call.tensors().get(0).sum().item());
      return call.proceed();
    }

    @Intercept({"aten::mul.Tensor", "aten::div.Tensor"})
    static Object some(Call call) {
      LOG.add("some");
      return ((Tensor) call.with("other", 10).proceed()).plain().neg();
    }

    @Intercept("aten::exp")
    static Object wrongResult(Call call) {
      return 1.5;
    }

    @Intercept("aten::log")
    static Object wrongArgument(Call call) {
      return call.with("self", "one").proceed();
    }
  }

  /** Twice the identity, of any size. */
  static final class Doubling extends Tensor {
    Doubling(long size) {
      super(DType.FLOAT32, size, size);
    }

    @Intercept("aten::mm")
    static Tensor mm(Call call) {
      return call.tensors().get(call.argument("self") instanceof Doubling ? 1 : 0).mul(2);
    }

    @Intercept("aten::t")
    static Object t(Call call) {
      return call.argument("self");
    }
  }

  static final class Overriding extends Tensor {
    Overriding(Tensor base) {
      super(base);
    }

    @Override
    public Tensor add(Tensor other, Number alpha) {
      return super.add(other, alpha).neg();
    }
  }

  @BeforeEach
  void clearLog() {
    LOG.clear();
  }

  @Test
  void subclassesRunFirstOnEveryWayIn() {
    C c = new C(x);
    List<Supplier<Object>> ways =
        List.of(
            () -> c.add(x),
            () -> Ops.add(x, c),
            () -> new A(x).add(c),
            () -> Operators.get("aten::add.Tensor").call(c, c));

    for (Supplier<Object> way : ways) {
      LOG.clear();
      assertThat(way.get()).isInstanceOf(C.class);
      assertThat(LOG).containsExactly("C add", "B add", "A add").inOrder();
    }
  }

  @Test
  @SuppressWarnings("try")
  void installedInterceptorsComeBeforeAndSeeNoInsides() {
    try (Scope scope = Interceptor.install(call -> logged("installed", call))) {
      new B(x).sub(x);
    }

    assertThat(LOG).containsExactly("installed sub", "B sub", "B add", "A add").inOrder();
  }

  @Test
  void aMethodMayChangeArgumentsAndResultsAndCallOperators() {
    Tensor result = new Busy(x).mul(x);

    assertThat(result.toLongArray()).isEqualTo(new long[] {0, -10, -20});
    assertThat(LOG).containsExactly("some", "all 3.0").inOrder();
  }

  @Test
  void aWrongTypeNamesTheInterceptor() {
    assertRefused(new Busy(x)::exp, "aten::exp", "Busy#wrongResult", "1.5", "Tensor");
    assertRefused(new Busy(x)::log, "aten::log", "Busy#wrongArgument", "'self' must be Tensor");
  }

  @Test
  void aTensorWithoutStorageGetsCompositesThroughItsAnswers() {
    Tensor twice = new Doubling(3);
    Tensor labelled = new Labelled(x.requireGrad(), "x");

    Tensor result = Ops.linear(twice.matmul(labelled), twice, Ops.ones(3));
    result.sum().backward();

    assertThat(result).isInstanceOf(Labelled.class);
    assertThat(result.toLongArray()).isEqualTo(new long[] {1, 5, 9});
    assertThat(x.grad().toLongArray()).isEqualTo(new long[] {4, 4, 4});
    assertThat(twice.toString()).isEqualTo("Doubling(float32, shape=[3, 3])");
  }

  @Test
  void oneThatReachesAKernelIsRefusedByName() {
    Tensor twice = new Doubling(3);

    assertRefused(twice::requireGrad, "Doubling has no storage");
    for (Map.Entry<String, Executable> call :
        Map.<String, Executable>of(
                "aten::exp",
                twice::exp,
                "aten::select.int",
                () -> twice.select(0, 0),
                "",
                twice::toFloatArray)
            .entrySet()) {
      String message =
          assertThrows(UnsupportedOperationException.class, call.getValue()).getMessage();
      assertThat(message).startsWith(call.getKey());
      assertThat(message).contains("Doubling has no storage");
    }
  }

  @Test
  void oneOverrideSeesTheShorterForms() {
    assertThat(new Overriding(x).add(x).toLongArray()).isEqualTo(new long[] {0, -2, -4});
  }

  private static Object logged(String who, Call call) {
    LOG.add(who + " " + call.operator().schema().operatorName());
    return call.proceed();
  }
}
