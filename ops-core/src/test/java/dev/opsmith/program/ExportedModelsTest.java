package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.Operators;
import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Runs each form of each model in a folder, as it was exported and again once saved. */
final class ExportedModelsTest {
  @TempDir Path scratch;

  @TestFactory
  @EnabledIfSystemProperty(named = "opsmith.reference", matches = ".+")
  Stream<DynamicTest> referenceModelsMatchPyTorch() throws IOException {
    return modelsIn(Path.of(System.getProperty("opsmith.reference"), "models"));
  }

  /** The folder is one that {@code export_zoo.py} has filled. */
  @TestFactory
  @EnabledIfSystemProperty(named = "opsmith.zoo", matches = ".+")
  Stream<DynamicTest> furtherArchitecturesMatchPyTorch() throws IOException {
    return modelsIn(Path.of(System.getProperty("opsmith.zoo")));
  }

  private Stream<DynamicTest> modelsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      List<Path> models = files.filter(file -> file.toString().endsWith(".pt2")).sorted().toList();
      assertThat(models).isNotEmpty();
      return models.stream()
          .map(
              model ->
                  DynamicTest.dynamicTest(folder.relativize(model).toString(), () -> check(model)));
    }
  }

  private void check(Path model) throws IOException {
    try {
      Tensor input = Npy.read(model.resolveSibling("input.npy"));
      Program program =
          Program.loader().bind("acme::soft_clip", Operators.get("fixture::soft_clip")).load(model);
      Tensor output = program.run(input).get(0);
      Models.assertClose(output, Npy.read(model.resolveSibling("expected.npy")));

      program.save(scratch.resolve("saved"));
      Program again = Program.load(scratch.resolve("saved"));
      assertThat(again.toString()).isEqualTo(program.toString());
      assertThat(again.run(input).get(0).toDoubleArray()).isEqualTo(output.toDoubleArray());
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError(model + ": " + e, e);
    }
  }
}
