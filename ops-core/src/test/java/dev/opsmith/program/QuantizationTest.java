package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.io.ReadOption;
import dev.opsmith.io.Safetensors;
import dev.opsmith.program.compile.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class QuantizationTest {
  private static final Tensor WEIGHT =
      Ops.randn(new long[] {40, 70}, Generator.seeded(1)).mul(30).to(DType.INT8);
  private static final Tensor SCALES = Ops.rand(new long[] {40}, Generator.seeded(2));
  private static final Tensor X = Ops.randn(new long[] {2, 70}, Generator.seeded(3));

  @TempDir Path scratch;

  private static Tensor ids(int length) {
    return Tensor.of(LongStream.range(0, 2L * length).map(i -> i * 7 % 45).toArray(), 2, length);
  }

  private static double relativeError(Tensor actual, Tensor expected) {
    return Math.sqrt(actual.sub(expected).square().sum().div(expected.square().sum()).getDouble());
  }

  /**
   * Rounding noise is about 0.6% of a weight for int8 and 9% for int4, and an input passes through
   * four weights.
   */
  @ParameterizedTest
  @CsvSource({
    "words.pt2, INT8, 0.02",
    "words-core.pt2, INT8, 0.02",
    "words.pt2, INT4, 0.25",
    "words-core.pt2, INT4, 0.25"
  })
  void everyLargeMatrixIsQuantizedOnceAndTheProgramCanBeSaved(
      String model, Quantization format, double tolerance) throws IOException {
    Program exact = Program.load(Models.file(model));
    Program small = Program.loader().quantize(format).load(Models.file(model));
    small.save(scratch.resolve("saved"));
    Program saved = Program.load(scratch.resolve("saved"));

    assertThat(saved.toString()).isEqualTo(small.toString());
    assertThat(
            saved.weights().values().stream()
                .filter(each -> each.numel() > 1024)
                .map(Tensor::dtype)
                .toList())
        .isEqualTo(Collections.nCopies(3, format == Quantization.INT8 ? DType.INT8 : DType.INT16));
    for (int length : new int[] {2, 9}) {
      Tensor result = small.run(ids(length)).get(0);
      assertThat(relativeError(result, exact.run(ids(length)).get(0))).isLessThan(tolerance);
      assertThat(saved.run(ids(length)).get(0).toDoubleArray()).isEqualTo(result.toDoubleArray());
    }
    assertThrows(IllegalArgumentException.class, () -> small.run(ids(2).add(45)));
  }

  @Test
  void aSavedProgramIsQuantizedLikeItsArchiveAndOnlyOnce() throws IOException {
    ProgramLoader loader = Program.loader().quantize(Quantization.INT4);
    Program.load(Models.file("words.pt2")).save(scratch.resolve("wide"));
    loader.load(scratch.resolve("wide")).save(scratch.resolve("narrow"));

    assertThat(loader.load(scratch.resolve("narrow")).run(ids(3)).get(0).toDoubleArray())
        .isEqualTo(loader.load(Models.file("words.pt2")).run(ids(3)).get(0).toDoubleArray());
  }

  @Test
  void pyTorchsQuantizingCallsGiveItsResults() throws IOException {
    Map<String, Tensor> recorded =
        Safetensors.read(Models.file("affine.safetensors"), ReadOption.KEEP_DTYPES);
    List<Tensor> results =
        Program.loader().keepDtypes().load(Models.file("affine.pt2")).run(recorded.get("x"));

    assertThat(results).hasSize(8);
    for (int i = 0; i < results.size(); i++) {
      Models.assertClose(results.get(i), recorded.get("out" + i));
    }
  }

  @Test
  void aWeightThatAModelWidensIsMultipliedAsIntegers() {
    List<UnaryOperator<Tensor>> spellings =
        List.of(
            x -> Ops.linear(x, WEIGHT.to(DType.FLOAT32)).mul(SCALES),
            x -> Ops.linear(x, WEIGHT.to(DType.FLOAT32).mul(SCALES.unsqueeze(1)), SCALES),
            x ->
                Ops.linear(
                    x,
                    WEIGHT
                        .to(DType.FLOAT32)
                        .sub(SCALES.round().unsqueeze(1))
                        .mul(SCALES.unsqueeze(1))),
            x -> Ops.linear(x, WEIGHT.to(DType.FLOAT32).mul(0.25)));
    for (UnaryOperator<Tensor> spelling : spellings) {
      Program program = Program.trace(spelling, X);
      assertThat(Steps.of(() -> Models.assertClose(program.run(X).get(0), spelling.apply(X))))
          .containsExactly("opsmith::int8_linear");
    }
  }

  @Test
  void aUserAddsAFormatWithAPattern() {
    UnaryOperator<Tensor> layer = x -> Ops.linear(x, WEIGHT.sign().to(DType.FLOAT32)).mul(SCALES);
    Program program = Program.trace(layer, X);

    assertThat(Steps.of(() -> Models.assertClose(program.run(X).get(0), layer.apply(X))))
        .containsExactly("fixture::ternary_linear");
  }
}
