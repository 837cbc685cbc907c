package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Interceptor;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import dev.opsmith.io.Safetensors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("json")
final class ProgramTest {
  private static final Tensor IDS = Tensor.of(new long[] {5, 0, 2});

  @TempDir Path scratch;

  private static Tensor pairs() {
    return Tensor.of(new float[] {1, 2, 4, 3, -1, 5});
  }

  private static Program load(String name) throws IOException {
    return Program.load(Models.file(name + ".pt2"));
  }

  private static Tensor npy(String name) throws IOException {
    return Npy.read(Models.file(name + ".npy"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mlp", "mixed"})
  void matchesPyTorchOnAnotherBatchSizeAndOnOne(String name) throws IOException {
    Program program = load(name);
    Tensor input = npy(name + "-input");
    Models.assertClose(program.run(input).get(0), npy(name + "-expected"));
    Models.assertClose(
        program.run(input.narrow(0, 1, 1)).get(0), npy(name + "-expected").narrow(0, 1, 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tied", "tied-core"})
  void hasTiedWeightsConstantsArithmeticAndSeveralResults(String name) throws IOException {
    Program program = load(name);
    List<Tensor> outputs = program.run(IDS, pairs());
    Models.assertClose(outputs.get(0), npy("tied-expected"));
    assertThat(outputs.get(1).item()).isEqualTo(Scalar.of(10));
    assertThat(program.inputs().stream().map(TensorSpec::name).toList())
        .containsExactly("ids", "pairs")
        .inOrder();
    assertThat(program.outputs().get(0).shape()).isEqualTo(new long[] {-1, 6});

    // The last output is a weight, and writing to it must not reach the program.
    outputs.get(2).fill_(0);
    Models.assertClose(program.run(IDS, pairs()).get(0), npy("tied-expected"));

    program.save(scratch.resolve("saved"));
    assertThat(Files.readString(scratch.resolve("saved"), ISO_8859_1).split("\"size\":24", -1))
        .hasLength(2);
  }

  @Test
  void gradientsReachTheInputsButNotThroughASubgraphWithoutThem() throws IOException {
    Tensor pairs = pairs().requireGrad();
    load("tied").run(IDS, pairs).get(0).sum().backward();
    // By way of the differences alone, the two of a pair have opposite gradients.
    assertThat(pairs.grad().getDouble(0)).isNonZero();
    assertThat(pairs.grad().getDouble(0)).isEqualTo(-pairs.grad().getDouble(1));
  }

  @Test
  void aWrongInputIsRefusedWithWhatIsExpected() throws IOException {
    Program mlp = load("mlp");
    assertRefused(mlp::run, "takes 1 input", "float32[", "but got 0");
    assertRefused(
        () -> mlp.run(Tensor.zeros(DType.FLOAT64, 2, 3)),
        "must be float32 [",
        ", 3], but is float64 [2, 3]");
    assertRefused(() -> mlp.run(Tensor.zeros(DType.FLOAT32, 2, 4)), ", 3], but is float32 [2, 4]");
    assertRefused(() -> mlp.run(Tensor.zeros(DType.FLOAT32, 3)), "but is float32 [3]");
    assertRefused(() -> mlp.run((Tensor) null), "but is null");
    assertRefused(() -> mlp.run(Tensor.zeros(DType.FLOAT32, 101, 3)), "<= 100", "is 101");
    assertRefused(
        () -> load("tied").run(IDS, Tensor.zeros(DType.FLOAT32, 5)),
        "input 1 (pairs)",
        "[2 * s",
        "is 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"guarded", "guarded-strict"})
  void aGraphRunsOnlyWhereItIsTheModel(String name) throws IOException {
    Program guarded = load(name);
    Tensor five = Ops.scalarTensor(5, DType.INT64);
    assertThat(guarded.run(Ops.ones(2), five).get(0).toFloatArray()).isEqualTo(new float[] {5, 5});
    assertRefused(() -> guarded.run(Ops.ones(3), five), "% 2 == 0");
    assertRefused(() -> guarded.run(Ops.ones(2), five.sub(2)), "the program needs n");
  }

  @Test
  void assertionsHold() throws IOException {
    Program picky = load("picky");
    Tensor values = Tensor.of(new float[] {1, 2, 3, 4});
    assertThat(picky.run(values, Tensor.of(new long[] {3}).view()).get(0).toFloatArray())
        .isEqualTo(new float[] {2, 4, 6});
    assertRefused(() -> picky.run(values, Tensor.of(new long[] {5}).view()), "<= 4", "in the step");
  }

  @ParameterizedTest
  @ValueSource(strings = {"counter", "counter-core"})
  void threadsTakeTurnsAtAProgramThatWritesToItsBuffers(String name) throws IOException {
    Program counter = load(name);
    Set<Double> counts =
        IntStream.range(0, 2000)
            .parallel()
            .mapToObj(
                i -> {
                  Tensor input = Tensor.of(new float[] {0, 1});
                  double count = counter.run(input).get(0).getDouble(0);
                  assertThat(input.toFloatArray()).isEqualTo(new float[] {0, 2});
                  return count;
                })
            .collect(Collectors.toSet());
    assertThat(counts).hasSize(2000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delay", "delay-core"})
  void aBufferOrAnInputIsReadBeforeItIsOverwritten(String name) throws IOException {
    Program delay = load(name);
    for (int step = 1; step <= 4; step++) {
      Tensor input = Tensor.of(new float[] {step, 10 * step});
      List<Tensor> outputs = delay.run(input);
      float last = step - 1;
      float oldest = Math.max(0, step - 2);
      assertThat(outputs.get(0).toFloatArray()).isEqualTo(new float[] {last, 10 * last});
      assertThat(outputs.get(1).toFloatArray()).isEqualTo(new float[] {10 * oldest});
      assertThat(input.toFloatArray()).isEqualTo(new float[] {oldest, 10 * oldest});
    }
  }

  @Test
  void aDecomposedVmapRuns() throws IOException {
    Tensor rows = Tensor.of(new float[] {1, 2, 3, 4, 5, 6}, 2, 3);
    assertThat(load("vmap-core").run(rows).get(0).toFloatArray()).isEqualTo(new float[] {14, 77});
  }

  @Test
  void manyThreadsShareOneProgram() throws Exception {
    Program program = load("mixed");
    Tensor input = npy("mixed-input");
    Tensor expected = npy("mixed-expected");
    ExecutorService pool = Executors.newFixedThreadPool(8);
    try {
      List<Callable<Void>> runs = new ArrayList<>();
      for (int i = 0; i < 200; i++) {
        int rows = 1 + i % 3;
        runs.add(
            () -> {
              Models.assertClose(
                  program.run(input.narrow(0, 0, rows)).get(0), expected.narrow(0, 0, rows));
              return null;
            });
      }
      for (Future<Void> run : pool.invokeAll(runs)) {
        run.get();
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void anIntermediateIsLetGoAfterItsLastUse() throws IOException {
    Program mlp = load("mlp");
    Tensor input = npy("mlp-input");
    List<WeakReference<Storage>> results = new ArrayList<>();
    List<Boolean> isHeld = new ArrayList<>();
    Interceptor watcher =
        call -> {
          if (results.size() == 2) {
            System.gc();
            results.forEach(result -> isHeld.add(!result.refersTo(null)));
          }
          Tensor result = (Tensor) call.proceed();
          results.add(new WeakReference<>(result.storage()));
          return result;
        };
    try (var scope = Interceptor.install(watcher)) {
      mlp.run(input);
    }
    assertThat(isHeld).containsExactly(false, true).inOrder();
  }

  @Test
  void aSubclassSurvives() throws IOException {
    final class Tagged extends Tensor {
      Tagged(Tensor base) {
        super(base);
      }
    }
    assertThat(load("mixed").run(new Tagged(npy("mixed-input"))).get(0)).isInstanceOf(Tagged.class);
  }

  @Test
  void missingOperatorsAreNamedAllAtOnceAndCanBeBound() throws IOException {
    assertRefused(() -> load("unknown"), "unknown.pt2", "aten::_neg_view, elsewhere::twist");
    Program program =
        Program.loader()
            .bind("aten::_neg_view", Operators.get("aten::neg"))
            .bind("elsewhere::twist", Operators.get("fixture::mix"))
            .load(Models.file("unknown.pt2"));
    assertThat(program.operators()).containsExactly("aten::neg", "fixture::mix").inOrder();
    assertThat(program.run(Tensor.of(new float[] {4, 8})).get(0).toFloatArray())
        .isEqualTo(new float[] {-2, -4});
  }

  @Test
  void torchvisionsOperatorsHaveStandInsUnlessTheyAreBound() throws IOException {
    Map<String, Tensor> scene = Safetensors.read(Models.file("detector.safetensors"));
    Program program = load("detector");
    assertThat(program.operators()).containsAtLeast("opsmith::nms", "opsmith::roi_align");
    Models.assertClose(
        program.run(scene.get("image"), scene.get("boxes"), scene.get("scores")).get(0),
        scene.get("expected"));

    assertThat(
            Program.loader()
                .bind("torchvision::nms", Operators.get("fixture::mix"))
                .load(Models.file("detector.pt2"))
                .operators())
        .doesNotContain("opsmith::nms");
  }

  @Test
  void aBuiltInNameCanBeBoundToo() throws IOException {
    ProgramLoader loader = Program.loader().bind("aten::relu", Operators.get("aten::zeros_like"));
    Tensor output = loader.load(Models.file("mlp.pt2")).run(npy("mlp-input")).get(0);
    assertThat(output.get(0).toFloatArray()).isEqualTo(output.get(4).toFloatArray());

    ProgramLoader unfit = loader.bind("aten::linear", Operators.get("aten::neg"));
    assertThat(assertThrows(IOException.class, () -> unfit.load(Models.file("mlp.pt2"))))
        .hasMessageThat()
        .contains(
            "aten::linear is bound to aten::neg(Tensor self) -> Tensor, which has no place for the argument 'weight'");
    assertRefused(
        () -> loader.bind("torch.ops.aten.relu.default", Operators.get("aten::neg")),
        "like aten::gelu");
  }

  @Test
  void aBoundNameThatIsNeverCalledIsReportedAndTheLoadGoesOn() throws IOException {
    ProgramLoader loader =
        Program.loader()
            .bind("aten::relu", Operators.get("aten::neg"))
            .bind("aten::linear.out", Operators.get("aten::neg"));
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    PrintStream before = System.err;
    System.setErr(new PrintStream(said, true, UTF_8));
    try {
      assertThat(loader.load(Models.file("mlp.pt2")).operators())
          .containsExactly("aten::linear", "aten::neg");
    } finally {
      System.setErr(before);
    }
    assertThat(said.toString(UTF_8).lines().toList())
        .containsExactly(
            "Opsmith: in "
                + Models.file("mlp.pt2")
                + ", nothing calls aten::linear.out, so binding it has no effect; did you mean aten::linear?");
  }

  @Test
  void halvesAreWidenedOnlyWhenAsked() throws IOException {
    assertThat(load("half").run(npy("mlp-input").to(DType.BFLOAT16)).get(0).dtype())
        .isEqualTo(DType.BFLOAT16);
    List<Double> shares = new ArrayList<>();
    Program program =
        Program.loader().widenHalves().onProgress(shares::add).load(Models.file("half.pt2"));
    Models.assertClose(program.run(npy("mlp-input")).get(0), npy("half-expected"));
    assertThat(shares).hasSize(4);
    assertThat(shares).isInStrictOrder();
    assertThat(shares.get(3)).isEqualTo(1);
  }
}
