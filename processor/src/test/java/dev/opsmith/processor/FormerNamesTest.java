package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import java.util.regex.Pattern;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Old names, deprecation, and the advice on overload names. */
final class FormerNamesTest {
  private static String facade(String members) {
    return Compile.members(members)
        .output(StandardLocation.SOURCE_OUTPUT, "t/TOps.java")
        .replaceAll("\\s+", " ");
  }

  @Test
  void anOldNameTakesPartInTheUniquenessCheck() {
    Compile.members(
            """
        @Op("a") @Formerly("t::b.x") static void a() {} // [DuplicateOverload] t::b.x is declared twice
        @Op("b") @Overload("x") static void b(long x) {}
        @Op("c") @Formerly("old::gone") static void c() {}
        @Op("d") @Formerly({"old::d", "old::gone"}) static void d(long n) {} // [DuplicateOverload] an old name of t::c
        @Op("e") @Pointwise @Formerly("t::f") static float e(float self) { return self; } // [DuplicateOverload] t::f_ is declared twice
        @Op("f_") static void f(Tensor self, long n) {}
        """)
        .assertDiagnostics();
  }

  @Test
  void anOldNameIsAQualifiedNameThatTheOverloadCouldHaveHad() {
    Compile.members(
            """
        @Op("a") @Formerly("shift") static void a() {} // [InvalidFormerName] such as t::shift.Scalar
        @Op("b") @Formerly("t::b") static void b() {} // [InvalidFormerName] its name now
        @Op("c") @Formerly("aten::c") static void c() {} // [InvalidFormerName] PyTorch's
        @Op("d") @Formerly("t::x.default") static void d() {} // [InvalidFormerName]
        @Op("e") @Formerly("t::a=b\\n") static void e() {} // [InvalidFormerName]
        @Formerly("t::z") static void z() {} // [MissingOp]
        """)
        .assertDiagnostics();
  }

  @Test
  void aDeprecatedStubStaysOnlyWhereTheJavaNameChanged() {
    String facade =
        facade(
            """
        @Op("move") @Formerly("t::shift") static long move(long n, @Default("1") long by) { return n; }
        @Op("turn") @Overload("by") @Formerly("t::turn.int") static void turn(long by) {}
        """);

    assertThat(facade)
        .containsMatch("@Deprecated [^{]*long shift\\(long n\\) \\{ return move\\(n, 1L\\);");
    assertThat(facade)
        .containsMatch(
            "@Deprecated [^{]*long shift\\(long n, long by\\) \\{ return move\\(n, by\\);");
    assertThat(facade).contains("Call {@link #move(long)} instead.");
    assertThat(facade.split("@Deprecated", -1)).hasLength(3);
  }

  @Test
  void aNewOperatorCannotTakeAnOldStubFromItsCallers() {
    Compile.members(
            """
        @Op("move") @Formerly("t::shift.int") static void move(long n) {}
        @Op("shift") @Overload("by") static void shift(long by) {} // [SignatureTaken] t::move under its old name
        """)
        .assertDiagnostics();
  }

  @Test
  void theFormsOfAPointwiseOperatorKeepTheirOldNames() {
    String listing =
        Compile.members(
                "@Op(\"move\") @Overload(\"by\") @Formerly(\"t::shift\") @Pointwise static float f(float self) { return self; }")
            .output(StandardLocation.CLASS_OUTPUT, "META-INF/opsmith/t/operators.json")
            .replaceAll("\\s", "");

    assertThat(
            Pattern.compile("\"formerly\":\\[\"(.*?)\"]")
                .matcher(listing)
                .results()
                .map(each -> each.group(1)))
        .containsExactly("t::shift", "t::shift.out", "t::shift_")
        .inOrder();
  }

  @Test
  void anOldNameOfAnOutFormGoesToThatFormAlone() {
    String listing =
        Compile.members(
                "@Op(\"a\") @Overload(\"Tensor\") @Formerly(\"t::a.Tensor_out\") @Pointwise(out = \"out\") static float f(float self) { return self; }")
            .output(StandardLocation.CLASS_OUTPUT, "META-INF/opsmith/t/operators.json")
            .replaceAll("\\s", "");

    assertThat(listing.split("\"formerly\"", -1)).hasLength(2);
    assertThat(listing)
        .containsMatch("\"t::a\\.out\\((?:(?!\"schema\").)*\"formerly\":\\[\"t::a.Tensor_out\"]");
  }

  @Test
  void theOverloadThatHadNoNameKeepsTheShortStub() {
    String facade =
        facade(
            """
      @Op("a") @Overload("zz") @Formerly("t::a") static void f(Tensor self, @Default("1") long k) {}
      @Op("a") @Overload("x") static void g(Tensor self, @Default("1.5") double k) {}
      """);

    assertThat(facade).contains("void a(Tensor self) { a(self, 1L);");
  }

  @Test
  void aClassesDeprecationReachesTheStubUnlessTheMethodHasItsOwn() {
    String facade =
        facade(
            """
        /**
         * Old things.
         *
         * @deprecated Use the new ones.
         */
        @Deprecated(since = "1.\\"2", forRemoval = true) static class Old { @Op("a") static void a() {} }
        @Deprecated(since = "1") static class Older { @Deprecated(since = "2") @Op("b") static void b() {} }
        """);

    assertThat(facade)
        .contains(
            "@deprecated Use the new ones. */ @Deprecated( since = \"1.\\\"2\", forRemoval = true )");
    assertThat(facade).contains("@Deprecated( since = \"2\" )");
  }

  @ParameterizedTest
  @CsvSource({"TTi", "TT", "Ti", "Tensor_Tensor_int", "TensorTensorInt"})
  void aMangledNameDrawsAWarningWithABetterOne(String name) {
    Compile.members(
            """
        @Op("f") static void f(Tensor self, Tensor other) {}
        @Op("f") @Overload("%s") static void f(Tensor self, Tensor other, long dim) {} // [MangledOverloadName] try @Overload("dim")
        @Op("g") @Overload("%1$s") @SuppressWarnings("MangledOverloadName") static void g() {}
        """
                .formatted(name))
        .assertDiagnostics();
  }

  @ParameterizedTest
  @CsvSource({
    "Tensor_Scalar",
    "int",
    "L",
    "KN",
    "dim_IntList",
    "ids",
    "FFT",
    "STD",
    "Tensor_float",
    "scalararray"
  })
  void namesLikeAtensDrawNone(String name) {
    Compile.members("@Op(\"f\") @Overload(\"%s\") static void f(Tensor self) {}".formatted(name))
        .assertDiagnostics();
  }
}
