package dev.opsmith.cli;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import dev.opsmith.io.Npz;
import dev.opsmith.io.Safetensors;
import dev.opsmith.program.Models;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("json")
final class ModelCommandsTest {
  private static final Path MLP = Models.file("mlp.pt2");
  private static final Path INPUT = Models.file("mlp-input.npy");

  @TempDir Path scratch;

  @Test
  void missingListsOnlyWhatAModelNeeds() {
    Tool all = Tool.run("missing", "--for", Models.file("mlp.pt2"));
    Tool rest =
        Tool.run(
            "missing",
            "--for",
            Models.file("mlp.pt2"),
            "--backend",
            "Shelf",
            "--library",
            Tool.fixtures());

    assertThat(all.lines(1)).contains("aten::mm(Tensor self, Tensor mat2) -> Tensor");
    assertThat(all.out()).doesNotContainMatch("convolution|bmm|sin");
    assertThat(all.err()).startsWith("A new backend lacks");
    // Shelf has a kernel for linear, so it needs no product.
    assertThat(rest.lines(1).toString()).doesNotContain("aten::mm");
    Tool.run("missing", "--for", Models.file("unknown.pt2"))
        .assertBadInput("no library has", "--bind");
    Tool.run("missing", "--for", "absent.pt2").assertBadInput("absent.pt2");
  }

  @Test
  void missingErrsTowardsMoreForAModelThatNeedsItsData() {
    Tool tool = Tool.run("missing", "--for", Models.file("picky.pt2"));

    assertThat(tool.lines(1).toString()).contains("aten::mul.Tensor");
    assertThat(tool.err()).contains("depends on the data");
  }

  @Test
  void runTakesFloat32ForBfloat16AndKeepsSmallIntegersOnRequest() throws IOException {
    Path out = scratch.resolve("out.npy");
    assertThat(Tool.run("run", Models.file("half.pt2"), INPUT, "--out", out).lines(0).get(0))
        .contains("float32[");

    Path image = scratch.resolve("image.npy");
    Path x = scratch.resolve("x.npy");
    Npy.write(image, Tensor.ofUnsigned(new byte[3]));
    Npy.write(x, Tensor.of(new float[1]));
    assertThat(Tool.run("run", Models.file("pixels.pt2"), image, x, "--out", out).lines(0).get(0))
        .endsWith(": int32[3]");
    assertThat(
            Tool.run("run", Models.file("pixels.pt2"), image, x, "--out", out, "--keep-dtypes")
                .lines(0)
                .get(0))
        .endsWith(": uint8[3]");
  }

  @Test
  void runWritesTheOutputAndAProfile() throws IOException {
    Path out = scratch.resolve("out.npy");
    List<String> lines = Tool.run("run", MLP, INPUT, "--out", out, "--profile").lines(0);
    Models.assertClose(Npy.read(out), Npy.read(Models.file("mlp-expected.npy")));
    assertThat(lines.get(0)).isEqualTo(out + ": float32[5, 2]");
    assertThat(String.join("\n", lines)).containsMatch("ms +- +float32\\[5, \\d+] +aten::linear");
  }

  @Test
  void stepsAreNamedAfterTheirModules() throws IOException {
    Path named =
        Models.edited(
            "mlp.pt2",
            "model.json",
            "\"metadata\": {}",
            "\"metadata\": {\"nn_module_stack\": \"L__self__,,Net;L__self__head,head.0,torch.nn.Linear\"}",
            scratch.resolve("named.pt2"));
    Program.load(named).save(scratch.resolve("saved"));
    for (Path model : List.of(named, scratch.resolve("saved"))) {
      List<String> lines =
          Tool.run("run", model, INPUT, "--out", scratch.resolve("out"), "--profile", "--repeat", 2)
              .lines(0);
      assertThat(lines.get(1)).containsMatch("ms +head\\.0 +float32\\[5, 4] +aten::linear");
    }
  }

  @Test
  void explainShowsTheStepsTheirPatternsAndTheMemory() throws IOException {
    Tensor weight = Ops.ones(600, 600);
    Path model = scratch.resolve("model");
    Program.trace(x -> x.matmul(weight).add(weight.get(0)).relu().softmax(1), Ops.ones(3, 600), 0)
        .save(model);

    assertThat(Tool.run("explain", model).lines(0))
        .containsAtLeast(
            "For the inputs [float32[2, 600]]:",
            "-  float32[2, 600]  aten::linear + loop(aten::relu)  by the pattern TransformerPatterns#productAndBias",
            "-  float32[2, 600]  aten::softmax.int",
            "",
            "Planned memory: 4,800 bytes, for intermediates of 4,800 bytes in all.")
        .inOrder();
    assertThat(Tool.run("explain", model, "--without-rewriting").lines(0))
        .contains("-  float32[2, 600]    aten::relu");
  }

  @Test
  void runTakesInputsAndWritesOutputsByName() throws IOException {
    Path model = Models.file("tied.pt2");
    Program program = Program.load(model);
    String first = program.inputs().get(0).key();
    String second = program.inputs().get(1).key();
    Tensor ids = Tensor.of(new long[] {5, 0, 2});
    Tensor pairs = Tensor.of(new float[] {1, 2, 4, 3, -1, 5});
    Map<String, Tensor> expected = program.runNamed(Map.of(first, ids, second, pairs));
    Path all = scratch.resolve("all.safetensors");
    Path late = scratch.resolve("late.NPZ");
    Path early = scratch.resolve("early.npy");
    Path unnamed = scratch.resolve("unnamed.npz");
    Safetensors.write(all, Map.of(first, ids, second, pairs));
    Npz.write(late, Map.of(second, pairs));
    Npy.write(early, ids);
    Npz.write(unnamed, new TreeMap<>(Map.of("arr_0", ids, "arr_1", pairs)).descendingMap());

    Tool.run("run", model, all, "--out", scratch.resolve("a.npz")).lines(0);
    Tool.run("run", model, late, early, "--out", scratch.resolve("b.safetensors")).lines(0);
    Tool.run("run", model, unnamed, "--out", scratch.resolve("c.npz")).lines(0);

    for (Map<String, Tensor> outputs :
        List.of(
            Npz.read(scratch.resolve("a.npz")),
            Safetensors.read(scratch.resolve("b.safetensors")),
            Npz.read(scratch.resolve("c.npz")))) {
      assertThat(outputs.keySet()).containsExactlyElementsIn(expected.keySet());
      expected.forEach((key, tensor) -> Models.assertClose(outputs.get(key), tensor));
    }
    Path out = scratch.resolve("d.npz");
    assertThat(Tool.run("explain", model, all).lines(0).get(0)).contains("[int64[3], float32[6]]");
    Tool.run("run", model, late, "--out", out).assertBadInput("lack [" + first + "]");
    Tool.run("run", MLP, late, "--out", out).assertBadInput("have [" + second + "]");
    Tool.run("run", model, all, late, "--out", out).assertBadInput("so has a file before it");
    Tool.run("run", model, all, "--out", out, "--out", scratch.resolve("e.npy"))
        .assertBadInput("only once");
  }

  @Test
  void runLosesNoOutput() throws IOException {
    Npy.write(scratch.resolve("ids"), Tensor.of(new long[] {5, 0, 2}));
    Npy.write(scratch.resolve("pairs"), Tensor.of(new float[] {1, 2, 4, 3, -1, 5}));
    Tool.run(
            "run",
            Models.file("tied.pt2"),
            scratch.resolve("ids"),
            scratch.resolve("pairs"),
            "--out",
            scratch.resolve("y.npy"))
        .lines(0);
    assertThat(Npy.read(scratch.resolve("y.1.npy")).getLong()).isEqualTo(10);
    assertThat(Npy.read(scratch.resolve("y.2.npy")).shape()).isEqualTo(new long[] {6, 4});
  }

  @Test
  void badInputIsOneLine() throws IOException {
    Path out = scratch.resolve("out.npy");
    Path own = Files.copy(INPUT, scratch.resolve("own.npy"));
    Tool.run("run", MLP, Models.file("mlp-expected.npy"), "--out", out)
        .assertBadInput("must be float32 [", "but is float32 [5, 2]");
    Tool.run("run", MLP, own, "--out", own).assertBadInput("would overwrite");
    Tool.run("run", MLP, INPUT, "--out", scratch.resolve("no/out.npy"))
        .assertBadInput("no such folder");
    Tool.run("run", MLP, INPUT, "--out", out, "--out", own).assertBadInput("has 1 output");
    Tool.run("run", scratch.resolve("gone.pt2"), INPUT, "--out", out)
        .assertBadInput("gone.pt2", "no such file");

    Tool.run("run", Models.file("unknown.pt2"), INPUT, "--out", out)
        .assertBadInput("elsewhere::twist", "--bind");
    Tool.run("inspect", INPUT).assertBadInput("it is a .npy file");
    Tool.run("inspect", MLP, "--library", scratch.resolve("gone.jar")).assertBadInput("gone.jar");
    assertThat(Files.exists(out)).isFalse();
  }

  @Test
  void inspectShowsWhatIsUsedAndMissing() {
    assertThat(
            Tool.run("inspect", Models.file("unknown.pt2"), "--bind", "aten::_neg_view=aten::neg")
                .lines(1))
        .containsExactly(
            "Inputs",
            "  x: float32[2]",
            "Outputs",
            "  twist: float32[2]",
            "Weights",
            "  0 tensors, in 0 bytes",
            "Operators used",
            "      1  aten::_neg_view",
            "      1  elsewhere::twist",
            "Operators missing",
            "  elsewhere::twist")
        .inOrder();
    assertThat(Tool.run("inspect", Models.file("half.pt2")).lines(0))
        .contains("  4 tensors, in 52 bytes");
  }

  @Test
  void inspectShowsABindingThatHasNoEffect() {
    assertThat(Tool.run("inspect", MLP, "--bind", "aten::rleu=aten::neg").lines(0))
        .containsAtLeast(
            "Bindings unused",
            "  nothing calls aten::rleu, so binding it has no effect; did you mean aten::relu?")
        .inOrder();
  }

  @Test
  void progressShowsOnlyForALongLoad() {
    StringWriter text = new StringWriter();
    PrimitiveIterator.OfLong millis =
        LongStream.of(0, 10, 1100, 1200, 1300).map(each -> each * 1_000_000).iterator();
    Progress progress = new Progress("Loading", new PrintWriter(text), millis::nextLong);
    DoubleStream.of(0.1, 0.5, 0.9, 1).forEach(progress);
    assertThat(text.toString().lines().toList())
        .containsExactly("Loading: 50%", "Loading: 100%")
        .inOrder();
  }

  @Test
  void quantizeSavesASmallerProgram(@TempDir Path folder) throws IOException {
    Path model = Models.file("words.pt2");
    Path saved = folder.resolve("small.opsmith");

    assertThat(Tool.run("quantize", model, "--out", saved).lines(0).get(0))
        .startsWith(saved + ": ");
    assertThat(Program.load(saved).operators()).contains("opsmith::int8_linear");
    Tool.run("quantize", model, "--format", "int4", "--out", saved).lines(0);
    assertThat(Program.load(saved).operators()).contains("opsmith::int4_linear");
    Tool.run("quantize", model, "--format", "int3", "--out", saved).assertBadInput("int3", "INT8");
    Tool.run("quantize", saved, "--out", saved).assertBadInput("would overwrite");
    Tool.run("quantize", model, "--out", folder.resolve("absent/x"))
        .assertBadInput("no such folder");
  }
}
