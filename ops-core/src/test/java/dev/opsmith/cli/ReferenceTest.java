package dev.opsmith.cli;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.listing.Documentation;
import dev.opsmith.listing.Listing;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The operator reference, and the texts of the built-in operators in it. */
final class ReferenceTest {
  @TempDir Path folder;

  private Document page(Object... options) throws IOException {
    Path file = folder.resolve("site/page.html");
    Tool.run(Stream.concat(Stream.of("html", "--out", file), Stream.of(options)).toArray())
        .lines(0);
    return Jsoup.parse(file.toFile(), "UTF-8", file.toUri().toString());
  }

  @Test
  void everyBuiltInOperatorDescribesItsParametersAndItsResult() {
    List<String> undescribed = new ArrayList<>();
    for (Listing library : Libraries.builtIn()) {
      for (Listing.Overload each : library.overloads()) {
        Documentation docs = each.documentation();
        Map<String, String> texts = new LinkedHashMap<>(Map.of("description", docs.description()));
        each.schema()
            .arguments()
            .forEach(
                argument ->
                    texts.put(
                        argument.name(), docs.parameters().getOrDefault(argument.name(), "")));
        if (!each.schema().returns().isEmpty()) {
          texts.put("result", docs.returns());
        }
        texts.forEach(
            (part, text) -> {
              // These are the facts that the processor falls back on.
              if (text.matches("|(is `|is modified|has the shape `).*")) {
                undescribed.add(each.name() + ": " + part);
              }
            });
      }
    }
    assertThat(undescribed).isEmpty();
  }

  @Test
  void anEntryHasItsTextsDtypesAndTags() throws IOException {
    Element entry = page().getElementById("aten::sum.dim_IntList");

    assertThat(entry.select("dt").eachText())
        .containsAtLeast("self", "dim", "keepdim", "dtype", "Returns", "Dtypes", "Tags", "Java")
        .inOrder();
    assertThat(entry.selectFirst("dt:contains(Dtypes) + dd").text())
        .isEqualTo("bool, integer, floating-point, complex");
    assertThat(entry.selectFirst("dt:contains(Java) + dd").text())
        .isEqualTo("dev.opsmith.Ops.sum(Tensor, long[], boolean, DType)");
  }

  @Test
  void eachLinkLeadsToTheLineOfItsMethod() throws IOException {
    Document page = page();
    Map<Path, List<String>> files = new HashMap<>();

    assertThat(page.select("td a:not([href])")).isEmpty();
    assertThat(page.select("dd a").size()).isGreaterThan(1000);
    for (Element link : page.select("dd a")) {
      String[] address = link.absUrl("href").split("#L", 2);
      Path file = Path.of(URI.create(address[0]));
      if (!files.containsKey(file)) {
        files.put(file, Files.readAllLines(file));
      }
      assertThat(files.get(file).get(Integer.parseInt(address[1]) - 1))
          .contains(link.attr("title").replaceAll(".*#|,.*", "") + "(");
    }
  }

  @Test
  void linksMayLeadToARepositoryBrowser() throws IOException {
    assertThat(
            page("--sources", "https://example.com/blob/main/java")
                .getElementById("aten::mm")
                .selectFirst("dd a")
                .attr("href"))
        .matches("https://example.com/blob/main/java/dev/opsmith/aten/products/\\w+\\.java#L\\d+");
    Tool.run("html", "--out", folder.resolve("x"), "--sources", "javascript:alert(1)")
        .assertBadInput("neither a folder nor");
  }

  @Test
  void aListingsTextsStayText() throws IOException {
    Path listing =
        Files.writeString(
            folder.resolve("operators.json"),
            """
        {"format": 1, "namespace": "t", "facade": "T", "operators": [{"schema": "t::f(int n) -> int",
          "documentation": {"description": "<img src=x> `a<b`", "parameters": {"<img>": "<img>"}, "returns": "<img>"},
          "kernels": [{"backend": "dev.opsmith.Cpu", "method": "\\"><img>", "source": "\\"><img>"}]}]}
        """);
    Document page =
        page("--library", listing, "--namespace", "t", "--sources", "https://example.com/\"><img>");

    assertThat(page.select("img")).isEmpty();
    Tool.run("html", "--library", listing, "--out", listing).assertBadInput("would overwrite");
    assertThat(
            page("--library", listing, "--sources", "https://example.com")
                .getElementById("aten::mm")
                .selectFirst("dd a")
                .absUrl("href"))
        .startsWith("file:");
    assertThat(page.selectFirst("details p").text()).isEqualTo("<img src=x> a<b");
  }
}
