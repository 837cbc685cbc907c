package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.declaration.ProblemKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import javax.annotation.processing.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test is one compilation, which shows all of its mistakes, each on its own line. */
final class MistakesTest {
  @Test
  void names() {
    Compile.members(
            """
            @Op("a b") static void a() {} // [InvalidName] "a b" is not a valid operator name
            @Op("t::b") static void b() {} // [InvalidName] Leave the namespace out
            @Op("c.out") static void c() {} // [InvalidName] goes into @Overload
            @Op("") static void empty() {} // [InvalidName]
            @Op("d")
            @Overload("default") // [ReservedName] leave @Overload off
            static void d() {}
            @Op("e") @Overload("") static void e() {} // [InvalidName] leave @Overload off
            @Op("f") @Overload("1st") static void f() {} // [InvalidName]
            @Op("g") static void g(
                Tensor in, // [ReservedName] give it a @Name
                long numSamples,
                long num_samples, // [DuplicateName] "num_samples"
                @Name("a-b") long x) {} // [InvalidName]
            record Twice(Tensor a, @Name("a") Tensor b) {}
            @Op("h") static Twice h() { return null; } // [DuplicateName] two returns
            @Overload("out") static void addOut() {} // [MissingOp] @Op("add_out")
            static void plain(@Default("1") long x) {} // [MissingOp] @Default
            @Op("i") @Name("y") static void i( // [MisplacedAnnotation] nothing to name
                @Length(2) long a, // [MisplacedAnnotation] only an array
                @Length(0) long[] b) {} // [InvalidLength]
            """)
        .assertDiagnostics();
  }

  @Test
  void aStrayAnnotationIsCaughtWithoutAnyOperator() {
    Compile.members("@Overload(\"out\") static void f() {} // [MissingOp]\n").assertDiagnostics();
  }

  @Test
  void overloadsThatNoCallCouldTellApart() {
    Compile.members(
            """
            @Op("a") static void a(Tensor x) {}
            @Op("a") @Overload("y") static void a2(Tensor y) {} // [IndistinguishableOverloads] a(dev.opsmith.Tensor)
            @Op("b") static void b(long k) {}
            @Op("b") @Overload("small") static void b(int k) {} // [IndistinguishableOverloads] the same arguments
            @Op("c") static void c(List<Tensor> xs) {}
            @Op("c") @Overload("s") static void c2(List<Scalar> xs) {} // [IndistinguishableOverloads] java.util.List
            @Op("d_e") static void d() {}
            @Op("dE") static void e() {} // [IndistinguishableOverloads] t::dE from t::d_e
            """)
        .assertDiagnostics();
  }

  @Test
  void methods() {
    Compile.members(
            """
            @Op("a") void a() {} // [NotStatic]
            @Op("b") private static void b() {} // [PrivateKernel]
            @Op("c") static <T extends Tensor> T c(T x) { return x; } // [GenericKernel]
            @Op("d") static void d() throws java.io.IOException, IllegalStateException {} // [CheckedException] IOException
            private static class Hidden {
              @Op("e") static void e() {} // [Unreachable] Remove 'private' from Hidden
            }
            private enum Secret { A }
            @Op("f") static void f(Secret s) {} // [Unreachable] Secret
            void body() {
              class Local {
                @Op("g") static void g() {} // [Unreachable] local or anonymous
              }
            }
            @Op("h") private void h(short x) {} // [NotStatic] // [PrivateKernel] // [UnsupportedType]
            """)
        .assertDiagnostics();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void body() { class Local { %s } }",
        "Object field = new Object() { %s };",
        "enum E { A { %s } }"
      })
  void aLocalKernelIsCaughtWithoutAnyOtherOperator(String around) {
    Compile.members(
            around.formatted("@Op(\"f\") static void f() {}") + " // [Unreachable] Move it out\n")
        .assertDiagnostics();
  }

  @Test
  void anOutArgumentThatNobodyMarkedSaysWhyItIsOne() {
    Compile.members(
            """
            @Op("a") static void a(@KeywordOnly @Mutable @Nullable Tensor x) {} // [InvalidOut] x is @Mutable and keyword-only
            @Op("b") static void b(@KeywordOnly @Mutable Tensor x, long k) {} // [OutNotLast] x is @Mutable and keyword-only
            @Op("c") static long c(@KeywordOnly long k, @Mutable Tensor x) { return 0; } // [OutResult] x is @Mutable and keyword-only
            """)
        .assertDiagnostics();
  }

  @Test
  void types() {
    Compile.members(
            """
            static class Sub extends Tensor {}
            record Inner(Tensor t) {}
            record Outer(Inner inner) {}
            enum Cased { a, A }
            @Op("a") static Object a( // [UnsupportedType] Use Tensor, List<Tensor>, long
                Long a, // [UnsupportedType] Use long, or mark it @Nullable
                @Nullable long b, // [UnsupportedType] use its box
                List<Integer> c, // [UnsupportedType] Use int[]
                Tensor[] d, // [UnsupportedType] Use List<Tensor>
                ArrayList<Tensor> e, // [UnsupportedType] Use List<Tensor>
                List f, // [UnsupportedType] Say what it holds
                Optional<Tensor> g, // [UnsupportedType] mark it @Nullable
                Sub h, // [UnsupportedType] Use Tensor:
                Number i, // [UnsupportedType] Use Scalar
                Inner j, // [UnsupportedType] only be a whole result
                Cased k, // [UnsupportedType] differ only in case
                List<@Nullable Scalar> scalars, // [UnsupportedType] List<@Nullable Scalar> has no schema type. Only a list of tensors
                long[][] l, // [UnsupportedType]
                @Default("'x'") char m) { return null; } // [UnsupportedType] Use String
            @Op("b") static Outer b() { return null; } // [UnsupportedType] Inner
            """)
        .assertDiagnostics();
  }

  /** The JDK's own classes are on no path that a processor can read. */
  @Test
  @EnabledForJreRange(max = JRE.JAVA_21)
  void aRecordWhoseClassFileIsOutOfReachIsNotGuessedAt() {
    Compile.members(
            """
            @Op("a") static jdk.net.UnixDomainPrincipal a() { return null; } // [UnreadableRecord] jdk.net.UnixDomainPrincipal // [UnsupportedType] UserPrincipal // [UnsupportedType] GroupPrincipal
            """)
        .assertDiagnostics();
  }

  @Test
  void defaults() {
    Compile.members(
            """
            enum Mode { SUM }
            @Op("a") static void a(
                @Default("1.5") long a, // [DefaultType] Write a whole number
                @Default("1") boolean b, // [DefaultType] True or False
                @Default("mean") String c, // [DefaultType] in quotes
                @Default("inf") double d, // [DefaultType] a finite number
                @Default("1") long[] e, // [DefaultType] square brackets
                @Default("[1,2.5]") long[] f, // [DefaultType]
                @Default("0") Tensor g, // [DefaultType] no other default
                @Default("float8") DType h, // [DefaultType] such as float32
                @Default("1L") long i, // [DefaultSyntax]
                @Default("") long j, // [DefaultSyntax]
                @Default("2147483648") int k, // [DefaultRange]
                @Default("[1,2147483648]") int[] l, // [DefaultRange]
                @Default("9223372036854775808") long m, // [DefaultRange]
                @Default("1e-310") double tiny, // [DefaultRange] 2.2250738585072014e-308
                @Default("1e-400") double tinier, // [DefaultRange] Write 0
                @Default("1e39") float n, // [DefaultRange]
                @Default("1e-60") float o, // [DefaultRange]
                @Default("mean") Mode p, // [DefaultRange] one of [SUM]
                @Default("None") long q, // [DefaultNotNullable]
                @Default("null") Generator r, // [DefaultNotNullable]
                @Length(2) @Default("[1,2,3]") long[] s, // [DefaultLength] has 3 elements
                long t) {} // [RequiredAfterDefault] follows s
            """)
        .assertDiagnostics();
  }

  @Test
  void aSchemaMustFitInAClassFile() {
    Compile.members(
            "@Op(\"a\") static void a(@Default(\"'"
                + "x".repeat(20_000)
                + "'\") String s) {} // [SchemaTooLong]\n")
        .assertDiagnostics();
  }

  @Test
  void mutation() {
    Compile.members(
            """
            @Op("a") static void a(
                @Out Tensor result, // [OutNotLast] followed by x
                Tensor x) {}
            @Op("b") static long b(@Out Tensor result) { return 0; } // [OutResult] Return Tensor or void
            @Op("c") static Tensor c(@Out Tensor x, @Out Tensor y) { return x; } // [OutResult] a record of [Tensor, Tensor]
            @Op("d") @Overload("out") static void d(long[] out) {} // [InvalidOut]
            @Op("e_") static void e(long self) {} // [InPlaceSelf]
            @Op("f_") static void f() {} // [InPlaceSelf]
            @Op("g_") static long g(Tensor self) { return 0; } // [InPlaceResult]
            @Op("h") static void h(@Mutable long x) {} // [MisplacedAnnotation] @Mutable
            @Op("i") static long i(@Aliased Tensor x) { return 0; } // [InvalidAlias] returns no tensor
            @Op("j") static Tensor j(@Aliased Tensor x, @Aliased Tensor y) { return x; } // [InvalidAlias] Keep one
            """)
        .assertDiagnostics();
  }

  @Test
  void doubtfulOutOverloadsAreOnlyWarnings() {
    Compile compile =
        Compile.members(
            """
            @Op("a") @Overload("out") static void a(Tensor result) {} // [OutWithoutArgument]
            @Op("b") static void b(Tensor x, @Default("1") long k) {}
            @Op("b") @Overload("out") static void b(Tensor x, @Default("2") long k, Tensor out) {} // [OutMismatch] 'int k=2' where that has 'int k=1'
            @Op("c") static void c(long n, @KeywordOnly @Nullable DType dtype) {}
            @Op("c") @Overload("out") static void c(long n, Tensor out) {}
            @SuppressWarnings("OutWithoutArgument") @Op("d") @Overload("out") static void d() {}
            """);

    compile.assertDiagnostics();
    assertThat(compile.schemas()).hasSize(6);
  }

  @Test
  void aSecondPackageNeedsALibraryName() {
    new Compile()
        .file("a.one.A", "class A { @Op(\"f\") static void f() {} }")
        .file(
            "b.two.B",
            "class B { @Op(\"f\") static void f(long x) {} } // [MissingLibrary] @OpLibrary(\"one\") // [DuplicateOverload]")
        .assertDiagnostics();
  }

  @Test
  void libraries() {
    new Compile()
        .file(
            "a.A",
            "@OpLibrary(value = \"my-lib\", facade = \"a.B\") class A {} // [InvalidName] namespace // [InvalidName] facade")
        .file("a.B", "@OpLibrary(\"b\") class B {} // [DuplicateLibrary] a.A")
        .file(
            "c.C",
            "public class C { enum E { A } @Op(\"f\") static void f(E e) {} } // [Unreachable] Make E public")
        .file(
            "c.D",
            "class D { public record R(int a) {} @Op(\"g\") static R g() { return null; } } // [Unreachable] Make D public")
        .assertDiagnostics();
    new Compile()
        .file("t.TOps", "class TOps { @Op(\"f\") static void f() {} } // [ClassNameTaken] t.TOps")
        .assertDiagnostics();
    new Compile()
        .file("in.K", "class K { @Op(\"f\") static void f() {} } // [MissingLibrary] \"in\"")
        .assertDiagnostics();
  }

  @Test
  void everyTagHasARowInTheDocs() throws IOException {
    String page = Files.readString(Path.of("../docs/errors.md"));

    assertThat(
            Pattern.compile("(?m)^\\| `(\\w+)` \\|")
                .matcher(page)
                .results()
                .map(row -> row.group(1))
                .toList())
        .containsExactlyElementsIn(
            Arrays.stream(ProblemKind.values()).map(ProblemKind::tag).toList());
  }

  @Test
  void theProcessorThatClaimsComesSecond() {
    assertThat(
            ServiceLoader.load(Processor.class).stream().map(ServiceLoader.Provider::type).toList())
        .containsAtLeast(OperatorProcessor.class, QuietClaimProcessor.class)
        .inOrder();
  }
}
