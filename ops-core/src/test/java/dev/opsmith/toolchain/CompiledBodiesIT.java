package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What real compilers make of pointwise bodies. A gradient shows what was compiled, because it runs
 * no Java method.
 */
final class CompiledBodiesIT {
  static final String HELPER = "class Helper { static float scale(float x) { return %s * x; } }";
  static final String OPERATOR =
      "class Scaling { @Op(\"scale\") @Pointwise(mustCompile = true) static float scale(float self) { return Helper.scale(self) %s; } }";

  /** It prints the operator's value at 1, and its gradient. */
  static final String MAIN =
      """
      class Slope {
        public static void main(String[] arguments) {
          Tensor x = Ops.ones(1).requireGrad();
          Tensor y = (Tensor) Operators.get("acme::scale").call(x);
          y.backward();
          System.out.println(y.getDouble(0) + " " + x.grad().getDouble(0));
        }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC"})
  void aPartialBuildNeverUsesAStaleHelper(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Project project = scaling();
    project.compile(compiler, project.files()).succeeded();
    assertThat(project.run("com.acme.Slope").succeeded()).isEqualTo("2.0 2.0");

    project.recompile(compiler, project.add("com.acme.Helper", HELPER.formatted(3))).succeeded();
    assertThat(project.run("com.acme.Slope").succeeded()).isEqualTo("3.0 3.0");

    project
        .recompile(compiler, project.add("com.acme.Scaling", OPERATOR.formatted("* self")))
        .succeeded();
    assertThat(project.run("com.acme.Slope").succeeded()).isEqualTo("3.0 6.0");

    project
        .recompile(
            compiler,
            project.add("com.acme.Other", "class Other { @Op(\"other\") static void other() {} }"))
        .succeeded();
    Project clean = project.cleanCopy();
    clean.compile(compiler, clean.files()).succeeded();
    assertThat(project.output()).containsExactlyEntriesIn(clean.output());
  }

  @Test
  void norAnInheritedOneThatIsNowHidden() throws IOException {
    Project project = scaling();
    project.add("com.acme.Base", HELPER.formatted(2).replace("Helper", "Base"));
    project.add("com.acme.Helper", "class Helper extends Middle {}");
    project.add("com.acme.Middle", "class Middle extends Base {}");
    project.compile().succeeded();

    project
        .recompile(
            Compiler.JAVAC,
            project.add(
                "com.acme.Middle", HELPER.formatted(5).replace("Helper", "Middle extends Base")))
        .succeeded();

    assertThat(project.run("com.acme.Slope").succeeded()).isEqualTo("5.0 5.0");
  }

  @Test
  void aHelperThatWasEditedAndNotCompiledIsNotRead() throws IOException {
    Project project = scaling();
    project.compile().succeeded();
    Path edited = project.add("com.acme.Helper", HELPER.formatted(3));
    edited.toFile().setLastModified(System.currentTimeMillis() + 10_000);

    project
        .recompile(Compiler.JAVAC, project.add("com.acme.Scaling", OPERATOR.formatted("+ 1")))
        .failedWith("[BodyNotCompiled]", "the source of Helper.scale");
  }

  @Test
  void underEcjABodyKeepsItsScalarLoopAndNoGateCloses() throws IOException {
    Project project = scaling();
    Path dump = folder.resolve("operators.txt");
    project.options.addAll(List.of("-Aopsmith.dump=" + dump, "-Aopsmith.updateDump"));
    project.compile().succeeded();
    Project other = project.cleanCopy();
    other.add(
        "com.acme.Value",
        "class Value { public static void main(String[] a) { System.out.println(AcmeOps.scale(Ops.ones(99)).sum().getDouble()); } }");
    other.options.addAll(
        List.of("-Aopsmith.dump=" + dump, "-Aopsmith.baseline=" + listing(project)));

    other.compile(Compiler.ECJ, other.files()).succeeded();

    assertThat(other.run("com.acme.Value").succeeded()).isEqualTo("198.0");
    assertThat(Outcome.runTool("show", "acme::scale", "--library", other.classes).succeeded())
        .contains("not compiled: this compiler does not show bodies");
  }

  @Test
  void theToolAndTheGateSayWhatALoopInAHelperHasCost() throws IOException {
    Project project = scaling();
    project.compile().succeeded();
    assertThat(Outcome.runTool("show", "acme::scale", "--library", project.classes).succeeded())
        .containsMatch(
            "float +compiled\n +backends +any that has aten::copy_, aten::mul.Tensor\n +d/d self +derived from the body");
    Project later = project.cleanCopy();
    later.add("com.acme.Scaling", OPERATOR.formatted("").replace("(mustCompile = true)", ""));
    later.add(
        "com.acme.Helper",
        "class Helper { static float scale(float x) {\n for (int i = 0; i < 2; i++) { x += x; }\n return x; } }");
    later.compile().succeeded();

    assertThat(Outcome.runTool("show", "acme::scale", "--library", later.classes).succeeded())
        .contains("not compiled: it has a loop (com/acme/Helper.java:3)");
    later.options.add("-Aopsmith.baseline=" + listing(project));
    later
        .compile()
        .failedWith(
            "the gradient of 'self' is no longer derived",
            "its body no longer runs on other backends");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC"})
  void namesAndOverloadsMeanWhatTheyMeanToJava(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Project project = Project.of(folder, "com.acme.Slope", MAIN);
    project.warningsFail = false;
    project.add("com.acme.Math", "class Math { static float exp(float x) { return 2 * x; } }");
    project.add(
        "other.Tools",
        """
        public class Tools {
          public static final int K = 1000, FIVE = 5;
          public static double pick(double x) { return 3 * x; }
          static float pick(float x) { return 1000 * x; }
          public static float hidden(float x) { return 1000 * x; }
          protected static float inherited(float x) { return 13 * x; }
          public static class Inner { public static final float SEVEN = (float) java.lang.Math.sqrt(49); }
        }
        """);
    project.add(
        "com.acme.Scaling",
        """
        import static other.Tools.*;
        class Scaling {
          static final int K = 11;
          static float hidden(float x) { return x; }
          static float widen(long n) { return 17; }
          static float widen(double n) { return 1000; }
          static float widen(Integer n) { return 1000; }
          static class Base extends other.Tools { static float up(float x) { return inherited(x); } }
          static class Nested {
            @Op("scale") @Pointwise(mustCompile = true)
            static float scale(float self) {
              { float K = 1000; }
              var x = Math.exp(self);
              int i = 7 / 2;
              i += 0.9;
              x *= (float) pick(1f) * FIVE * Inner.SEVEN * K * widen(i) * (i++ == 3 && ++i == 5 ? i - 4 : 1000);
              return Base.up(hidden(x));
            }
          }
        }
        """);

    project.compile(compiler, project.files()).succeeded();

    assertThat(project.run("com.acme.Slope").succeeded()).isEqualTo("510510.0 510510.0");
  }

  private Project scaling() throws IOException {
    Project project = Project.of(folder, "com.acme.Slope", MAIN);
    project.add("com.acme.Helper", HELPER.formatted(2));
    project.add("com.acme.Scaling", OPERATOR.formatted(""));
    return project;
  }

  private static Path listing(Project project) {
    return project.classes.resolve("META-INF/opsmith/acme/operators.json");
  }

  @Test
  void theEmptyBodiesOfKotlinsStubsAreNotCompiled() throws IOException {
    Project project = new Project(folder);
    project.warningsFail = false;
    project.add("kotlin.Metadata", "public @interface Metadata {}");
    project.add(
        "com.acme.Stub",
        "@kotlin.Metadata class Stub { @Op(\"twice\") @Pointwise static float twice(float self) { return 0.0F; } }");
    project.compile().succeeded();

    assertThat(project.output().get("META-INF/opsmith/acme/operators.json"))
        .contains("\"compiled\": false");
  }
}
