package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.listing.ListedBodies;
import dev.opsmith.listing.ListingJson;
import java.io.IOException;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the processor makes of a pointwise body. The core's tests run the result. */
final class BodiesTest {
  private static final String MEMBERS =
      """
      static float counter;
      static final float[] TABLE = {1};
      static final float EARLY = late();
      static final float LATE = (float) Math.sqrt(2);
      static float late() { return LATE; }
      static float again(float x) { return x > 1 ? again(x / 2) : x; }
      static float sum(float... xs) { return 0; }
      static Float boxed(float x) { return x; }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          while (self > 1) { self /= 2; }     | it has a loop                                     | 10
          self += TABLE[0];                   | it uses an array                                  | 10
          self += counter;                    | it reads counter, which is no constant number     | 10
          counter = self;                     | it assigns to counter, which is no local variable | 10
          self += EARLY;                      | it reads LATE, which is no constant number        | 5
          self = again(self);                 | K.again calls itself                              | 6
          self = sum(self);                   | it calls sum, which has no compiled form          | 10
          self = boxed(self);                 | it calls a method that returns an object          | 10
          self += Math.random();              | it calls Math.random, which has no compiled form  | 10
          self += System.nanoTime();          | the source of System.nanoTime is not in this module | 10
          self += (byte) self;                | it uses the type byte                             | 10
          self += 'a';                        | it computes with a byte, a short or a char        | 10
          switch ((int) self) { default: }    | it has a switch                                   | 10
          try { self++; } finally { self--; } | it uses try                                       | 10
          self += missing;                    | it uses missing, which cannot be found            | 10
          self += true;                       | its types do not fit                              | 10
          """)
  void theListingNamesTheLineThatPreventedCompiling(String statement, String reason, int line)
      throws IOException {
    ListedBodies listed =
        listed(
            MEMBERS
                + "@Op(\"f\") @Pointwise static float f(float self) {\n"
                + statement
                + "\nreturn self; }");

    assertThat(listed.bodies())
        .containsExactly(ListedBodies.Entry.refused("float", reason, "t/K.java", line));
    assertThat(listed.gradients()).isEmpty();
    assertThat(listed.primitives()).isEmpty();
  }

  @Test
  void mustCompileMakesThatAnErrorForEveryBody() {
    Compile.members(
            """
            @Op("f") @Pointwise(mustCompile = true) // [BodyNotCompiled] the body for long cannot be compiled: it has a loop
            static double f(double self) { return self; }
            @Pointwise static long f(long self) { for (;;) {} }
            """)
        .assertDiagnostics();
  }

  @Test
  void aDoubleBodyIsComputedInFloatOnlyWhereThatChangesNoBit() throws IOException {
    assertThat(
            listed(
                    "@Op(\"f\") @Pointwise static double f(double self) { return self < 0 ? 0.1 : Math.sqrt(self); }")
                .expressions()
                .lines()
                .skip(1)
                .findFirst()
                .orElseThrow())
        .doesNotContain("double");
    assertThat(
            listed(
                    "@Op(\"f\") @Pointwise static double f(double self) { return self * self + self; }")
                .expressions())
        .contains(
            "float for boolean int long float: float element #0; double cast 0; double multiply 1 1; double add 2 1; float cast 3\n");
  }

  @Test
  void onlyACallOfMathOnElementsIsReplaced() throws IOException {
    ListedBodies listed =
        listed(
            "@Op(\"f\") @Pointwise static double f(double self, @Uniform double base) { return Math.log(self) / Math.log(base); }");

    assertThat(listed.bodies()).containsExactly(ListedBodies.Entry.compiled("double", true));
    assertThat(listed.expressions())
        .endsWith(
            "double call 'DoubleMath.log 0; double uniform #0; double call 'Math.log 2; double divide 1 3");
    assertThat(listed.gradients()).containsExactly("self");
    assertThat(listed.primitives()).containsExactly("aten::copy_", "aten::div.Tensor", "aten::log");
  }

  @Test
  void helpersThatMultiplyTheWorkAreRefusedQuickly() throws IOException {
    StringBuilder helpers = new StringBuilder("static float h40(float x) { return x + 1; }");
    for (int i = 0; i < 40; i++) {
      helpers.append("static float h%1$s(float x) { return h%2$s(h%2$s(x)); }".formatted(i, i + 1));
    }
    String operator = "@Op(\"f\") @Pointwise static float f(float self) { return h%s(self); }";

    assertThat(listed(helpers + operator.formatted(0)).bodies().get(0).reason())
        .isEqualTo("it makes over 2000 calls");
    assertThat(listed(helpers + operator.formatted(31)).bodies().get(0).reason())
        .isEqualTo("it has over 400 steps");
  }

  @Test
  void soIsAVeryLongBody() throws IOException {
    String body = "self = self * 0.5f + 1;".repeat(8000);

    assertThat(
            listed("@Op(\"f\") @Pointwise static float f(float self) {" + body + "return self; }")
                .bodies()
                .get(0)
                .reason())
        .isEqualTo("it has over 400 steps");
  }

  private static ListedBodies listed(String members) throws IOException {
    String json =
        Compile.members(members)
            .output(StandardLocation.CLASS_OUTPUT, "META-INF/opsmith/t/operators.json");
    return ListingJson.parse(json).overloads().get(0).pointwise();
  }
}
