package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which loops a JVM takes, what it says of that, and that the results do not change with it. */
final class VectorChoiceIT {
  private static final String MODULE = "--add-modules=jdk.incubator.vector";

  @TempDir static Path scratch;

  /** The process under test. */
  static final class Probe {
    public static void main(String[] arguments) {
      Tensor x = Ops.randn(new long[] {100, 300}, Generator.seeded(1));
      Tensor y =
          Ops.layerNorm(x.gelu().mm(x.t()), new long[] {100}).softmax(-1).mm(x).sum(new long[] {1});
      System.out.print(Vectors.isEnabled() + " " + Arrays.hashCode(y.toFloatArray()));
    }

    private Probe() {}
  }

  private record Run(String out, List<String> notices) {}

  private static Run run(String... options) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(List.of(options));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Probe.class.getName()));
    Path err = scratch.resolve("err");
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(err.toFile());
    builder.environment().remove("JDK_JAVA_OPTIONS");
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isEqualTo(0);
    return new Run(
        out, Files.readAllLines(err).stream().filter(line -> line.contains("Opsmith")).toList());
  }

  @Test
  void scalarLoopsAreExplainedOnceAndGiveTheSameBits() throws IOException, InterruptedException {
    Run vectors = run(MODULE, "-Dopsmith.threads=3");
    assertThat(vectors.out()).startsWith("true ");
    assertThat(vectors.notices()).isEmpty();
    String scalar = vectors.out().replace("true", "false");

    assertExplains(run("-Dopsmith.threads=1"), scalar, "--add-modules jdk.incubator.vector");
    assertExplains(run(MODULE, "-XX:TieredStopAtLevel=1"), scalar, "does not compile with C2");
    assertExplains(run(MODULE, "-XX:TieredStopAtLevel=3"), scalar, "does not compile with C2");
    assertExplains(run(MODULE, "-XX:-UseFMA"), "false ", "no vectors with a fused multiply-add");
    assertThat(run("-Dopsmith.vectors=false")).isEqualTo(new Run(scalar, List.of()));
    assertThat(run(MODULE, "-XX:MaxVectorSize=16")).isEqualTo(vectors);
  }

  private static void assertExplains(Run run, String out, String reason) {
    assertThat(run.out()).startsWith(out);
    assertThat(run.notices()).hasSize(1);
    assertThat(run.notices().get(0)).contains(reason);
  }
}
