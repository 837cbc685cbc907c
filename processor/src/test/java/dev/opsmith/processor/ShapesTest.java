package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.Locale;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;

final class ShapesTest {
  @Test
  void badNotation() {
    Compile.members(
            """
            @Op("a") static void a(@Shape("n ... d") Tensor x) {} // [InvalidShape] '...' stands once
            @Op("b") static void b(@Shape("n, d") Tensor x) {} // [InvalidShape] a space between
            @Op("c") static void c(@Shape("n+1") Tensor x) {} // [InvalidShape] only a result may use arithmetic
            @Op("d") static void d(@Shape("float31[n]") Tensor x) {} // [InvalidShape] 'float31'
            @Op("f") @Shape("n -1") static Tensor f(@Shape("n") Tensor x) { return x; } // [InvalidShape] cannot be negative
            @Op("g") @Shape("n/0") static Tensor g(@Shape("n") Tensor x) { return x; } // [InvalidShape] divides by zero
            @Op("h") @Shape("n - 1") static Tensor h(@Shape("n") Tensor x) { return x; }
            @Op("e") @Shape("(n") static Tensor e(@Shape("n") Tensor x) { return x; } // [InvalidShape]
            """)
        .assertDiagnostics();
  }

  @Test
  void aResultSizeThatNothingGives() {
    Compile.members(
            """
            @Op("a") @Shape("n k") static Tensor a(@Shape("n d") Tensor x) { return x; } // [InvalidShape] no parameter gives 'k'
            @Op("b") @Shape("... n") static Tensor b(@Shape("n") Tensor x) { return x; } // [InvalidShape] '...'
            @Op("c") @Shape("_") static Tensor c(Tensor x) { return x; } // [InvalidShape] DATA_DEPENDENT_SHAPE
            @Op("d") @Shape("n") static Tensor d(Tensor x, @Shape("n") @Nullable Tensor y) { return x; } // [InvalidShape] optional
            @Op("e") @Shape("numRows 2*n") static Tensor e(@Shape("n") Tensor x, long numRows) { return x; }
            """)
        .assertDiagnostics();
  }

  @Test
  void aShapeWhereThereCanBeNone() {
    Compile.members(
            """
            record Two(Tensor a, Tensor b) {}
            record One(@Shape("n") Tensor a) {} // [MisplacedAnnotation] in braces
            @Op("a") static void a(@Shape("n") long x) {} // [MisplacedAnnotation] only a tensor
            @Op("b") @Shape("") static void b(Tensor x) {} // [MisplacedAnnotation] returns nothing
            @Op("c") @Shape("") static Two c(Tensor x) { return null; } // [InvalidShape] Give a shape for each
            @Op("d") @Pointwise @Shape("") static float d(float x) { return x; } // [MisplacedAnnotation] broadcasting
            """)
        .assertDiagnostics();
  }

  @Test
  void theCaretIsOnTheStringAndThenOnTheMistake() {
    String line = "@Op(\"a\") static void a(@Shape(\"n d ?\") Tensor x) {}";
    var error = Compile.members("\n" + line + "\n").run().errors().get(0);

    assertThat(error.getColumnNumber()).isEqualTo(line.indexOf("\"n d") + 1);
    List<String> lines = error.getMessage(Locale.ROOT).lines().toList();
    assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf('?'));
  }

  @Test
  void theSecondCaretFindsASizeThatNothingGives() {
    List<String> lines =
        Compile.members(
                "@Op(\"a\") @Shape(\"qq 2*q\") static Tensor a(@Shape(\"qq\") Tensor x) { return x; }\n")
            .run()
            .errors()
            .get(0)
            .getMessage(Locale.ROOT)
            .lines()
            .toList();

    assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).lastIndexOf('q'));
  }

  @Test
  void shapesAreInTheListingAndTheJavadoc() {
    Compile compile =
        Compile.members(
            "@Op(\"f\") @Shape(\"int64[... n*2]\") static Tensor f(@Shape(\"... n\") Tensor someRows) { return someRows; }\n");

    assertThat(
            compile
                .output(StandardLocation.CLASS_OUTPUT, "META-INF/opsmith/t/operators.json")
                .replaceAll("\\s+", " "))
        .containsMatch("\"some_rows\": \"... n\".*\"int64\\[... n\\*2]\"");
    assertThat(compile.output(StandardLocation.SOURCE_OUTPUT, "t/TOps.java"))
        .contains("some_rows: [... n] -");
  }

  @Test
  void variantsAreDerived() {
    Compile compile =
        Compile.members(
            """
        record Two(Tensor low, Tensor high) {}
        @Op(value = "f", variants = {Op.Variant.OUT, Op.Variant.IN_PLACE}) @Overload("dim")
        static Tensor f(Tensor self, @Default("0") long dim) { return self; }
        @Op(value = "g", variants = Op.Variant.OUT) static Two g(Tensor self) { return null; }
        """);

    assertThat(compile.schemas())
        .containsAtLeast(
            "t::f.dim_out(Tensor self, int dim=0, *, Tensor(a!) out) -> Tensor(a!)",
            "t::f_.dim(Tensor(a!) self, int dim=0) -> Tensor(a!)",
            "t::g.out(Tensor self, *, Tensor(a!) low, Tensor(b!) high) -> (Tensor(a!) low, Tensor(b!) high)");
  }

  @Test
  void variantsThatCannotBe() {
    Compile.members(
            """
            @Op(value = "a_", variants = Op.Variant.OUT) static Tensor a(Tensor self) { return self; } // [InvalidVariant] writes to an argument
            @Op(value = "b", variants = Op.Variant.OUT) static Tensor b(@Aliased Tensor self) { return self; } // [InvalidVariant] a view
            @Op(value = "c", variants = Op.Variant.OUT) static long c(Tensor self) { return 0; } // [InvalidVariant] must be a tensor
            @Op(value = "d", variants = Op.Variant.IN_PLACE) static Tensor d(long n) { return null; } // [InvalidVariant]
            @Op(value = "e", variants = Op.Variant.OUT) static Tensor e(Tensor self) { return self; }
            @Op("e") @Overload("out") static Tensor e2(Tensor self, Tensor out) { return out; } // [DuplicateOverload]
            """)
        .assertDiagnostics();
  }
}
