package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which overload gets {@code f(Tensor)} when several could. */
final class StubChoiceTest {
  private static final String ONE_INT = ", @Default(\"1\") long k";
  private static final String ONE_FLOAT = ", @Default(\"1\") double z";

  @TempDir Path folder;

  private static String overload(String name, String parameters) {
    String annotation = name.isEmpty() ? "" : "@Overload(\"" + name + "\")";
    return "@Op(\"f\") " + annotation + " static void f" + name + "(Tensor x" + parameters + ") {}";
  }

  private static String listing(Compile compile) {
    return compile.output(StandardLocation.CLASS_OUTPUT, "META-INF/opsmith/t/operators.json");
  }

  private static List<String> owners(Compile compile) {
    return JsonParser.parseString(listing(compile))
        .getAsJsonObject()
        .getAsJsonArray("operators")
        .asList()
        .stream()
        .map(JsonElement::getAsJsonObject)
        .filter(
            operator ->
                operator
                    .getAsJsonArray("stubs")
                    .contains(new JsonPrimitive("f(dev.opsmith.Tensor)")))
        .map(operator -> operator.get("name").getAsString())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"z, 0, '', 1", "'', 2, a, 1", "z, 1, a, 2", "a, 1, z, 1"})
  void theChoiceIsFixedWhateverTheOrder(
      String winner, int winnerDefaults, String loser, int loserDefaults) {
    String wins = overload(winner, List.of("", ONE_INT, ONE_INT + ONE_FLOAT).get(winnerDefaults));
    String loses = overload(loser, List.of("", ONE_FLOAT, ONE_FLOAT + ONE_INT).get(loserDefaults));
    String name = winner.isEmpty() ? "t::f" : "t::f." + winner;

    assertThat(owners(Compile.members(wins + loses))).containsExactly(name);
    assertThat(owners(Compile.members(loses + wins))).containsExactly(name);
  }

  @Test
  void aSignatureInTheBaselineStaysWithItsOverload() throws IOException {
    String released = overload("z", ONE_INT);
    String option =
        "-Aopsmith.baseline="
            + Files.writeString(
                folder.resolve("operators.json"),
                "\ufeff" + listing(Compile.members(released)).replace("\n", "\r\n"));

    assertThat(owners(Compile.members(released + overload("", ONE_FLOAT)).option(option)))
        .containsExactly("t::f.z");
    Compile.members(released + overload("a", "") + "// [SignatureTaken] belongs to t::f.z\n")
        .option(option)
        .assertDiagnostics();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t::f() -> ()      | it is not JSON
          {"format": 2}     | it has format 2
          {"format": 1}     | "operators" is missing
          []                | is no operators.json
          """)
  void aBaselineThatIsNoListingIsAnError(String text, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("baseline"), text);

    var errors =
        Compile.members(overload("", "")).option("-Aopsmith.baseline=" + file).run().errors();

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0).getMessage(Locale.ROOT)).containsMatch("\\[BadBaseline].*" + cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Tensor x, long[] size        | Tensor x, long... size
          int[] size                   | int... size
          @Length(2) long[] size, @Default("1") long step | long... size
          Tensor x, long k, long[] size | Tensor x, long k, long[] size
          long[] size, long[] stride   | long[] size, long[] stride
          Tensor x, double[] weights   | Tensor x, double[] weights
          long[] size, Tensor x        | long[] size, Tensor x
          double... values             | double... values
          long k, long... size         | long k, long... size
          """)
  void aShapeAtTheEndIsVarargsUnlessThatWouldBlurIt(String kernel, String stub) {
    assertThat(
            Compile.members("@Op(\"f\") static void f(" + kernel + ") {}")
                .output(StandardLocation.SOURCE_OUTPUT, "t/TOps.java"))
        .contains("public static void f(" + stub + ")");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @Length(2) long[] size, @Default("1") long step              | long[] size
          @Length(2) long[] size, @Default("1") @Length(2) long[] step | long[] size
          @Length(2) long[] size, @Default("false") boolean keep       | long... size
          long[] size, @Default("1") long step                         | long... size
          """)
  void aNewBuiltInOperatorHasNoVarargsThatReadLikeTwoArguments(String kernel, String stub) {
    String facade =
        new Compile()
            .file("dev.opsmith.state.Handle", "public class Handle {}")
            .file("dev.opsmith.state.TensorState", "public class TensorState {}")
            .file(
                "dev.opsmith.K",
                "@OpLibrary(value = \"aten\", facade = \"Ops\") class K { @Op(\"f\") static void f(%s) {} }"
                    .formatted(kernel))
            .output(StandardLocation.SOURCE_OUTPUT, "dev/opsmith/Ops.java");

    assertThat(facade).contains("public static void f(" + stub + ")");
    assertThat(facade).doesNotContain("@Deprecated");
  }

  @Test
  void aCompositeIsListedForEveryBackend() {
    String listing = listing(Compile.members("@Op(\"f\") @Composite static void f() {}"));

    assertThat(listing).contains("\"composite\": true");
    assertThat(listing).contains("\"backend\": \"dev.opsmith.Backend\"");
  }
}
