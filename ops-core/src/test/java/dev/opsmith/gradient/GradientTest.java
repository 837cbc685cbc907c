package dev.opsmith.gradient;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Gradients;
import dev.opsmith.Index;
import dev.opsmith.Interceptor;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.fixture.FixtureOps;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

@SuppressWarnings("try")
final class GradientTest {
  private final Tensor x = Tensor.of(new double[] {1, 2, 3}).requireGrad();

  @Test
  void gradientsAddUpUntilTheyAreCleared() {
    Tensor loss = x.mul(x).sum();

    loss.backward();
    loss.backward(Tensor.number(0.5));

    assertGradient(x, 3, 6, 9);
    assertThat(loss.grad()).isNull();
    x.clearGrad();
    assertThat(x.grad()).isNull();
  }

  @Test
  void aChainOfAHundredThousandOperatorsNeedsNoStack() {
    Tensor y = x;
    for (int i = 0; i < 100_000; i++) {
      y = y.add(x);
    }
    y.sum().backward();

    assertGradient(x, 100_001, 100_001, 100_001);
  }

  @Test
  void detachAndDisableCutTheHistory() {
    try (Scope scope = Gradients.disable()) {
      assertThat(x.mul(2).requiresGrad()).isFalse();
      assertThat(x.get(0).requiresGrad()).isFalse();
      x.mul_(Tensor.number(2));
    }
    x.mul(x.detach().view(1, 3)).sum().backward();

    assertGradient(x, 2, 4, 6);
    assertFails(IllegalStateException.class, () -> x.detach().sum().backward(), "no history");
  }

  @Test
  void aViewMayBeALeafOfItsOwn() {
    Tensor base = Ops.ones(4);
    Tensor leaf = base.narrow(0, 1, 2).requireGrad();

    leaf.get(1).mul(base.sum()).backward();

    assertGradient(leaf, 0, 4);
    assertThat(base.requiresGrad()).isFalse();
  }

  @Test
  void aWriteThroughAViewReachesViewsMadeBefore() {
    Tensor buffer = Tensor.zeros(DType.FLOAT64, 2, 3);
    Tensor column = buffer.t().get(2);
    Tensor constant = buffer.detach();

    buffer.get(0).copy_(x);
    buffer.get(1).add_(x, 10).mul_(x);
    column.sum().backward();

    assertGradient(x, 0, 0, 61);
    assertThat(constant.requiresGrad()).isFalse();
  }

  @Test
  void anyRunOfWritesAndViewsGivesTheSlopeOrARefusal() {
    int refused = 0;
    for (int seed = 0; seed < 400; seed++) {
      Tensor leaf = Tensor.of(new double[] {0.3, -0.8, 0.5, 1.1, -0.2, 0.7}).requireGrad();
      try {
        scramble(leaf, seed).backward();
      } catch (IllegalStateException e) {
        assertThat(e).hasMessageThat().contains("changed in place since");
        refused++;
        continue;
      }
      for (int i = 0; i < 6; i++) {
        Tensor step = Ops.arange(6).eq(i).to(DType.FLOAT64).mul(1e-6);
        double slope =
            scramble(leaf.detach().add(step), seed)
                    .sub(scramble(leaf.detach().sub(step), seed))
                    .getDouble()
                / 2e-6;
        assertWithMessage("seed %s", seed)
            .that(leaf.grad().getDouble(i))
            .isWithin(1e-5 * (1 + Math.abs(slope)))
            .of(slope);
      }
    }
    assertThat(refused).isLessThan(200);
  }

  @Test
  void aSavedTensorThatChangedIsRefusedAndNoLeafChanges() {
    Tensor other = Ops.ones(3);
    Tensor loss = x.mul(other).add(x).sum();
    other.get(0).fill_(5);

    assertFails(
        IllegalStateException.class,
        loss::backward,
        "aten::mul.Tensor",
        "'other'",
        "changed in place");
    assertThat(x.grad()).isNull();
  }

  @Test
  void onlyWhatAFormulaNamesIsSaved() {
    Tensor y = x.mul(2);
    long[] dims = {0};
    Tensor loss = y.flip(dims).view(3, 1).get(0).sum();
    y.fill_(0);
    dims[0] = 7;

    loss.backward();

    assertGradient(x, 0, 0, 2);
  }

  @Test
  void anUnrecordedWriteSpoilsAResult() {
    Tensor y = x.add(1);
    y.detach().mul_(Tensor.number(2));

    assertFails(
        IllegalStateException.class,
        () -> y.sum().backward(),
        "aten::add.Tensor",
        "without being recorded");
    assertRefused(() -> x.get(0).add_(x.get(1)), "aten::add_.Tensor", "leaf");
  }

  @Test
  void aMissingFormulaIsRefusedByName() {
    assertFails(
        UnsupportedOperationException.class,
        () -> FixtureOps.tail(x).sum().backward(),
        "fixture::tail",
        "no formula",
        "'self'");
    assertFails(
        UnsupportedOperationException.class,
        () -> FixtureOps.cube(x, 2).sum().backward(),
        "fixture::cube",
        "'scale'");
    assertFails(
        UnsupportedOperationException.class,
        () -> FixtureOps.both(x).max().sum().backward(),
        "fixture::both",
        "other than the first");
  }

  @Test
  void aFormulaServesTheOutAndInPlaceForms() {
    FixtureOps.cube_(x.clone()).add(FixtureOps.cubeOut(x, Ops.zeros(0))).sum().backward();

    assertGradient(x, 6, 24, 54);
  }

  @Test
  void aKernelThatReturnsItsArgumentStillHasItsFormula() {
    FixtureOps.reverseGradient(x).sum().backward();

    assertGradient(x, -1, -1, -1);
  }

  @Test
  void aValueThatIsOverwrittenHasNoGradient() {
    Tensor twice = Tensor.of(new long[] {0, 1, 0});

    x.newZeros(2)
        .indexPut(List.of(twice), x)
        .add(x.newZeros(2).scatter(0, twice, x))
        .sum()
        .backward();

    assertGradient(x, 0, 2, 2);
  }

  @Test
  void aRefusedWriteCostsNoGradient() {
    Tensor other = Ops.ones(3);
    Tensor y = x.mul(other);

    assertRefused(() -> y.add_(Ops.ones(2)), "aten::add_");
    assertRefused(() -> other.sub_(Ops.ones(2)), "aten::sub_");
    y.sum().backward();

    assertGradient(x, 1, 1, 1);
  }

  @Test
  void aViewMadeWithoutGradientsTakesNoRecordedWrite() {
    Tensor view;
    Tensor base = x.mul(2);
    try (Scope scope = Gradients.disable()) {
      view = base.get(0);
    }

    assertRefused(() -> view.copy_(x.get(0)), "aten::copy_", "made with gradients disabled");
  }

  @Test
  void resultsKeepTheirPlacesAndArgumentsTheirNames() {
    Tensor written = x.mul(0).add(x.sub(x.detach()));
    FixtureOps.eachExp_(List.of(written));

    FixtureOps.second(x)
        .second()
        .add(FixtureOps.blend(x, Ops.arange(3.0)))
        .add(written)
        .sum()
        .backward();

    assertGradient(x, 4, 6, 8);
    assertFails(
        UnsupportedOperationException.class,
        () -> FixtureOps.blend_(x.clone(), Ops.ones(3)).sum().backward(),
        "fixture::blend_",
        "no formula");
  }

  @Test
  void aFormulaDoesNotOutliveAChangeToTheCallsInside() {
    Tensor y;
    try (Scope scope =
        Interceptor.install(
            call ->
                call.operator().name().equals("aten::maximum")
                    ? ((Tensor) call.proceed()).mul(10)
                    : call.decompose())) {
      y = x.clamp(0);
    }

    assertFails(
        UnsupportedOperationException.class,
        () -> y.sum().backward(),
        "aten::clamp",
        "an interceptor changed");
  }

  @Test
  void misuseIsExplained() {
    assertRefused(() -> Ops.arange(3).requireGrad(), "int64");
    assertRefused(() -> x.exp().backward(), "[3]");
    assertRefused(() -> x.exp().backward(Ops.ones(2)), "[3]", "[2]");
  }

  @Test
  void threadsMayShareALeaf() {
    IntStream.range(0, 200).parallel().forEach(unused -> x.mul(2).sum().backward());

    assertGradient(x, 400, 400, 400);
  }

  private static Tensor scramble(Tensor input, int seed) {
    Random random = new Random(seed);
    List<Tensor> wholes =
        List.of(input.mul(2), input.newOnes(6), input.view(3, 2).t().sin().t().flatten());
    List<Tensor> parts = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      parts.add(
          wholes
              .get(i % 3)
              .asStrided(new long[] {3}, new long[] {1 + random.nextInt(2)}, random.nextLong(2)));
    }
    for (int i = 0; i < 4; i++) {
      Tensor target = parts.get(random.nextInt(parts.size()));
      Tensor other =
          random.nextBoolean() ? input.narrow(0, 2, 3) : parts.get(random.nextInt(parts.size()));
      parts.add(
          switch (random.nextInt(6)) {
            case 0 -> target.add_(other);
            case 1 -> target.mul_(other);
            case 2 -> target.copy_(other);
            case 3 -> other.sinOut(target);
            case 4 -> target.set(other.get(1), Index.at(0));
            default -> target.sub(other);
          });
    }
    Tensor all = Ops.cat(Stream.concat(wholes.stream(), parts.stream()).toList());
    return all.mul(Ops.arange(all.numel())).sum();
  }

  private static void assertGradient(Tensor leaf, double... expected) {
    assertThat(leaf.grad().toDoubleArray())
        .usingTolerance(1e-12)
        .containsExactly(expected)
        .inOrder();
  }

  private static void assertFails(
      Class<? extends RuntimeException> type, Executable call, String... fragments) {
    RuntimeException e = assertThrows(type, call);
    for (String fragment : fragments) {
      assertThat(e).hasMessageThat().contains(fragment);
    }
  }

  @Test
  void zerosAndEmptyInputsGiveNoNaN() {
    Tensor x = Tensor.of(new float[] {0, 0, 2}).requireGrad();
    x.linalgVectorNorm(-3).backward();
    assertThat(x.grad().abs().toFloatArray()).isEqualTo(new float[3]);

    Tensor weight = Ops.ones(2).requireGrad();
    Ops.batchNorm(Ops.ones(0, 2), weight, null, null, null, true, 0.1, 0.1, false).sum().backward();
    ((Tensor) Operators.get("aten::_weight_norm").call(Ops.ones(2, 0), weight.view(2, 1)))
        .sum()
        .backward();
    assertThat(weight.grad().abs().toFloatArray()).isEqualTo(new float[2]);
  }

  @Test
  void aClampToOneValueHasNoSlopeEvenThere() {
    Tensor x = Tensor.of(new float[] {1, 2}).requireGrad();
    x.clamp(2, 2).sum().backward();
    assertThat(x.grad().toFloatArray()).isEqualTo(new float[2]);
  }
}
