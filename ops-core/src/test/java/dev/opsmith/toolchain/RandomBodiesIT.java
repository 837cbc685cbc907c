package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.compiled.RandomBodies;
import dev.opsmith.compiled.RandomBodyChecks;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests the compiler of pointwise bodies on random ones. {@code -Dopsmith.seed} and {@code
 * -Dopsmith.bodies} give others.
 */
final class RandomBodiesIT {
  private static final int COUNT = Integer.getInteger("opsmith.bodies", 70);

  private static final String UNARY =
      "neg abs sqrt floor ceil round trunc logical_not bitwise_not exp expm1 log log1p log2 log10 rsqrt sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh sigmoid erf";
  private static final String BINARY =
      "mul.Tensor div.Tensor fmod.Tensor floor_divide minimum maximum eq.Tensor lt.Tensor le.Tensor atan2 logical_and logical_or logical_xor bitwise_and.Tensor bitwise_or.Tensor bitwise_xor.Tensor";

  @TempDir static Path folder;
  private static Project project;

  @BeforeAll
  static void compile() throws IOException {
    project = new Project(folder);
    project.warningsFail = false;
    project.dependencies.add(Jars.ROOT.resolve("ops-core/target/test-classes"));
    project.add(
        "fuzz.Bodies",
        "import dev.opsmith.kernel.*; @OpLibrary(\"fuzz\") public class Bodies {\n"
            + RandomBodies.source(Long.getLong("opsmith.seed", 1) * 100_000, COUNT)
            + "}");
    project.add("fuzz.Lender", backend());
    project.compile().succeeded();
  }

  /** It has the primitives and nothing else, and does not fall back. */
  private static String backend() {
    StringBuilder kernels = new StringBuilder();
    List.of(UNARY.split(" ", -1)).forEach(name -> kernels.append(kernel(name, "Tensor self")));
    List.of(BINARY.split(" ", -1))
        .forEach(name -> kernels.append(kernel(name, "Tensor self, Tensor other")));
    kernels.append(kernel("add.Tensor", "Tensor self, Tensor other, Scalar alpha"));
    kernels.append(kernel("pow.Tensor_Tensor", "Tensor self, Tensor exponent"));
    kernels.append(kernel("where.self", "Tensor condition, Tensor self, Tensor other"));
    kernels.append(kernel("copy_", "Tensor self, Tensor src"));
    return """
        import dev.opsmith.backend.*;
        public class Lender implements Backend {
          public Device device() { return Device.of("lender"); }
          public Storage allocate(DType dtype, long size) { return new Shelf.Box(this, dtype, size); }
          %s
        }
        """
        .formatted(kernels);
  }

  private static String kernel(String name, String parameters) {
    return "@Kernel(value = \"aten::%1$s\", backend = Lender.class) static Tensor %2$s(%3$s) { return (Tensor) Borrowed.run(\"aten::%1$s\", Device.of(\"lender\"), %4$s); }\n"
        .formatted(
            name,
            name.replace('.', '_'),
            parameters,
            parameters.replaceAll("(Tensor|Scalar) ", ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Dopsmith.vectors=false",
        "-Dopsmith.vectors=false -Dopsmith.vectorsAfter=0",
        "--add-modules=jdk.incubator.vector -Dopsmith.vectorsAfter=0",
        "--add-modules=jdk.incubator.vector -Dopsmith.vectorsAfter=0 -XX:MaxVectorSize=16"
      })
  void operatorsGiveWhatTheirMethodsDoAndGradientsMatchDifferences(String options) {
    List<String> command = new ArrayList<>(List.of(Outcome.JAVA_HOME + "/bin/java"));
    command.addAll(List.of(options.split(" ", -1)));
    command.addAll(
        List.of(
            "-cp",
            project.classes + File.pathSeparator + System.getProperty("java.class.path"),
            RandomBodyChecks.class.getName()));

    Outcome outcome = Outcome.run(folder, command);

    assertThat(outcome.output()).doesNotContain("scalar loops");
    String[] counts = outcome.succeeded().replaceFirst("(?s).*\n", "").split(" ", -1);
    assertThat(Integer.parseInt(counts[0])).isGreaterThan(1000 * COUNT);
    assertThat(Integer.parseInt(counts[1])).isGreaterThan(15 * COUNT);
    assertThat(Integer.parseInt(counts[2])).isGreaterThan(120 * COUNT);
    assertThat(Integer.parseInt(counts[3])).isLessThan(10 * COUNT);
  }
}
