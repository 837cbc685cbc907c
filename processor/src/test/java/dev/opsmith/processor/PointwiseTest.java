package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What follows from a {@code @Pointwise} method. */
final class PointwiseTest {
  private static final String BODY = " { throw new Error(); } ";

  private static String loops(Compile compile) {
    return compile.output(StandardLocation.SOURCE_OUTPUT, "t/TOpsPointwise.java");
  }

  private static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(each -> each.group(1)).toList();
  }

  @Test
  void oneMethodGivesThreeForms() {
    assertThat(
            Compile.members("@Op(\"f\") @Pointwise static double m(double self)" + BODY).schemas())
        .containsExactly(
            "t::f(Tensor self) -> Tensor",
            "t::f.out(Tensor self, *, Tensor(a!) out) -> Tensor(a!)",
            "t::f_(Tensor(a!) self) -> Tensor(a!)");
  }

  @Test
  void uniformParametersKeepTheirTypesAndDefaults() {
    String method =
        """
        @Op("f") @Overload("Scalar") @Pointwise
        static double m(double self, @Uniform double k, @Uniform @KeywordOnly @Default("1") Scalar alpha)
        """;

    assertThat(Compile.members(method + BODY).schemas())
        .containsExactly(
            "t::f.Scalar(Tensor self, float k, *, Scalar alpha=1) -> Tensor",
            "t::f.Scalar_out(Tensor self, float k, *, Scalar alpha=1, Tensor(a!) out) -> Tensor(a!)",
            "t::f_.Scalar(Tensor(a!) self, float k, *, Scalar alpha=1) -> Tensor(a!)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @Op("f") @Pointwise(out = "into", inPlace = "Tensor")           | double x                  | f f.into f_.Tensor
          @Op("f") @Overload("T") @Pointwise(out = "out", inPlace = "")   | double x                  | f.T f.out f_
          @Op("f") @Pointwise(out = Pointwise.OMIT)                       | double x                  | f f_
          @Op("f") @Pointwise(inPlace = Pointwise.OMIT)                   | double x                  | f f.out
          @Op("f") @Pointwise(out = Pointwise.USUAL)                      | double x                  | f f.out f_
          @Op("f") @Pointwise                                             | @Uniform long k, double x | f f.out
          @Op("f") @Pointwise                                             | boolean mask, double x    | f f.out
          @Op("__f__") @Pointwise                                         | double x                  | __f__ __f__.out
          """)
  void formsAreRenamedAndOmitted(String annotations, String parameters, String names) {
    List<String> schemas =
        Compile.members(annotations + " static double m(" + parameters + ")" + BODY).schemas();

    assertThat(String.join(" ", matches("t::([^(]+)", schemas.toString()))).isEqualTo(names);
  }

  @Test
  void aPredicateWritesBooleansWhateverItReads() {
    Compile compile =
        Compile.members("@Op(\"f\") @Pointwise static boolean m(double self, double other)" + BODY);

    assertThat(compile.schemas()).contains("t::f(Tensor self, Tensor other) -> Tensor");
    assertThat(matches("(\\w+)\\[] out =", loops(compile))).containsExactly("boolean", "boolean");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double             |      | BOOL, INT32, INT64, FLOAT32 -> DType.FLOAT32; FLOAT64 -> DType.FLOAT64
          float              |      | BOOL, INT32, INT64, FLOAT32 -> DType.FLOAT32
          long               |      | BOOL -> DType.BOOL; INT32 -> DType.INT32; INT64 -> DType.INT64
          boolean            |      | BOOL -> DType.BOOL
          float int          |      | BOOL -> DType.BOOL; INT32 -> DType.INT32; FLOAT32 -> DType.FLOAT32
          double             | BOOL | INT32, INT64, FLOAT32 -> DType.FLOAT32; FLOAT64 -> DType.FLOAT64
          double long        | INTEGER | BOOL -> DType.BOOL; FLOAT32 -> DType.FLOAT32; FLOAT64 -> DType.FLOAT64
          """)
  void theBodiesDecideTheDtypes(String bodies, String refused, String cases) {
    StringBuilder members = new StringBuilder("@Op(\"f\") ");
    String options = refused == null ? "" : "(refuses = Pointwise.Kind." + refused + ")";
    for (String type : bodies.split(" ", -1)) {
      members.append("@Pointwise%s static %s m(%2$s self)%s".formatted(options, type, BODY));
      options = "";
    }

    String loops = loops(Compile.members(members.toString()));

    assertThat(String.join("; ", matches("case (.* -> DType.\\w+)", loops))).isEqualTo(cases);
  }

  @Test
  void onlyTheDtypesWithATwinUseVectors() {
    String loops =
        loops(
            Compile.members(
                    """
                @Op("f") @Pointwise(vector = V.class) static double m(double self) { return self; }
                @Pointwise static long m(long self) { return self; }
                static class V {
                  static jdk.incubator.vector.LongVector m(jdk.incubator.vector.LongVector self) { return self; }
                }
                """)
                .option("--add-modules=jdk.incubator.vector"));

    assertThat(matches("isolate\\(\\(\\) -> FLoopTwin.(\\w+)", loops)).containsExactly("int64");
  }

  @Test
  void mistakesInTheMethod() {
    Compile.members(
            """
            @Op("a_") @Pointwise static double a(double x) { return x; } // [InvalidPointwise] Drop the underscore
            @Op("b") @Pointwise static double b() { return 0; } // [InvalidPointwise] takes no element
            @Op("c") @Pointwise static double c(@Uniform double x) { return x; } // [InvalidPointwise] takes no element
            @Op("d") @Pointwise static double d(double x, long k) { return x; } // [InvalidPointwise] not of one type
            @Op("e") @Pointwise static Tensor e(Tensor x) { return x; } // [InvalidPointwise] not of one type
            @Op("f") @Pointwise static long f(double x) { return 0; } // [InvalidPointwise] Return double or boolean
            @Op("g") @Pointwise static void g(int x) {} // [InvalidPointwise] it returns void
            @Op("h") @Pointwise static double h(
                @Mutable double x, // [InvalidPointwise] only read
                @Nullable double y, // [InvalidPointwise] cannot be null
                @Uniform Tensor t, // [InvalidPointwise] a tensor cannot be @Uniform
                @Uniform List<Tensor> ts, // [InvalidPointwise] a tensor cannot be @Uniform
                @Uniform short s) { return x; } // [UnsupportedType]
            @Op("o") @Pointwise static double o(double x,
                @Default("1.0") double limit) { return x; } // [InvalidPointwise] Mark it @Uniform
            @Op("p") @Pointwise static double p(double x,
                @Default("false") boolean exact) { return x; } // [InvalidPointwise] Mark it @Uniform
            @Op("i") @Pointwise double i(double x) { return x; } // [NotStatic]
            @Op("j") @Pointwise(refuses = Pointwise.Kind.BOOL) static boolean j(boolean x) { return x; } // [InvalidPointwise] refuses every dtype
            @Op("k") @Pointwise
            @Composite // [MisplacedAnnotation] computes an element
            static double k(double x) { return x; }
            @Op("l") static void l(@Uniform long x) {} // [MisplacedAnnotation] not @Pointwise
            @Pointwise static double m(double x) { return x; } // [MissingOp] @Pointwise
            @Op("q") @Tags(Tag.NON_DIFFERENTIABLE) static void q() {} // [MisplacedAnnotation] is no @Composite
            @Op("r") @Tags({Tag.PURE, Tag.RANDOM}) static long r() { return 0; } // [MisplacedAnnotation] is RANDOM
            @Op("s_") @Tags(Tag.PURE) static void s(Tensor self) {} // [MisplacedAnnotation] writes to an argument
            @Op("t") @Tags(Tag.PURE) static void t() {} // [MisplacedAnnotation] returns nothing
            @Op("u") @Tags(Tag.PLAIN_VIEW) static Tensor u(Tensor x) { return x; } // [MisplacedAnnotation] no parameter is @Aliased
            @Op("v") static void v(
                @ArgumentTags(ArgumentTag.WRITTEN) long a, // [MisplacedAnnotation] is not a tensor
                @ArgumentTags(ArgumentTag.ENABLES_WRITES) long flag, // [MisplacedAnnotation] is not a boolean
                @ArgumentTags({ArgumentTag.INDEX, ArgumentTag.DATA}) Tensor b, // [MisplacedAnnotation] is an INDEX
                @ArgumentTags(ArgumentTag.INFERRED_FROM_DATA) long c) {} // [MisplacedAnnotation] has no @Default
            @Tags(Tag.PURE) static class W {} // [MisplacedAnnotation] no @OpLibrary
            @Composite static void n() {} // [MissingOp] @Composite
            """)
        .assertDiagnostics();
  }

  @Test
  void mistakesInFurtherBodies() {
    Compile.members(
            """
            @Op("a") @Pointwise static double a(double x, @Uniform long k) { return x; }
            @Pointwise static long a(long x, int k) { return x; } // [InvalidPointwise] differs from the @Op method
            @Pointwise static boolean a(float x, long k) { return true; } // [InvalidPointwise] Make them agree
            @Pointwise private static int a(int x, long k) { return x; } // [PrivateKernel]
            @Op("b") @Pointwise static double b(double x, @Uniform long k) { return x; }
            @Pointwise(out = "into") static long b(long x, @Uniform long k) { return x; } // [InvalidPointwise] on the @Op method
            @Overload("i") @Pointwise static int b(int x, long k) { return x; } // [MissingOp] @Overload
            """)
        .assertDiagnostics();
  }

  @Test
  void mistakesInTwins() {
    Compile.members(
            """
            static class FloatVector {}
            static class V {
              static FloatVector a(FloatVector x, float k) { return x; }
              static FloatVector b(FloatVector x) { return x; }
              FloatVector c(FloatVector x) { return x; } // [NotStatic]
            }
            @Op("a") @Pointwise(vector = V.class) static float a(float x, float k) { return x; } // [InvalidPointwise] V has no twin
            @Op("b") @Pointwise(vector = V.class) static boolean b(float x) { return true; } // [InvalidPointwise] cannot take or return booleans
            @Op("c") @Pointwise(vector = V.class) static float c(float x) { return x; }
            """)
        .assertDiagnostics();
  }

  @Test
  void mistakesInGeneratedForms() {
    Compile.members(
            """
            @Op("a")
            @Pointwise(
                out = "a b", // [InvalidName] "a b"
                inPlace = "default") // [ReservedName]
            static double a(double x) { return x; }
            @Op("b_") static Tensor byHand(Tensor x) { return x; }
            @Op("b")
            @Pointwise // [DuplicateOverload] t::b_ is declared twice
            static double b(double x) { return x; }
            @Op("c") @Pointwise static double c(double out) { return out; } // [InvalidPointwise] is called out
            @Op("d") @Pointwise(inPlace = "") static double d(boolean m, double x) { return x; } // [InvalidPointwise] Remove 'inPlace'
            """)
        .assertDiagnostics();
  }
}
