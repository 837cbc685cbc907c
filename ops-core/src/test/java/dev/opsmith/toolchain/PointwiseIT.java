package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A user's library of pointwise operators, one of them with a Vector API twin. */
final class PointwiseIT {
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";
  private static final String RESULTS = "297.0 198.0 [4, 6] [3.0, 6.0] BOOL [0, 1] [0.0, 7.0] 2 6";
  private static final String TWIN =
      """
      import jdk.incubator.vector.*;

      final class Wide {
        static FloatVector scale(FloatVector self, int factor) {
          Main.usedVectors = true;
          return self.mul((float) factor);
        }
        %s
      }
      """;

  @TempDir Path folder;
  private Project project;

  @BeforeEach
  void writeSources() throws IOException {
    project = new Project(folder);
    project.add(
        "acme.Scaling",
        """
        final class Scaling {
          /** Multiplies each element. */
          @Op("scale") @Pointwise(vector = Wide.class)
          static double scale(double self, @Uniform @Default("2") int factor) { return self * factor; }

          @Pointwise
          static long scale(long self, int factor) throws ArithmeticException { return Math.multiplyExact(self, factor); }

          @Op("above") @Overload("Scalar") @Pointwise(inPlace = Pointwise.OMIT)
          static boolean above(double self, @Uniform @Nullable Scalar limit) { return limit == null || self > limit.doubleValue(); }

          @Op("keep") @Pointwise(out = "into")
          static float keep(boolean mask, float self) { return mask ? self : 0; }
        }
        """);
    project.add(
        "acme.Shapes",
        """
        final class Shapes {
          @Op("quadruple") @Composite static Tensor quadruple(Tensor self) { return AcmeOps.scale(AcmeOps.scale(self)); }
          @Op("rank") static long rank(@Default("None") long @Nullable [] size) { return size == null ? -1 : size.length; }
        }
        """);
    project.add("acme.Wide", TWIN.formatted(""));
    project.add(
        "acme.Main",
        """
        import java.util.Arrays;

        final class Main {
          static volatile boolean usedVectors;

          public static void main(String[] arguments) {
            float[] values = new float[100];
            for (int i = 0; i < values.length; i++) {
              values[i] = i;
            }
            Tensor whole = Tensor.of(values);
            Tensor small = Tensor.of(new double[] {1, 2});
            AcmeOps.scale_(small, 3);
            Tensor above = AcmeOps.above(small, 4);
            Tensor out = Tensor.zeros(DType.FLOAT32, 100);
            Operators.get("acme::scale.out").callNamed(java.util.Map.of("self", whole, "out", out));
            System.out.println(
                AcmeOps.scale(whole, 3).getDouble(99) + " " + out.getDouble(99)
                    + " " + Arrays.toString(AcmeOps.scale(Tensor.of(new int[] {2, 3})).toLongArray())
                    + " " + Arrays.toString(small.toDoubleArray())
                    + " " + above.dtype().name() + " " + Arrays.toString(above.toLongArray())
                    + " " + Arrays.toString(AcmeOps.keep(above, Tensor.of(new float[] {7})).toDoubleArray())
                    + " " + AcmeOps.rank(4, 5) + " " + AcmeOps.scale(whole).getLong(3)
                    + " " + usedVectors);
          }
        }
        """);
    allowVectors(project);
  }

  /** JDK 17 cannot silence its notice about an incubating module, so -Werror is no option. */
  private static void allowVectors(Project project) {
    project.options.addAll(List.of("--add-modules", "jdk.incubator.vector"));
    project.warningsFail = false;
  }

  private static void assertNoOtherWarning(Outcome outcome) {
    assertThat(
            outcome
                .succeeded()
                .replaceAll("(?m)^warning: .*using incubating module.*$|^\\d warnings?$", "")
                .strip())
        .isEmpty();
  }

  private void assertSameAsClean(Compiler compiler) throws IOException {
    Project clean = project.cleanCopy();
    allowVectors(clean);
    clean.compile(compiler, clean.files()).succeeded();
    assertThat(project.output()).containsExactlyEntriesIn(clean.output());
    assertThat(project.classNames()).containsExactlyElementsIn(clean.classNames());
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void theTwinRunsOnlyWhereTheModuleIs(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());

    assertNoOtherWarning(project.compile(compiler, project.files()));

    assertThat(project.run("acme.Main").succeeded()).isEqualTo(RESULTS + " false");
    assertThat(project.run("acme.Main", VECTORS).succeeded()).endsWith(RESULTS + " true");
  }

  @Test
  void opCheckFindsAWrongTwinOfAnyDtypeFromASmallSample() throws IOException {
    project.add(
        "acme.Check",
        """
        final class Check {
          public static void main(String[] arguments) {
            dev.opsmith.testing.OpCheck.of("acme::scale")
                .check(java.util.Map.of("self", Tensor.of(new float[] {1, -2, 3})));
          }
        }
        """);
    project.compile().succeeded();
    project.run("acme.Check", VECTORS).succeeded();

    for (String vector : List.of("DoubleVector", "LongVector")) {
      project.add(
          "acme.Wide",
          TWIN.formatted(
              "static %s scale(%1$s self, int factor) { return self.mul(3); }".formatted(vector)));
      project.compile().succeeded();

      Outcome outcome = project.run("acme.Check", VECTORS);

      outcome.failedWith(
          vector.equals("LongVector")
              ? "VECTORS: acme::scale gives 3 in its vector twin and 2 in its body"
              : "VECTORS: acme::scale gives 3.0 in its vector twin and 2.0 in its body");
    }
  }

  @Test
  void aModuleReadsTheVectorApiOnlyIfItIsThere() throws IOException {
    project.write(
        "module-info.java",
        """
        module acme {
          requires dev.opsmith;
          requires static jdk.incubator.vector;
          provides dev.opsmith.spi.Library with acme.AcmeOpsLibrary;
        }
        """);

    project.compile().succeeded();

    assertThat(project.run("acme/acme.Main").succeeded()).isEqualTo(RESULTS + " false");
    assertThat(project.run("acme/acme.Main", VECTORS).succeeded()).endsWith(RESULTS + " true");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC"})
  void withoutATwinWarningsCanBeErrors(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Path kernels = project.sources.resolve("acme/Scaling.java");
    Files.writeString(
        kernels,
        Files.readString(kernels)
            .replace("(vector = Wide.class)", "")
            .replace("static long scale", "@Deprecated static long scale"));
    Files.delete(project.sources.resolve("acme/Wide.java"));
    project.options.clear();
    project.warningsFail = true;

    assertThat(project.compile(compiler, project.files()).succeeded()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void theLoopsSurviveAPartialBuild(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    project.compile(compiler, project.files()).succeeded();
    Path added =
        project.add(
            "acme.More",
            "class More { @Op(\"same\") @Pointwise static int same(int self) { return self; } }");

    assertNoOtherWarning(project.recompile(compiler, added));
    assertSameAsClean(compiler);
    assertThat(project.run("acme.Main", VECTORS).succeeded()).endsWith(RESULTS + " true");

    assertNoOtherWarning(project.recompile(compiler, project.add("acme.More", "class More {}")));
    assertSameAsClean(compiler);
  }

  @Test
  void aChangedTwinChangesTheLoops() throws IOException {
    project.compile().succeeded();
    String another =
        "@Deprecated static LongVector scale(LongVector self, int factor) { return self.mul(factor); }";

    assertNoOtherWarning(
        project.recompile(Compiler.JAVAC, project.add("acme.Wide", TWIN.formatted(another))));

    assertSameAsClean(Compiler.JAVAC);
  }
}
