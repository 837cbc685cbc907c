package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Descriptions that several operators share, and what a stub says where there is none. */
final class ParamDocIT {
  private static final String PACKAGE =
      "@dev.opsmith.annotation.ParamDoc(name = \"b\", text = \"%s\") package lib.more;";

  @TempDir Path folder;
  private Project project;

  @BeforeEach
  void writeSources() throws IOException {
    project = new Project(folder);
    project.options.addAll(List.of("-Xdoclint:none", "-Xdoclint:all/protected"));
    project.add(
        "lib.Library",
        """
        @OpLibrary("acme") @ParamDoc(name = "a", text = "of the library") @ParamDoc(name = "b", text = "hidden")
        class Library {}
        """);
    project.write("lib/more/package-info.java", PACKAGE.formatted("of the package"));
    project.add(
        "lib.more.Kernels",
        """
        @ParamDoc(name = "c", text = "of the class, {@code x<y} */ <script>") @ParamDoc(name = "d", text = "hidden")
        class Kernels {
          /** Counts.
           * @param d of the method */
          @Op("count") static long count(long a, long b, long c, long d, long e, @Default("3") long f) { return 0; }
        }
        """);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC"})
  void theNearestTextWinsAndNoneIsInvented(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    project.compile(compiler, project.files()).succeeded();

    assertThat(project.output().get("lib/AcmeOps.java").lines().map(String::strip).toList())
        .containsAtLeast(
            "* @param a of the library",
            "* @param b of the package",
            "* @param c of the class, {@code x<y} *&#47; &lt;script&gt;",
            "* @param d of the method",
            "* @param e <!-- not described -->",
            "* @param f is <code>3</code> by default")
        .inOrder();
    assertThat(project.output().get("META-INF/opsmith/acme/operators.json"))
        .contains("\"c\": \"of the class, `x<y` */ <script>\"");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void aChangedPackageReachesKernelsThatAreNotCompiledAgain(Compiler compiler) throws IOException {
    project.options.clear();
    project.compile(compiler, project.files()).succeeded();
    project
        .recompile(
            compiler, project.write("lib/more/package-info.java", PACKAGE.formatted("changed")))
        .succeeded();

    String facade = project.output().get("lib/AcmeOps.java");
    assertThat(facade).contains("@param a of the library");
    assertThat(facade).contains("@param b changed");
    assertThat(facade).contains("@param c of the class");
  }

  @Test
  void aSharedTextMayHaveLinksAndDoesNotDescribeAnOutput() throws IOException {
    project.add(
        "lib.Top",
        """
  @ParamDoc(name = "values", text = "see {@link java.util.List lists}, at most {@value #MOST}")
  class Top {
    static final int MOST = 7;
    @Op("put") static void put(Tensor values) {}
    @Op("top") @Overload("out") static void top(Tensor self, @Out Tensor values) {}
  }
  """);
    project.compile().succeeded();

    assertThat(project.output().get("lib/AcmeOps.java"))
        .contains("@param values see {@link java.util.List lists}, at most {@code 7}");
    assertThat(project.output().get("lib/AcmeOps.java"))
        .contains("@param values the tensor that receives the result");
    assertThat(project.output().get("META-INF/opsmith/acme/operators.json"))
        .contains("\"see lists, at most 7\"");
  }

  @Test
  void twoTextsForOneNameAreAnError() throws IOException {
    project.add(
        "lib.Twice",
        "@ParamDoc(name = \"n\", text = \"a\") @ParamDoc(name = \"n\", text = \"b\") class Twice {}");

    assertThat(project.compile().output()).contains("another one already describes \"n\"");
  }
}
