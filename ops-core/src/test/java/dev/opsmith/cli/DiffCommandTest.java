package dev.opsmith.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DiffCommandTest {
  @TempDir Path folder;

  @Test
  void anUntidyFileOfSchemasReadsLikeACleanOne() throws IOException {
    Tool tool =
        diff(
            "t::f(Tensor x) -> Tensor\n",
            "\ufeff# New\r\n\r\nt::f(Tensor x, int k=1) -> Tensor # k\r\nt::g() -> ()\r\n");

    assertThat(tool.lines(0).get(0)).isEqualTo("Compatible.");
    assertThat(tool.out()).doesNotContain("Backends");
  }

  @Test
  void eachBreakHasItsReason() throws IOException {
    assertThat(
            diff(
                    "t::f(Tensor x, int k=1) -> Tensor\nt::g() -> ()",
                    "t::f(Tensor x, int k=2) -> Tensor")
                .lines(1))
        .containsAtLeast(
            "Breaks calls by name and saved programs:",
            "  t::f: 'k' had the default 1 and has 2",
            "  t::g: it is gone")
        .inOrder();
  }

  @Test
  void listingsAlsoTellOfJavaAndBackends() throws IOException {
    String before =
        listing(
            entry("f(int k)", false, "f(int)"),
            entry("g(Tensor x)", true, "g"),
            entry("h(Tensor x)", false, "h"));
    String after =
        listing(
            entry("f(int k)", false, "f(long)"),
            entry("g(Tensor x)", false, "g"),
            entry("h(Tensor x)", true, "h"),
            entry("i(Tensor x)", false, "i"));

    assertThat(diff(before, after).lines(1))
        .containsExactly(
            "Breaks compiled Java callers:",
            "  t::f: it no longer has the stub f(int)",
            "Breaks backends:",
            "  t::g: it is no longer a composite, so every backend must add a kernel",
            "Backends must add:",
            "  t::i: it is new, and no composite",
            "Backends may drop:",
            "  t::h: it is now a composite",
            "To accept a break, give --accept a file with its line, followed by the reason:",
            "  t::f stubs",
            "  t::g composite")
        .inOrder();
    assertThat(Tool.run("diff", Tool.fixtures(), Tool.fixtures()).lines(0))
        .containsExactly("Compatible.");
  }

  @Test
  void badInputIsOneLine() throws IOException {
    diff("t::f(", "").assertBadInput("old:1: column");
    diff("t::f() -> ()\nt::f(int k) -> ()", "").assertBadInput("old:2", "twice");
  }

  @Test
  @EnabledIfSystemProperty(named = "opsmith.reference", matches = ".+")
  void theVerdictsAreTheRecordedOnes() throws IOException {
    List<String> lines =
        Files.readAllLines(
            Path.of(System.getProperty("opsmith.reference"), "schema-changes.jsonl"));

    assertThat(lines).isNotEmpty();
    for (String line : lines) {
      JsonObject change = JsonParser.parseString(line).getAsJsonObject();
      assertWithMessage(line)
          .that(diff(change.get("old").getAsString(), change.get("new").getAsString()).status())
          .isEqualTo(change.get("compatible").getAsBoolean() ? 0 : 1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "a b, b c, a c, 0",
    "n d, e m, n m, 0",
    "... n d, d m, ... n m, 0",
    "n 3, 3 m, n m, 1",
    "n d, d n, n n, 1",
    "float32[n d], d m, n m, 1",
    "n d, d m, m n, 1",
    "n d, d m, int64[n m], 1"
  })
  void aNarrowedShapeOrAnotherResultIsABreak(String x, String y, String result, int status)
      throws IOException {
    Tool tool = diff(shaped("n d", "d m", "n m"), shaped(x, y, result));

    assertWithMessage(tool.out() + tool.err()).that(tool.status()).isEqualTo(status);
  }

  @Test
  void declaringShapesNarrowsAnOperatorAndDroppingThemLosesMeta() throws IOException {
    assertThat(String.join("\n", diff(shaped("", "", ""), shaped("n", "n", "n")).lines(1)))
        .contains("shape");
    assertThat(String.join("\n", diff(shaped("n", "n", "n"), shaped("", "", "")).lines(1)))
        .contains("does not run on Meta");
  }

  private Tool diff(String before, String after) throws IOException {
    return Tool.run(
        "diff",
        Files.writeString(folder.resolve("old"), before),
        Files.writeString(folder.resolve("new"), after));
  }

  private static String listing(String... entries) {
    return "{\"format\": 1, \"facade\": \"t.TOps\", \"operators\": ["
        + String.join(",", entries)
        + "]}";
  }

  private static String entry(String signature, boolean composite, String stub) {
    return "{\"schema\": \"t::%s -> ()\", \"composite\": %s, \"stubs\": [\"%s\"]}"
        .formatted(signature, composite, stub);
  }

  private static String shaped(String x, String y, String result) {
    String shapes =
        x.isEmpty()
            ? ""
            : ", \"shapes\": {\"arguments\": {\"x\": \"%s\", \"y\": \"%s\"}, \"results\": [\"%s\"]}"
                .formatted(x, y, result);
    return listing("{\"schema\": \"t::f(Tensor x, Tensor y) -> Tensor\"%s}".formatted(shapes));
  }
}
