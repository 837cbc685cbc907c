package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The tool's page, in the browser that {@code -Dopsmith.chromium} names. */
@EnabledIfSystemProperty(named = "opsmith.chromium", matches = ".+")
final class PageIT {
  @TempDir Path folder;

  @Test
  void searchesThousandsOfOperatorsAndRunsNoUsersText() throws IOException {
    List<String> schemas =
        new ArrayList<>(
            IntStream.range(0, 3100)
                .mapToObj(i -> "big::op" + i + "(Tensor self) -> Tensor")
                .toList());
    schemas.add("big::op77x(str s='<img src=x onerror=document.body.remove()>') -> ()");
    Path page = folder.resolve("page.html");
    Outcome.run(
            folder,
            List.of(
                Outcome.JAVA_HOME + "/bin/java",
                "-jar",
                Jars.TOOL.toString(),
                "html",
                "--out",
                page.toString(),
                "--library",
                Files.write(folder.resolve("schemas.txt"), schemas).toString()))
        .succeeded();
    List<String> browser =
        new ArrayList<>(
            List.of(
                System.getProperty("opsmith.chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                page.toUri() + "?q=BIG::+op77"));
    if (System.getProperty("user.name").equals("root")) {
      browser.add(1, "--no-sandbox");
    }

    String dom = Outcome.run(folder, browser).succeeded();

    assertThat(dom).containsMatch("<output>12 of 4[0-9]{3}</output>");
    assertThat(
            dom.lines()
                .filter(line -> line.contains("<tr data-flags") && !line.contains(" hidden"))
                .count())
        .isEqualTo(12);
    assertThat(dom).doesNotContain("<img");
  }
}
