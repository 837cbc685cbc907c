package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.opsmith.Call;
import dev.opsmith.Interceptor;
import dev.opsmith.Operators;
import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import dev.opsmith.io.ReadOption;
import dev.opsmith.io.Safetensors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;

/** Runs each form of each model in a folder, as it was exported and again once saved. */
final class ExportedModelsTest {
  @TempDir Path scratch;

  @TestFactory
  @EnabledIfSystemProperty(named = "opsmith.reference", matches = ".+")
  Stream<DynamicTest> referenceModelsMatchPyTorch() throws IOException {
    return modelsIn(Path.of(System.getProperty("opsmith.reference"), "models"), "", this::check);
  }

  /** The folder is one that {@code export_zoo.py} has filled. */
  @TestFactory
  @EnabledIfSystemProperty(named = "opsmith.zoo", matches = ".+")
  Stream<DynamicTest> furtherArchitecturesMatchPyTorch() throws IOException {
    return modelsIn(Path.of(System.getProperty("opsmith.zoo")), "", this::check);
  }

  @TestFactory
  @EnabledIfSystemProperty(named = "opsmith.reference", matches = ".+")
  Stream<DynamicTest> workloadsThatOnceWentWrongMatchPyTorch() throws IOException {
    return modelsIn(
        Path.of(System.getProperty("opsmith.reference"), "workloads"), "fault-", this::checkRuns);
  }

  @TestFactory
  @EnabledIfSystemProperty(named = "opsmith.reference", matches = ".+")
  Stream<DynamicTest> workloadsOfOtherDtypesAndOperatorsMatchPyTorch() throws IOException {
    Path folder = Path.of(System.getProperty("opsmith.reference"), "workloads");
    ThrowingConsumer<Path> check =
        model -> {
          checkRuns(model);
          checkRuns(model, Program.loader().keepDtypes(), ReadOption.KEEP_DTYPES);
        };
    return Stream.of(
            modelsIn(folder, "dtype-", check),
            modelsIn(folder, "operator-", check),
            modelsIn(folder, "quantized-", check))
        .flatMap(tests -> tests);
  }

  @TestFactory
  @EnabledIfSystemProperty(named = "opsmith.reference", matches = ".+")
  Stream<DynamicTest> workloadsWithControlFlowMatchPyTorch() throws IOException {
    return modelsIn(
        Path.of(System.getProperty("opsmith.reference"), "workloads"), "control-", this::checkRuns);
  }

  private static Stream<DynamicTest> modelsIn(
      Path folder, String prefix, ThrowingConsumer<Path> check) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      List<Path> models =
          files
              .filter(file -> file.toString().endsWith(".pt2"))
              .filter(file -> folder.relativize(file).toString().startsWith(prefix))
              .sorted()
              .toList();
      assertThat(models).isNotEmpty();
      return models.stream()
          .map(
              model ->
                  DynamicTest.dynamicTest(
                      folder.relativize(model).toString(), () -> check.accept(model)));
    }
  }

  private void checkRuns(Path model) throws IOException {
    checkRuns(model, Program.loader());
  }

  /** A model may keep state, so its runs are made in order, and on its saved copy alongside. */
  private void checkRuns(Path model, ProgramLoader loader, ReadOption... options)
      throws IOException {
    double tolerance = Double.parseDouble(Files.readString(model.resolveSibling("tolerance.txt")));
    Program loaded = loader.load(model);
    for (Program program : List.of(loaded, SavedProgramTest.sent(loaded))) {
      int run = 0;
      do {
        Map<String, Tensor> recorded = Safetensors.read(recordOf(model, run), options);
        List<Tensor> outputs = program.run(numbered(recorded, "in").toArray(Tensor[]::new));
        List<Tensor> expected = numbered(recorded, "out");
        assertThat(outputs).hasSize(expected.size());
        for (int i = 0; i < outputs.size(); i++) {
          assertThat(outputs.get(i).shape()).isEqualTo(expected.get(i).shape());
          assertThat(outputs.get(i).dtype()).isEqualTo(expected.get(i).dtype());
          double[] got = outputs.get(i).toDoubleArray();
          double[] wanted = expected.get(i).toDoubleArray();
          for (int at = 0; at < got.length; at++) {
            assertWithMessage("%s, run %s, output %s, element %s", model, run, i, at)
                .that(got[at])
                .isWithin(tolerance * (1 + Math.abs(wanted[at])))
                .of(wanted[at]);
          }
        }
      } while (Files.exists(recordOf(model, ++run)));
    }
  }

  private static Path recordOf(Path model, int run) {
    return model.resolveSibling("run" + run + ".safetensors");
  }

  private static List<Tensor> numbered(Map<String, Tensor> tensors, String prefix) {
    return Stream.iterate(0, i -> i + 1)
        .map(i -> tensors.get(prefix + i))
        .takeWhile(Objects::nonNull)
        .toList();
  }

  private void check(Path model) throws IOException {
    try {
      Tensor input = Npy.read(model.resolveSibling("input.npy"));
      Program program =
          Program.loader().bind("acme::soft_clip", Operators.get("fixture::soft_clip")).load(model);
      Tensor output = program.run(input).get(0);
      Models.assertClose(output, Npy.read(model.resolveSibling("expected.npy")));

      Tensor asWritten;
      try (var scope = Interceptor.install(Call::proceed)) {
        asWritten = program.run(input).get(0);
      }
      Models.assertClose(output, asWritten);
      program.save(scratch.resolve("saved"));
      assertThat(
              Program.loader()
                  .withoutRewriting()
                  .load(scratch.resolve("saved"))
                  .run(input)
                  .get(0)
                  .toDoubleArray())
          .isEqualTo(asWritten.toDoubleArray());
      Program again = Program.load(scratch.resolve("saved"));
      assertThat(again.toString()).isEqualTo(program.toString());
      assertThat(again.run(input).get(0).toDoubleArray()).isEqualTo(output.toDoubleArray());
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError(model + ": " + e, e);
    }
  }
}
