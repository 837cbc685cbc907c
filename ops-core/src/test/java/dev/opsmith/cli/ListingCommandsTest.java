package dev.opsmith.cli;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ListingCommandsTest {
  @TempDir Path folder;

  @Test
  void theListingSaysWhatTheRunTimeDoes() {
    List<String> listed = new ArrayList<>();
    for (JsonElement element :
        JsonParser.parseString(Tool.run("list", "--json", "--library", Tool.fixtures()).out())
            .getAsJsonArray()) {
      JsonObject json = element.getAsJsonObject();
      List<String> kernels =
          json.getAsJsonArray("kernels").asList().stream()
              .map(kernel -> texts(kernel.getAsJsonObject(), "backend", "method", "source", "line"))
              .sorted()
              .toList();
      listed.add(
          texts(json, "schema", "summary", "composite", "sparse", "differentiable") + kernels);
    }

    assertThat(Operators.all().stream().map(ListingCommandsTest::describe).toList())
        .containsExactlyElementsIn(listed)
        .inOrder();
  }

  @Test
  void listFiltersByNameAndFlags() {
    assertThat(Tool.run("list", "m?", "--sparse", "--no-composite").lines(0))
        .containsExactly("aten::mm(Tensor self, Tensor mat2) -> Tensor  # sparse, differentiable");
    assertThat(Tool.run("list", "multinom", "--no-differentiable").lines(0)).hasSize(2);
    assertThat(Tool.run("list", "multinom", "--differentiable").lines(0)).isEmpty();
  }

  @Test
  void tagsAreShownAndFilter() {
    assertThat(Tool.run("show", "aten::index.Tensor").lines(0))
        .containsAtLeast(
            "  tags       PURE, KEEPS_NO_REFERENCES, CHECKS_BEFORE_WRITING, TAKES_SMALL_INTEGERS",
            "  argument   indices: INDEX, SELECTS_IF_BOOL");
    assertThat(
            Tool.run("list", "--tag", "DATA_DEPENDENT_SHAPE").lines(0).stream()
                .map(line -> line.substring(0, line.indexOf('('))))
        .containsExactly(
            "aten::_unique2",
            "aten::argwhere",
            "aten::bincount",
            "aten::indices",
            "aten::masked_select",
            "aten::narrow.Tensor",
            "aten::nonzero",
            "aten::nonzero_numpy",
            "aten::tensor_split.tensor_indices_or_sections",
            "aten::unique_consecutive",
            "aten::unique_dim",
            "aten::values",
            "opsmith::nms");
    assertThat(String.join("", Tool.run("list", "--json", "aten::nonzero").lines(0)))
        .contains("\"DATA_DEPENDENT_SHAPE\"");
  }

  @Test
  void showLeadsToTheLineOfTheKernel() throws IOException {
    String shown = String.join("\n", Tool.run("show", "multinomial").lines(0));
    Matcher place = Pattern.compile("Cpu +\\S+#multinomialOut +(\\S+):(\\d+)").matcher(shown);

    assertThat(shown).contains("dev.opsmith.Ops.multinomial(Tensor, long, boolean, Generator)");
    assertThat(place.find()).isTrue();
    assertThat(
            Files.readAllLines(Path.of("src/main/java", place.group(1)))
                .get(Integer.parseInt(place.group(2)) - 1))
        .contains(" multinomialOut(");
  }

  @ParameterizedTest
  @CsvSource({
    "torch.multinomial, aten::multinomial aten::multinomial.out",
    "torch.Tensor.multinomial, aten::multinomial aten::multinomial.out",
    "Tensor.view, aten::view",
    "torch.nn.functional.linear, aten::linear",
    "F.linear, aten::linear",
    "torch.linalg.vector_norm, aten::linalg_vector_norm",
    "torch.ops.aten.multinomial, aten::multinomial aten::multinomial.out",
    "torch.ops.aten.multinomial.default, aten::multinomial",
    "torch.ops.aten.add.Tensor, aten::add.Tensor",
    "aten.add.Tensor, aten::add.Tensor",
    "torch.ops.fixture.cube.out, fixture::cube.out"
  })
  void showUnderstandsPythonsNames(String name, String overloads) {
    assertThat(
            Tool.run("show", name, "--library", Tool.fixtures()).lines(0).stream()
                .filter(line -> line.matches("\\S.*"))
                .map(line -> Schema.parse(line).name())
                .toList())
        .containsExactlyElementsIn(overloads.split(" ", -1));
  }

  @Test
  void listAndSuggestionsUnderstandPythonsNames() {
    assertThat(Tool.run("list", "torch.multinom*").lines(0)).hasSize(2);
    Tool.run("show", "torch.multinomal").assertBadInput("did you mean aten::multinomial");
  }

  @Test
  void compositesWithoutAGradientAreNotListedAsDifferentiable() {
    for (String name : List.of("bitwise_", "eq.Scalar", "_like", "new_", "aten::indices")) {
      assertThat(Tool.run("list", name, "--differentiable").lines(0)).isEmpty();
      assertThat(Tool.run("list", name, "--no-differentiable").lines(0)).isNotEmpty();
    }
    assertThat(Tool.run("list", "add.Scalar", "--differentiable").lines(0)).isNotEmpty();
  }

  @Test
  void missingLeavesOutCompositesKernelsAndWhatHasNoTensor() {
    List<String> names =
        Tool.run("missing", "--backend", "Bare", "--library", Tool.fixtures()).lines(1).stream()
            .map(line -> Schema.parse(line).name())
            .toList();

    assertThat(names)
        .containsAtLeast("aten::mm", "aten::arange.start_step", "aten::exp", "fixture::clear_sign");
    assertThat(names).containsNoneOf("fixture::cube", "aten::exp.out", "aten::gelu");
    assertThat(names)
        .containsNoneOf("aten::add.Tensor", "aten::linear", "aten::as_strided", "fixture::pick");
    assertThat(Tool.run("missing", "--backend", "Cpu").lines(0)).isEmpty();
  }

  @Test
  void missingPutsFirstWhatMostOverloadsNeed() {
    List<String> lines = Tool.run("missing", "--counts", "--no-specialized").lines(1);
    List<Integer> counts =
        lines.stream()
            .map(line -> Integer.valueOf(line.replaceFirst(".*# needed by ", "")))
            .toList();

    assertThat(lines.get(0)).startsWith("aten::copy_(");
    assertThat(counts).isInOrder(Comparator.reverseOrder());
    // The two are itself and the overload that takes no generator.
    assertThat(
            lines.stream()
                .filter(line -> line.startsWith("aten::randperm"))
                .findFirst()
                .orElseThrow())
        .endsWith("needed by 2");
    assertThat(Tool.run("missing", "--backend", "Meta").lines(0)).isEmpty();
  }

  @Test
  void missingPutsTheSpecializedKernelsLast() {
    List<String> common = Tool.run("missing", "--no-specialized").lines(1);
    List<String> specialized = Tool.run("missing", "--specialized").lines(1);

    assertThat(common.size()).isAtMost(110);
    assertThat(specialized.stream().map(line -> Schema.parse(line).name()).toList())
        .containsAtLeast("aten::_linalg_svd", "aten::_fft_c2c");
    assertThat(Tool.run("missing").lines(1))
        .containsExactlyElementsIn(Stream.concat(common.stream(), specialized.stream()).toList())
        .inOrder();
  }

  @Test
  void shapesAndPortableKernelsAreShown() {
    String shapes = "self: [... n d], other: [... m d] -> [... n m]";

    assertThat(Tool.run("show", "pairwise", "--library", Tool.fixtures()).out()).contains(shapes);
    assertThat(Tool.run("list", "pairwise", "--library", Tool.fixtures()).out()).contains(shapes);
    assertThat(Tool.run("show", "aten::amin").out())
        .containsMatch("portable +\\S+PortableReductions#amin");
  }

  @Test
  void thePageKeepsUsersTextAsText() throws IOException {
    Path schemas =
        Files.writeString(folder.resolve("schemas.txt"), "t::f(str s='</td><script>&') -> ()");

    assertThat(
            Tool.run("html", "--library", schemas, "--out", folder.resolve("new/page.html"))
                .lines(0))
        .isEmpty();
    assertThat(Files.readString(folder.resolve("new/page.html")))
        .contains("<b>t::f</b>(str s='&lt;/td&gt;&lt;script&gt;&amp;')");
  }

  @Test
  void badInputIsOneLine() throws IOException {
    Tool.run("show", "multinomal").assertBadInput("did you mean aten::multinomial");
    Tool.run("missing", "--backend", "Gpu").assertBadInput("dev.opsmith.SparseCpu");
    Tool.run("list", "--library", folder).assertBadInput("has no META-INF/opsmith");
    Tool.run("list", "--library", folder.resolve("absent.jar")).assertBadInput("no such file");
    Tool.run("list", "--library", Files.writeString(folder.resolve("cut.jar"), "PK\3\4"))
        .assertBadInput("cut.jar");
    Tool.run("html", "--out", folder).assertBadInput("cannot write");
    for (String json :
        List.of(
            "{",
            "",
            "[]",
            "{}",
            "{\"format\": 2}",
            "{\"format\": 1, \"operators\": [{\"schema\": \"f(\"}]}",
            "{\"format\": null}",
            "[".repeat(100_000))) {
      Tool.run("list", "--library", Files.writeString(folder.resolve("operators.json"), json))
          .assertBadInput("operators.json");
    }
  }

  private static String describe(Operator operator) {
    List<String> kernels =
        operator.kernels().stream()
            .map(
                each ->
                    List.of(each.backend(), each.method(), each.source(), each.line()).toString())
            .sorted()
            .toList();
    return List.of(
                operator.schema(),
                operator.summary(),
                operator.isComposite(),
                operator.isSparse(),
                operator.isDifferentiable())
            .toString()
        + kernels;
  }

  private static String texts(JsonObject json, String... names) {
    return Stream.of(names).map(name -> json.get(name).getAsString()).toList().toString();
  }
}
