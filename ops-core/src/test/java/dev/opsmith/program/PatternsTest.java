package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Interceptor;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.conformance.Results;
import dev.opsmith.fixture.FixtureOps;
import dev.opsmith.fixture.Replacing;
import dev.opsmith.io.Npy;
import dev.opsmith.program.compile.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Where a user's {@code @ReplacedBy} pattern is replaced, and where it is not. */
final class PatternsTest {
  private static final Tensor X = Ops.randn(new long[] {3, 6}, Generator.seeded(1));
  private static final Tensor Y = Ops.randn(new long[] {3, 6}, Generator.seeded(2));

  @TempDir Path scratch;

  /** Returns how often a run calls a replacing operator, once its result has been checked. */
  private static int replacementsIn(UnaryOperator<Tensor> function, Tensor input) {
    return replacementsIn(Program.trace(function, input), input, function.apply(input.clone()));
  }

  private static int replacementsIn(Program program, Tensor input, Tensor expected) {
    int before = Replacing.CALLS.get();
    Tensor result = program.run(input.clone()).get(0);
    Results.assertClose(result, expected);
    assertThat(result.strides()).isEqualTo(expected.strides());
    return Replacing.CALLS.get() - before;
  }

  @Test
  void everySpellingIsFound() {
    assertThat(replacementsIn(x -> x.silu().mul(Y), X)).isEqualTo(1);
    assertThat(replacementsIn(x -> Y.mul(x.silu()), X)).isEqualTo(1);
    assertThat(replacementsIn(x -> x.sigmoid().mul(x).mul(Y), X)).isEqualTo(1);
    assertThat(replacementsIn(x -> x.neg().silu_().mul_(Y), X)).isEqualTo(1);
    assertThat(replacementsIn(x -> Ops.dropout(x.silu(), 0.1, false).mul(Y.get(0)), X))
        .isEqualTo(1);
    assertThat(replacementsIn(x -> x.silu().mul(x).silu().mul(Y).view(-1), X)).isEqualTo(2);
    assertThat(replacementsIn(x -> x.chunk(2, 1).get(0).silu().mul(x.chunk(2, 1).get(1)), X))
        .isEqualTo(1);
    assertThat(replacementsIn(x -> x.silu().mul(x), X.to(DType.FLOAT64))).isEqualTo(1);
    assertThat(replacementsIn(x -> x.mul(x.silu()), X.to(DType.BFLOAT16))).isEqualTo(1);
  }

  @Test
  void otherCallsAreNot() {
    assertThat(replacementsIn(x -> x.sigmoid().mul(Y).mul(Y), X)).isEqualTo(0);
    assertThat(replacementsIn(x -> x.silu().t().mul(Y.reshape(6, 3)), X)).isEqualTo(0);
    assertThat(replacementsIn(x -> x.flip(0).sigmoid().mul(x).mul(Y), X)).isEqualTo(0);
  }

  @Test
  void aValueThatIsUsedElsewhereOrWrittenToStays() {
    assertThat(
            replacementsIn(
                x -> {
                  Tensor inner = x.silu();
                  return inner.mul(Y).add(inner);
                },
                X))
        .isEqualTo(0);
    assertThat(
            replacementsIn(
                x -> {
                  Tensor inner = x.silu();
                  inner.get(0).zero_();
                  return inner.mul(Y);
                },
                X))
        .isEqualTo(0);
    assertThat(
            replacementsIn(
                x -> {
                  Tensor inner = x.silu();
                  x.zero_();
                  return inner.mul(Y);
                },
                X))
        .isEqualTo(0);
  }

  @Test
  void constantsAreCapturedWithAllTheirDigits() {
    for (long dim : new long[] {0, 1, -1}) {
      double eps = 1e-7 / (dim + 4);
      assertThat(replacementsIn(x -> x.div(x.abs().sum(new long[] {dim}, true).add(eps)), X))
          .isEqualTo(1);
      assertThat(Replacing.lastEps).isEqualTo(eps);
    }
  }

  @Test
  void aPatternCanRefuseDtypesAndShapes() {
    UnaryOperator<Tensor> function =
        x -> x.narrow(1, 0, x.size(1) / 2).sinh().sub(x.narrow(1, x.size(1) / 2, x.size(1) / 2));
    assertThat(replacementsIn(function, X.to(DType.FLOAT64))).isEqualTo(1);
    assertThat(replacementsIn(function, X)).isEqualTo(0);
    assertThat(replacementsIn(function, X.view(9, 2).to(DType.FLOAT64))).isEqualTo(0);
  }

  @Test
  void soCanItsDeclaredShapes() {
    UnaryOperator<Tensor> function = x -> x.asinh().sub(x.get(0));
    assertThat(replacementsIn(function, X)).isEqualTo(1);
    assertThat(replacementsIn(function, X.to(DType.FLOAT64))).isEqualTo(0);
    assertThat(replacementsIn(function, X.t())).isEqualTo(0);
  }

  @Test
  void aFloatIsCapturedFromItsReciprocalAndStaticTensorsStayReal() {
    for (float temperature : new float[] {0.7f, 3, 11}) {
      assertThat(replacementsIn(x -> x.acos().mul(1 / temperature), X.tanh())).isEqualTo(1);
    }
  }

  @Test
  void argumentsMustMeanTheSame() {
    Tensor square = X.narrow(1, 0, 3).clone();
    assertThat(
            replacementsIn(
                x -> Ops.layerNorm(x, new long[] {3}).softmax(1, DType.FLOAT32).atanh(), square))
        .isEqualTo(1);
    assertThat(replacementsIn(x -> Ops.layerNorm(x, new long[] {3, 3}).softmax(1).atanh(), square))
        .isEqualTo(0);
    assertThat(replacementsIn(x -> FixtureOps.arranged(x, "reversed").exp(), X)).isEqualTo(1);
    assertThat(replacementsIn(x -> FixtureOps.arranged(x, "plain").exp(), X)).isEqualTo(0);
  }

  @Test
  void tensorsOfSeveralDtypesNeedNoDeclaredShapes() {
    Tensor rows = Tensor.of(new long[] {2, 0});
    assertThat(replacementsIn(x -> Ops.embedding(x, rows).atan2(Ops.embedding(Y, rows.flip(0))), X))
        .isEqualTo(1);
  }

  @Test
  void aUsersInPlaceMethodRunsExactlyOnce() {
    assertThat(replacementsIn(x -> FixtureOps.incremented_(x.neg()), X)).isEqualTo(1);
  }

  @Test
  void anOperatorThatGivesAnotherShapeIsNamedWithItsPattern() {
    Program program = Program.trace(x -> x.atan().mul(x.cosh()), X);
    assertThat(assertThrows(IllegalStateException.class, () -> program.run(X)))
        .hasMessageThat()
        .matches("(?s)fixture::lying_product returned .*Replacing#honest.*");
  }

  @Test
  void theLoaderCanSwitchThemOff() throws IOException {
    Path file = scratch.resolve("saved");
    Program traced = Program.trace(x -> x.silu().mul(Y), X);
    Tensor expected = X.silu().mul(Y);
    assertThat(replacementsIn(traced, X, expected)).isEqualTo(1);
    traced.save(file);

    assertThat(Program.load(file).operators()).containsExactly("aten::mul.Tensor", "aten::silu");
    assertThat(replacementsIn(Program.load(file), X, expected)).isEqualTo(1);
    for (ProgramLoader loader :
        List.of(Program.loader().withoutPatterns(), Program.loader().withoutRewriting())) {
      assertThat(replacementsIn(loader.load(file), X, expected)).isEqualTo(0);
      assertThat(replacementsIn(SavedProgramTest.sent(loader.load(file)), X, expected))
          .isEqualTo(0);
      assertThat(replacementsIn(SavedProgramTest.sentByKryo(loader.load(file)), X, expected))
          .isEqualTo(0);
    }
  }

  @Test
  void interceptorsSubclassesAndGradientsGetTheOriginalCalls() {
    Program program = Program.trace(x -> x.silu().mul(Y), X);
    program.run(X);
    int before = Replacing.CALLS.get();
    List<String> seen = new ArrayList<>();
    try (var scope =
        Interceptor.install(
            call -> {
              seen.add(call.operator().name());
              return call.proceed();
            })) {
      program.run(X);
    }

    assertThat(seen).containsExactly("aten::silu", "aten::mul.Tensor").inOrder();
    assertThat(program.run(new Tensor(X) {}).get(0).getClass()).isNotEqualTo(Tensor.class);
    assertThat(program.run(X.clone().requireGrad()).get(0).requiresGrad()).isTrue();
    assertThat(Replacing.CALLS.get()).isEqualTo(before);
  }

  @Test
  @EnabledIfSystemProperty(named = "opsmith.reference", matches = ".+")
  void bothFormsOfAModelGetTheSameLayers() throws IOException {
    Path folder = Path.of(System.getProperty("opsmith.reference"), "models", "llama");
    Tensor input = Npy.read(folder.resolve("input.npy"));
    for (String form : List.of("model.pt2", "model-core.pt2")) {
      Program program = Program.load(folder.resolve(form));
      List<String> steps = Steps.of(() -> program.run(input));
      assertThat(Collections.frequency(steps, "fixture::swiglu")).isEqualTo(2);
      assertThat(Collections.frequency(steps, "scaled_dot_product_attention")).isEqualTo(2);
      assertThat(Collections.frequency(steps, "rms_norm")).isEqualTo(5);
    }
  }
}
