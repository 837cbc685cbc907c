package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Awkward but legal sources, on every compiler. */
final class CompilersIT {
  private static final String AWKWARD_OUTPUT =
      "a$5*/\\u0041\u2028\" 3 FINE 1 2 7 Pair[first=1, id=null] 9 [null] FINE";

  @TempDir Path folder;

  private Project awkward() throws IOException {
    Project project = new Project(folder);
    project.write(
        "com/i/package-info.java", "@dev.opsmith.annotation.OpLibrary(\"ii\") package com.i;");
    project.add(
        "com.i.Texts",
        """
        final class Texts {
          /**
           * Costs $5, in C:\\u005cusers and {@code \\u005cu1},\\u2028see {@link #text} or {@link List lists}.
           *
           * <ul>
           *   <li>A &lt; B *&#47; \\u00e9
           * </ul>
           *
           * @param t the {@link String}
           * @return it
           * @throws java.io.UncheckedIOException never
           */
          @Op("text")
          static String text(@Default("'a$5*/\\\\\\\\u0041\\u2028\\"'") String t) { return t; }

          @Op("greek") static long greek(long \\u03b1\\u0392, @Default("1") long a$b) { return \\u03b1\\u0392 + a$b; }

          enum Mode { FINE, DIRTY }

          @Op("mode") static Mode
              mode(@Default("fine") Mode Texts, @Default("None") @Nullable Scalar dev) { return Texts; }

          @Deprecated @Op("old") static void old() {}

          @Op("new") static long make() { return 1; }
          @Op("wait") static long pause(long Guard, @Default("0") int nanos) { return Guard; }
          @Op("yield") static void give(@Default("0") float x) {}
        }
        """);
    project.add(
        "com.i.deep.index",
        """
        public final class index {
          public static final class In$ner {
            public record Pair(long first, @Name("ID") @Nullable Long id) {}

            @Op("pair") public static Pair pair$() { return new Pair(1, null); }
            @Op("same") public static List<@Nullable Tensor> same(@Aliased List<@Nullable Tensor> xs) { return xs; }
          }

          @Op("seven") public static int seven(@Default("7") int index, @Default("None") long @Nullable [] com) { return index; }
        }
        """);
    project.add(
        "com.i.Guard", "final class Guard { @Op(\"nine\") static long nine() { return 9; } }");
    project.add("com.i.Number", "final class Number {}");
    project.add(
        "com.i.Main",
        """
        final class Main {
          public static void main(String[] arguments) {
            System.out.println(
                IiOps.text() + " " + Operators.get("ii::greek").callNamed(java.util.Map.of("\\u03b1_\\u03b2", 2))
                    + " " + IiOps.mode() + " " + IiOps.newOp() + " " + IiOps.waitOp(2) + " " + IiOps.seven()
                    + " " + IiOps.pair() + " " + IiOps.nine()
                    + " " + IiOps.same(java.util.Collections.singletonList(null))
                    + " " + Operators.get("ii::mode").call("Fine"));
          }
        }
        """);
    return project;
  }

  @ParameterizedTest
  @EnumSource(Compiler.class)
  void everyCompilerWritesWhatJavacDoes(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Project project = awkward();
    Project reference = project.cleanCopy();
    reference.compile().succeeded();
    List<Path> reversed = new ArrayList<>(project.files());
    Collections.reverse(reversed);
    project.options.addAll(List.of("-encoding", "ISO-8859-1"));

    assertThat(project.compile(compiler, reversed).succeeded()).isEmpty();

    Map<String, String> expected = reference.output();
    if (compiler == Compiler.ECJ) {
      expected.replaceAll((file, text) -> text.replaceAll(" *\"line\": \\d+,\n", ""));
    }
    assertThat(project.output()).containsExactlyEntriesIn(expected);
    assertThat(project.run("com.i.Main", "-Duser.language=tr").succeeded())
        .isEqualTo(AWKWARD_OUTPUT);
  }

  @Test
  void theListingOfAwkwardSourcesHasOneSchemaALine() throws IOException {
    Project project = awkward();
    project.compile().succeeded();

    assertThat(project.schemas("ii"))
        .containsAtLeast(
            "ii::greek(int α_β, int a_b=1) -> int",
            "ii::mode(str texts=\"fine\", Scalar? dev=None) -> str",
            "ii::pair() -> (int first, int? ID)",
            "ii::same(Tensor(a)?[] xs) -> Tensor(a)?[]",
            "ii::text(str t=\"a$5*/\\\\u0041\\342\\200\\250\\\"\") -> str")
        .inOrder();
    assertThat(project.output().get("META-INF/opsmith/ii/operators.json"))
        .containsMatch(
            "\"com.i.Texts#mode\",\\s+\"source\": \"com/i/Texts.java\",\\s+\"line\": 22,");
  }

  @Test
  void classesInAnothersFileDrawNoWarningEvenWhenCarriedOver() throws IOException {
    Project project = new Project(folder);
    project.add(
        "side.A",
        "class A { @Op(\"a\") static void a() {} } class B { @Op(\"b\") static void b() {} }");

    assertThat(project.compile().succeeded()).isEmpty();
    assertThat(
            project
                .recompile(
                    Compiler.JAVAC,
                    project.add("side.C", "class C { @Op(\"c\") static void c() {} }"))
                .succeeded())
        .isEmpty();
    assertThat(project.schemas("side")).hasSize(3);
  }

  @Test
  void generatedCodeNeedsNoMoreDocumentation() throws IOException {
    Project project = new Project(folder);
    project.add(
        "doc.Kernels",
        "final class Kernels { /** If a < b, <b>or {@link Nothing} & @x. */ @Op(\"f\") static long f(long a) { return a; } }");
    project.options.addAll(List.of("-Xdoclint:none", "-Xdoclint:all/protected"));

    assertThat(project.compile().succeeded()).isEmpty();
    assertThat(project.output().get("doc/DocOps.java"))
        .contains("If a &lt; b, &lt;b&gt;or {@code Nothing} &amp; &#64;x.");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void oneMethodInTheUnnamedPackageIsALibrary(Compiler compiler) throws IOException {
    Project project = new Project(folder);
    project.add(
        "Main",
        """
        class Main {
          @Op("multinomial") @Overload("out") static Tensor draw(Tensor self, Tensor out) { return out; }

          public static void main(String[] arguments) {
            Tensor t = Tensor.of(new int[1]);
            System.out.println(MainOps.multinomialOut(t, t) + " " + Operators.get("main::multinomial.out"));
          }
        }
        """);

    project.compile(compiler, project.files()).succeeded();

    assertThat(project.run("Main").succeeded())
        .isEqualTo(
            "Tensor(int32, shape=[1]) [0] main::multinomial.out(Tensor self, *, Tensor(a!) out) -> Tensor(a!)");
  }

  @ParameterizedTest
  @EnumSource(Compiler.class)
  void aDuplicateIsTheOnlyErrorThoughTheFacadeIsUsed(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Project project = new Project(folder);
    project.add("a.A", "@OpLibrary(\"t\") class A { @Op(\"f\") static void f(long x) {} }");
    project.add(
        "b.B",
        "import static a.TOps.f; public class B { @Op(\"f\") public static void g(Tensor x) { f(1); } }");

    Outcome outcome = project.compile(compiler, project.files());

    outcome.failedWith(
        "[DuplicateOverload] t::f is declared twice", "g(Tensor), b/B.java", "f(long), a/A.java");
    assertThat(outcome.output()).containsMatch("1 (error|problem)");
  }

  @ParameterizedTest
  @EnumSource(names = {"TURKISH_JAVAC", "OTHER_JAVAC", "ECJ"})
  void aLibraryNeedsAnOutputFolder(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Project project = new Project(folder);
    project.namesOutputFolders = false;
    Path plain = project.add("lib.Plain", "class Plain {}");
    project.compile(compiler, List.of(plain)).succeeded();
    Path kernel = project.add("lib.K", "class K { @Op(\"f\") static void f() { LibOps.f(); } }");

    project.compile(compiler, List.of(kernel)).failedWith("[NoOutputFolder]", "-d");

    assertThat(Project.filesIn(folder).stream().filter(file -> !file.startsWith(project.sources)))
        .isEmpty();
  }

  /** In the unnamed package, generated code cannot get around a name by qualifying it. */
  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECJ"})
  void aUsersClassMayHaveAnyNameThatGeneratedCodeUses(Compiler compiler) throws IOException {
    Project project = new Project(folder);
    List<String> names =
        List.of(
            "ROUTE",
            "Route",
            "Part0",
            "Part1",
            "F0Loop",
            "F1Loop",
            "F0LoopTwin",
            "F2LoopTwin",
            "Run",
            "Vectors",
            "PointwiseLoop",
            "Library",
            "KernelArguments",
            "Generated",
            "AssertionError",
            "run",
            "dtype",
            "i",
            "length",
            "out",
            "selfAt",
            "isPredicate",
            "promoted");
    for (int i = 0; i < names.size(); i++) {
      project.add(
          names.get(i),
          """
          final class %s {
            @Op("f%d") @Pointwise(vector = F2LoopTwin.class)
            static float f(float self, @Uniform long FloatVector, @Uniform long jdk) { return self + %2$d; }
            static jdk.incubator.vector.FloatVector f(jdk.incubator.vector.FloatVector self, long a, long b) { return self; }
            @Op("g%2$d") static long g() { return %2$d; }
          }
          """
              .formatted(names.get(i), i));
    }
    project.add(
        "Main",
        """
        class Main {
          public static void main(String[] arguments) {
            for (int i = 0; i < %d; i++) {
              Tensor sum = (Tensor) Operators.get("main::f" + i).call(0, 0, 0);
              System.out.print(sum.getLong() == i && Operators.get("main::g" + i).call().equals((long) i) ? "." : "x");
            }
            System.out.println(MainOps.g1());
          }
        }
        """
            .formatted(names.size()));
    project.options.addAll(List.of("--add-modules", "jdk.incubator.vector"));
    project.warningsFail = false;

    project.compile(compiler, project.files()).succeeded();

    assertThat(project.run("Main").succeeded()).isEqualTo(".".repeat(names.size()) + "1");
  }
}
