package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Vectors;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which loops a JVM takes, what it says of that, and that the results do not change with it. */
final class VectorChoiceIT {
  private static final String MODULE = "--add-modules=jdk.incubator.vector";
  private static final String NO_MANAGEMENT = "--limit-modules=java.base,jdk.incubator.vector";

  private static String scalarResults = "";

  /** The process under test. It runs every vector loop, at sizes that leave ragged edges. */
  static final class Probe {
    public static void main(String[] arguments) throws ReflectiveOperationException {
      String bits = System.getProperty("bits");
      if (bits != null) {
        prefer(bits);
      }
      Generator generator = Generator.seeded(1);
      Tensor x = Ops.randn(new long[] {43, 300}, generator);
      Tensor image = Ops.randn(new long[] {1, 7, 11, 13}, generator);
      Tensor doubles = x.to(DType.FLOAT64);
      List<Tensor> results =
          new ArrayList<>(
              List.of(
                  Ops.layerNorm(x.gelu().mm(x.t()), new long[] {43}).softmax(-1).mm(x),
                  Ops.layerNorm(x, new long[] {300}, x.select(0, 0), x.select(0, 1)),
                  x.narrow(1, 0, 43).mm(x.narrow(1, 5, 96).contiguous()),
                  x.narrow(0, 0, 1).narrow(1, 0, 43).mm(x),
                  Ops.conv2d(image, Ops.randn(new long[] {9, 7, 3, 3}, generator)),
                  x.sum(),
                  x.softmax(-1),
                  x.exp().sqrt().add(x.tanh()).mul(x.erf()).div(x.sigmoid()),
                  x.relu().add(x.silu()).add(x.hardswish()).add(x.gelu("tanh")),
                  doubles.mul(doubles).add(doubles).div(doubles)));
      for (Tensor weights : List.of(x.abs(), doubles.abs())) {
        results.add(weights.multinomial(1, false, generator));
        results.add(weights.view(-1).multinomial(3000, true, generator));
      }
      System.out.println("vectors " + Vectors.isEnabled());
      for (Tensor result : results) {
        System.out.println(Arrays.hashCode(result.to(DType.FLOAT64).toDoubleArray()));
      }
    }

    /** The JDK computes a width that the processor lacks in plain Java, with the same results. */
    private static void prefer(String bits) throws ReflectiveOperationException {
      Class<?> shapes = Class.forName("jdk.incubator.vector.VectorShape");
      Field preferred = shapes.getDeclaredField("PREFERRED_SHAPE");
      preferred.setAccessible(true);
      preferred.set(null, shapes.getField("S_" + bits + "_BIT").get(null));
      Object species =
          Class.forName("jdk.incubator.vector.FloatVector").getField("SPECIES_PREFERRED").get(null);
      assertThat(species.toString()).contains("S_" + bits + "_BIT");
    }

    private Probe() {}
  }

  private record Run(boolean usesVectors, String results, List<String> notices) {}

  private static Run run(String... options) {
    Outcome outcome = Outcome.runMain(Probe.class, options);
    String output = outcome.succeeded();
    int start = output.indexOf('\n', output.lastIndexOf("vectors "));
    return new Run(
        output.contains("vectors true"),
        output.substring(start),
        outcome.output().lines().filter(line -> line.contains("Opsmith")).toList());
  }

  private static Run runAt(int bits, String architecture) {
    return run(
        MODULE,
        "--add-opens=jdk.incubator.vector/jdk.incubator.vector=ALL-UNNAMED",
        "-Dbits=" + bits,
        "-Dos.arch=" + architecture);
  }

  @BeforeAll
  static void runTheScalarLoops() {
    Run scalar = run("-Dopsmith.vectors=false", "-Dopsmith.threads=1");
    assertThat(scalar.usesVectors()).isFalse();
    assertThat(scalar.notices()).isEmpty();
    scalarResults = scalar.results();
  }

  @Test
  void vectorLoopsAreTakenInSilence() {
    Run expected = new Run(true, scalarResults, List.of());

    assertThat(run(MODULE, "-Dopsmith.threads=3")).isEqualTo(expected);
    assertThat(run(MODULE, NO_MANAGEMENT)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"128, amd64", "256, amd64", "512, amd64", "128, aarch64", "256, aarch64"})
  void everyWidthAndTileGivesTheScalarLoopsBits(int bits, String architecture) {
    assertThat(runAt(bits, architecture)).isEqualTo(new Run(true, scalarResults, List.of()));
  }

  @Test
  void scalarLoopsAreExplainedOnce() {
    assertExplains(run(), "--add-modules jdk.incubator.vector");
    assertExplains(run(MODULE, "-XX:TieredStopAtLevel=1"), "does not compile with C2");
    assertExplains(run(MODULE, "-XX:TieredStopAtLevel=3"), "does not compile with C2");
    assertExplains(runAt(64, "amd64"), "vectors have 64 bits");
  }

  @Test
  void aMissingFusedMultiplyAddIsNoticedWithOrWithoutTheManagementModule() {
    Run asked = run(MODULE, "-XX:-UseFMA");

    assertThat(asked.notices().toString()).contains("no vectors with a fused multiply-add");
    // Rounding twice shows that the JDK's slow stand-in for the instruction was not used.
    assertThat(asked.results()).isNotEqualTo(scalarResults);
    assertThat(run(MODULE, NO_MANAGEMENT, "-XX:-UseFMA")).isEqualTo(asked);
  }

  private static void assertExplains(Run run, String reason) {
    assertThat(run.usesVectors()).isFalse();
    assertThat(run.results()).isEqualTo(scalarResults);
    assertThat(run.notices()).hasSize(1);
    assertThat(run.notices().get(0)).contains(reason);
  }
}
