package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DuplicatesTest {
  private static List<String> errors(Compile compile) {
    return compile.run().errors().stream()
        .map(error -> error.getMessage(Locale.ROOT).replaceAll("\n *", "\n"))
        .toList();
  }

  @Test
  void theErrorShowsBothPlacesInDifferentPackages() {
    Compile compile =
        new Compile()
            .file(
                "b.More",
                "public class More {\n@Op(\"f\") @Overload(\"out\") public static void into(Tensor self, Tensor n, Tensor out) {} }")
            .file(
                "a.Sampling",
                "@OpLibrary(\"acme\") class Sampling {\n\n@Op(\"f\") @Overload(\"out\") static void fOut(Tensor self, long n, Tensor out) {} }");

    assertThat(errors(compile))
        .containsExactly(
            """
            [DuplicateOverload] acme::f.out is declared twice
            here:  into(Tensor, Tensor, Tensor), b/More.java:2
            first: fOut(Tensor, long, Tensor), a/Sampling.java:3
            Overload names are unique within an operator, and only one overload may go without. \
            Try @Overload("Tensor_out") here.\
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Tensor x                 | Tensor x, @Out Tensor y            | v      | ("out") here
          Tensor x                 | Tensor x, long k, @Out Tensor y    | out    | ("k_out") here
          Tensor x, @Out Tensor y  | Tensor x                           | v      | ("out") on the first
          Tensor x                 | Tensor x, long dim                 | v      | ("dim") here
          Tensor x, long dim       | Tensor x                           | v      | ("dim") on the first
          Tensor x                 | Tensor x, long dim, boolean keep   | dim    | ("dim_keep") here
          Tensor x, Tensor other   | Tensor x, Scalar other             | v      | ("Scalar") here
          Tensor x, Tensor other   | Tensor x, Scalar other             | Scalar | ("Scalar_other") here
          Tensor x, long dim       | Tensor x, long[] dim               | v      | ("IntList") here
          Tensor x                 | Tensor x, long dim                 | dim    | ("dim2") here
          ''                       | ''                                 | v2     | ("v3") here
          """)
  void theSuggestedNameSaysWhatDiffersAndIsFree(
      String first, String second, String taken, String advice) {
    Compile compile =
        Compile.members(
            "@Op(\"f\") static void a(%s) {} @Op(\"f\") static void b(%s) {} @Op(\"f\") @Overload(\"%s\") static void c(String s) {}"
                .formatted(first, second, taken));

    List<String> errors = errors(compile);

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0)).endsWith("Try @Overload" + advice + ".");
  }

  @Test
  void threeOfOneNameGetTwoDifferentSuggestions() {
    Compile.members(
            """
            @Op("f") static void a(Tensor x) {}
            @Op("f") static void b(Tensor x, long dim) {} // [DuplicateOverload] ("dim")
            @Op("f") static void c(Tensor x, long[] dim, boolean keep) {} // [DuplicateOverload] ("dim_keep")
            """)
        .assertDiagnostics();
  }
}
